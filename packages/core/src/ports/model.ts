import type { FinishReason } from '../protocol/events.js';
import type { Message, ProviderMetadata } from '../protocol/messages.js';
import type { Usage } from '../protocol/usage.js';

/** What a tool does to a project, which the engine must guard. Each `Field` is the name of a field of its input. */
export interface ToolEffects<Field extends string = string> {
  /** Replaces or deletes this path, so it is refused over an edit that the model has not read. Default: that of `streamsFile`. */
  replaces?: Field;
  /** Changes a part of this file, so an edit that was made to it by hand is saved first. */
  edits?: Field;
  /** Runs this command in the sandbox. It is refused if it names such an edit. */
  runs?: Field;
  /** Puts this question to the user, whose answer then outlasts every compaction. */
  asks?: Field;
  /** Its input gets the project's secrets in place of their masks, but none for a command, or for a file that lacks it. */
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

export interface Models {
  default: ModelProvider;
  /** Takes over for the rest of a run when a model that the caller did not pick fails. */
  fallback?: ModelProvider;
  /** Others that a run can pick by id, or be routed to for their larger window. */
  available?: ModelProvider[];
}
