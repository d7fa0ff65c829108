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

/** A tool as the model sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema (draft 7) of an object. */
  inputSchema: Record<string, unknown>;
  /** The input fields that hold a file's path and content, for `file_streaming_chunk`. Not sent to the model. */
  streamsFile?: { path: string; content: string };
  /** Whether running it again does no harm, as after a crash. Not sent to the model. */
  repeatable?: boolean;
  /** Whether it changes nothing, so that researchers and plan mode may use it. Not sent to the model. */
  readOnly?: boolean;
  /** Whether plan mode allows it, although it is not for researchers. Not sent to the model. */
  whilePlanning?: boolean;
  /** Not sent to the model. */
  effects?: ToolEffects;
  /** A section that an orchestrator adds to the system prompt. */
  guidance?: string;
}

export interface ModelRequest {
  system: string;
  /** Later requests share them, so a provider must not change them. */
  messages: Message[];
  tools: ToolSpec[];
  /** The tokens that the request leaves free in the window. A provider must not ask for more output than this. */
  outputRoom?: number;
  /** Absent for the agent's own turns. */
  purpose?: 'compaction' | 'research';
}

/** A piece of a model's reply. An `id` only ties together the pieces of one block or call. */
export type ModelPart =
  /** An empty `thinking` delta says that the model has begun to reason. */
  | { type: 'text' | 'thinking'; id?: string; delta: string; metadata?: ProviderMetadata }
  | { type: 'tool_input_start'; id: string; name: string }
  | { type: 'tool_input_delta'; id: string; delta: string }
  /**
   * `input` is the whole JSON text, unparsed. The start and the deltas before it are optional. A `providerCallId` comes
   * back with the call in later requests to this model.
   */
  | { type: 'tool_call'; id: string; providerCallId?: string; name: string; input: string; metadata?: ProviderMetadata }
  | { type: 'finish'; reason: FinishReason | 'content_filter'; usage?: Usage };

/** A language model. */
export interface ModelProvider {
  readonly id: string;
  /** Who serves it, such as `anthropic.messages`. It goes into the `usage` entries. */
  readonly provider?: string;
  /** In tokens. */
  readonly contextWindow: number;
  /** The most tokens in a request, if that is less than the window. Routing and compaction then go by it. */
  readonly maxInputTokens?: number;
  /** Whether it may work for minutes with no sign of it, as a server does that sends each call whole. */
  readonly worksSilently?: boolean;
  /** Whether a tool's images stay in its result. Otherwise they follow it, as a user message. */
  readonly takesImagesInResults?: boolean;
  /** Prices usage that came with no cost, such as an estimate, in US dollars. */
  readonly costOf?: (usage: Usage) => number | undefined;
  /**
   * Makes one call, with no retries. A whole reply ends with `finish`; one that ends without it counts as broken.
   * A failure is thrown as a `BuildloopError` that holds neither the prompt nor a key: see `redact`.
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
