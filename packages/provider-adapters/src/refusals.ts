import type { ModelRequest } from '@buildloop/core';
import type { ErrorFacts } from './error-facts.js';

/** No vendor has a class for these two refusals, so they are known by their words. */
const OVERFLOW = [
  /prompt is too long|input length and `?max_tokens`? exceed/i, // Anthropic
  /exceeds the context window|context_length_exceeded/i, // OpenAI
  /input token count.{0,40}exceeds the maximum|request payload size exceeds the limit/i, // Gemini
  /maximum (?:context|prompt) length/i, // DeepSeek, OpenRouter, Mistral, xAI
  /reduce the length of the messages/i, // Groq
  /input is too long/i, // Bedrock
  /exceeds the available context size/i, // llama.cpp
  /context length is only|longer than the maximum model length/i, // vLLM
];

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
  if (status === 404) return /item with id .{1,200} not found/i.test(words);
  return (status === 400 || status === 422) && HISTORY.some((wording) => wording.test(words));
}

/** Whether the provider refused one of the request's images, or takes none. Local servers may say so with 500. */
export function isImageRejection({ status, words }: ErrorFacts, { messages }: ModelRequest): boolean {
  const holdsImage = messages.some(
    ({ role, content }) => role === 'user' && content.some(({ type }) => type === 'image'),
  );
  if (!holdsImage) return false;
  if (status === undefined || status === 500) return /not support image|image input is not supported/i.test(words);
  return [400, 404, 415, 422].includes(status) && ABOUT_IMAGES.test(words);
}
