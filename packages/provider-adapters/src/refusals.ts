import type { ModelRequest } from '@buildloop/core';
import type { ErrorFacts } from './error-facts.js';

/** No vendor has a class for these refusals, so they are known by their words. */
const OVERFLOW = [
  /prompt is too long|input length and `?max_tokens`? exceed/i, // Anthropic
  /exceeds the context window|input tokens exceed the configured limit|context_length_exceeded/i, // OpenAI
  /input token count.{0,40}exceeds the maximum|request payload size exceeds the limit/i, // Gemini
  /maximum (?:context|prompt) length/i, // DeepSeek, OpenRouter, Mistral, xAI
  /reduce the length of the messages/i, // Groq
  /input is too long/i, // Bedrock
  /exceeds the available context size/i, // llama.cpp
  /context length is only|longer than the maximum model length/i, // vLLM
  /loaded with context length of only|n_keep.{0,30}>= n_ctx|greater than the context length|reached context length/i, // LM Studio
];

/** These hold whatever wait is named beside them. Google names seconds even for a daily quota. */
const NO_QUOTA = [
  /credit balance is too low|reached your specified (?:workspace )?API usage limits/i, // Anthropic
  /limit: 0\b|"quotaId": ?"\w*PerDay/, // Gemini
  /free-models-per-day/, // OpenRouter
  /exceeded_current_quota/, // Kimi
  /budget_exceeded|budget has been exceeded/i, // LiteLLM
];

/** OpenRouter, Ollama, vLLM and llama.cpp. */
const NO_TOOLS = /support tool use|does not support tools|requires --enable-auto-tool-choice|requires --jinja/i;

/** From servers that answer 400 where most answer 404. */
const UNKNOWN_MODEL =
  /model_not_found|not a valid model id|invalid model(?: name|:)|model not exist|model identifier is invalid/i;

/** These name a part of the history. A refused setting, such as `reasoning.effort`, must not match. */
const HISTORY = [
  /signature|bound to a different conversation/i,
  /(?:thinking|reasoning)\W{1,3}(?:block|item)|redacted_thinking|of type 'reasoning'/i,
  /reasoning_content|invalid_encrypted_content/i,
  /tool_result|tool_use\W{1,3}ids|tool_(?:use|call)_id|message with 'tool_calls'/i,
  /no tool (?:call|output) found|function (?:call|response) (?:turn|parts)|function calls and responses/i,
];

/** Vendors word it in dozens of ways, and Gemini may say no more than the last. */
const ABOUT_IMAGES = /\bimage|inline_data|multimodal|\bvision\b|request contains an invalid argument/i;

/** Whether the request was over the window. `provider` is the model's, such as `mistral.chat`. */
export function isOverflow({ status, words, bodiless }: ErrorFacts, provider: string): boolean {
  // Rate limits talk about tokens too.
  if (status === 429) return false;
  // These two may give no reason at all.
  if (status === 400 && bodiless) return /^(?:mistral|cerebras)\b/.test(provider);
  return status === 413 || OVERFLOW.some((wording) => wording.test(words));
}

/** Whether the provider refused the reasoning in the history, or how its calls and results pair up. */
export function isInvalidHistory({ status, words }: ErrorFacts): boolean {
  // A chat template's refusal, which llama.cpp reports as its own fault.
  if (/roles must alternate/i.test(words)) return true;
  if (status === 404) return /item with id .{1,200} not found/i.test(words);
  return (status === 400 || status === 422) && HISTORY.some((wording) => wording.test(words));
}

/** Whether the provider refused one of the request's images, or takes none. Local servers may say so with 500. */
export function isImageRejection({ status, words }: ErrorFacts, { messages }: ModelRequest): boolean {
  const holdsImage = messages.some(({ content }) =>
    content.some((part) => ('output' in part ? part.images : part.type === 'image')),
  );
  if (!holdsImage) return false;
  if (status === undefined || status === 500) return /not support image|image input is not supported/i.test(words);
  return [400, 404, 415, 422].includes(status) && ABOUT_IMAGES.test(words);
}

/** Whether one request is over the account's tokens for a whole minute, so that no wait lets it through. */
export function isOverRateLimit({ words }: ErrorFacts): boolean {
  return /request too large for .{0,200}tokens per min/i.test(words);
}

export function takesNoTools({ words }: ErrorFacts): boolean {
  return NO_TOOLS.test(words);
}

/** Whether the account has nothing left to spend. */
export function isOutOfQuota({ status, code, words, retryAfterMs }: ErrorFacts): boolean {
  if (NO_QUOTA.some((wording) => wording.test(words))) return true;
  // Any other limit that names its end will pass, whatever it is called.
  if (status === 429 && retryAfterMs !== undefined) return false;
  return status === 402 || code === 'insufficient_quota' || code === 'billing_error';
}

export function isUnknownModel({ name, status, words }: ErrorFacts): boolean {
  return status === 404 || name === 'AI_NoSuchModelError' || (status === 400 && UNKNOWN_MODEL.test(words));
}

/** Whether OpenAI serves this model, or its tools with reasoning, only by the Responses API. */
export function needsResponsesApi({ status, words }: ErrorFacts): boolean {
  return (status === 400 || status === 404) && /(?:use|only supported in) \/?v1\/responses/i.test(words);
}
