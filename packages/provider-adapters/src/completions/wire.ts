/** It ends as the AI SDK's names for this protocol do. */
export const PROVIDER = 'compatible.chat';
/** Under this, a part's metadata holds what the server wants back with it. */
export const METADATA_KEY = 'chatCompletions';

type Maybe<Value> = Value | null | undefined;

/** Mistral sends its content, and the reasoning in it, as lists. */
export interface ContentPiece {
  text?: Maybe<string>;
  thinking?: Maybe<ContentPiece[]>;
}

/** OpenRouter's form of signed and encrypted reasoning. */
export interface ReasoningDetail {
  type?: Maybe<string>;
  /** For Gemini, that of the call which it signs. */
  id?: Maybe<string>;
  text?: Maybe<string>;
  data?: Maybe<string>;
  signature?: Maybe<string>;
}

/** LiteLLM's form of Claude's signed thinking. A redacted block has only `data`. */
export interface ThinkingBlock {
  type?: Maybe<string>;
  thinking?: Maybe<string>;
  signature?: Maybe<string>;
}

export interface CallDelta {
  index?: Maybe<number>;
  id?: Maybe<string | number>;
  function?: Maybe<{ name?: Maybe<string>; arguments?: unknown }>;
  /** Where Gemini puts its signature. */
  extra_content?: unknown;
}

export interface Delta {
  content?: Maybe<string | ContentPiece[]>;
  refusal?: Maybe<string>;
  reasoning_content?: Maybe<string>;
  reasoning?: Maybe<string>;
  reasoning_details?: Maybe<ReasoningDetail[]>;
  thinking_blocks?: Maybe<ThinkingBlock[]>;
  tool_calls?: Maybe<CallDelta[]>;
}

export interface WireUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  prompt_tokens_details?: Maybe<{
    cached_tokens?: number;
    cache_write_tokens?: number;
    cache_creation_token_details?: Maybe<{ ephemeral_1h_input_tokens?: number }>;
  }>;
  /** LiteLLM's count of cache writes. */
  cache_creation_input_tokens?: number;
  completion_tokens_details?: Maybe<{ reasoning_tokens?: number }>;
  /** OpenRouter's charge, in US dollars. */
  cost?: unknown;
  /** Whether OpenRouter used the host's own key with the vendor, who then charges apart. */
  is_byok?: Maybe<boolean>;
  cost_details?: Maybe<{ upstream_inference_cost?: unknown }>;
}

export interface Chunk {
  choices?: Maybe<{ delta?: Maybe<Delta>; finish_reason?: Maybe<string> }[]>;
  usage?: Maybe<WireUsage>;
  error?: unknown;
  /** `error` marks one from an older vLLM, which has no field of that name. */
  object?: unknown;
}
