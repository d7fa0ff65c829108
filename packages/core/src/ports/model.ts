import type { FinishReason } from '../protocol/events.js';
import type { Message, ProviderMetadata } from '../protocol/messages.js';
import type { Usage } from '../protocol/usage.js';

/**
 * Declares what a tool does to a project, so that the engine can protect the user's edits and secrets. Each `Field` is
 * the name of a field in the tool's input.
 */
export interface ToolEffects<Field extends string = string> {
  /**
   * The field that holds a path that the tool overwrites or deletes. The engine rejects the call if the user has edited
   * that file and the model has not read the edit.
   *
   * @defaultValue The `path` field of `streamsFile`
   */
  replaces?: Field;
  /**
   * The field that holds the path of a file that the tool changes in part. If the file was edited directly in the
   * sandbox, the engine saves that edit first.
   */
  edits?: Field;
  /**
   * The field that holds a command that the tool runs in the sandbox. The engine rejects the call if the command names
   * a file with a user's edit that the model has not read.
   */
  runs?: Field;
  /** The field that holds a question that the tool asks the user. Every compaction preserves the user's answer. */
  asks?: Field;
  /**
   * Whether the engine replaces masked secrets in the tool's input with their real values. A secret is never put into a
   * command, or into a file that does not already contain the secret.
   *
   * @defaultValue `false`
   */
  takesSecrets?: boolean;
}

/**
 * The description of a tool. The model sees `name`, `description` and `inputSchema`. The other fields are for the
 * engine.
 */
export interface ToolSpec {
  /** The name by which the model calls the tool. */
  name: string;
  /** Tells the model what the tool does and when to use it. */
  description: string;
  /** The JSON Schema (draft 7) of the tool's input, which must be an object. */
  inputSchema: Record<string, unknown>;
  /** The names of the input fields that hold a file's path and content, for `file_streaming_chunk` events. */
  streamsFile?: { path: string; content: string };
  /** Whether running the same call again, for example after a crash, is harmless. */
  repeatable?: boolean;
  /** Whether the tool changes nothing. Researchers and runs in plan mode may use read-only tools. */
  readOnly?: boolean;
  /** Whether runs in plan mode may use the tool although researchers may not. */
  whilePlanning?: boolean;
  /** What the tool does to the project, so that the engine can apply its safeguards. */
  effects?: ToolEffects;
  /** Text that an `Orchestrator` adds to the system prompt. */
  guidance?: string;
}

/** One request to a model. */
export interface ModelRequest {
  /** The system prompt. */
  system: string;
  /** The conversation. Later requests reuse these objects, so a provider must not modify them. */
  messages: Message[];
  /** The tools that the model may call. */
  tools: ToolSpec[];
  /**
   * The number of tokens that the request leaves free in the context window. A provider must not request more output
   * tokens than this.
   */
  outputRoom?: number;
  /** Set if the request is for a compaction's summary or from a researcher. Absent for the main agent's turns. */
  purpose?: 'compaction' | 'research';
}

/** One part of a model's streamed reply. An `id` only links the parts that belong to the same block or tool call. */
export type ModelPart =
  | {
      /** A piece of text or reasoning. An empty `thinking` delta signals that the model has started to reason. */
      type: 'text' | 'thinking';
      id?: string;
      delta: string;
      metadata?: ProviderMetadata;
    }
  | {
      /** The start of a tool call. This part is optional. */
      type: 'tool_input_start';
      id: string;
      name: string;
    }
  | {
      /** A piece of a tool call's JSON input. These parts are optional. */
      type: 'tool_input_delta';
      id: string;
      delta: string;
    }
  | {
      /** A complete tool call. */
      type: 'tool_call';
      id: string;
      /** The provider's own id for the call. Later requests to the same model include this id with the call. */
      providerCallId?: string;
      name: string;
      /** The call's complete input, as unparsed JSON text. */
      input: string;
      metadata?: ProviderMetadata;
    }
  | {
      /** The end of the reply. */
      type: 'finish';
      reason: FinishReason | 'content_filter';
      usage?: Usage;
    };

/** A language model that the engine can call. `fromAiSdk()` and `chatCompletions()` return this interface. */
export interface ModelProvider {
  /** The model's id. Events identify the model by this id, and `send({ model })` selects the model by it. */
  readonly id: string;
  /**
   * The name of the service that hosts the model, such as `anthropic.messages`. The name is recorded in `usage`
   * entries.
   */
  readonly provider?: string;
  /** The size of the model's context window, in tokens. */
  readonly contextWindow: number;
  /**
   * The maximum number of tokens in a request, if that is less than the context window. The engine then uses this limit
   * to decide when to switch models or compact.
   */
  readonly maxInputTokens?: number;
  /**
   * Whether the model may work for minutes without streaming anything, for example because its server sends each tool
   * call in one piece. Such a model has a longer default stall timeout.
   */
  readonly worksSilently?: boolean;
  /**
   * Whether the model accepts images inside tool results. If not, a tool's images are sent in a user message after the
   * result.
   */
  readonly takesImagesInResults?: boolean;
  /**
   * Returns the cost in US dollars of usage that has no cost yet, such as estimated usage. Returns `undefined` if the
   * price is unknown.
   */
  readonly costOf?: (usage: Usage) => number | undefined;
  /**
   * Makes one model call, without retries, and streams the reply. A complete reply must end with a `finish` part;
   * otherwise the engine treats the stream as interrupted. On failure, throw a `BuildloopError` whose message contains
   * neither the prompt nor an API key. `redact()` removes both.
   */
  stream(request: ModelRequest, options: { signal: AbortSignal }): AsyncIterable<ModelPart>;
}

/** The models that runs can use. */
export interface Models {
  /** The model that a run uses unless the run selects another model by id. */
  default: ModelProvider;
  /**
   * The model that takes over for the rest of a run if the current model fails. A model that the caller selected by id
   * does not fail over. The fallback's id must differ from the default model's id.
   */
  fallback?: ModelProvider;
  /**
   * Additional models. A run can select one of them by id, and the engine can switch to one of them for its larger
   * context window.
   */
  available?: ModelProvider[];
}
