import type { ErrorFacts } from './error-facts.js';

/** No vendor has a class for these two refusals, so they are known by their words. */
const OVERFLOW = [
  /prompt is too long|input length and `?max_tokens`? exceed/i, // Anthropic
  /exceeds the context window|context_length_exceeded/i, // OpenAI
  /input token count.{0,40}exceeds the maximum/i, // Gemini
  /maximum (?:context|prompt) length/i, // DeepSeek, OpenRouter, Mistral, xAI
  /reduce the length of the messages/i, // Groq
  /input is too long/i, // Bedrock
  /exceeds the available context size/i, // llama.cpp
];

/** These name a part of the history. A refused setting, such as `reasoning.effort`, must not match. */
const HISTORY = [
  /signature|bound to a different conversation/i,
  /(?:thinking|reasoning)\W{1,3}(?:block|item)|redacted_thinking|of type 'reasoning'/i,
  /reasoning_content|invalid_encrypted_content/i,
  /tool_result|tool_use\W{1,3}ids|tool_(?:use|call)_id|message with 'tool_calls'/i,
  /no tool (?:call|output) found|function (?:call|response) (?:turn|parts)|function calls and responses/i,
];

/** From a model that reads only text, when a tool has shown it a screenshot. */
const NO_IMAGES = [
  /image_url is only supported by certain models/i, // OpenAI
  /unknown variant `?image_url/i, // DeepSeek
  /not support image|no endpoints found that support image/i, // Ollama, LM Studio, OpenRouter
];

/** Whether the request was over the window. `provider` is the model's, such as `mistral.chat`. */
export function isOverflow({ status, words, bodiless }: ErrorFacts, provider: string): boolean {
  // Rate limits talk about tokens too.
  if (status === 429) return false;
  // These two may give no reason at all.
  if (status === 400 && bodiless) return /^(?:mistral|cerebras)\b/.test(provider);
  return status === 413 || OVERFLOW.some((wording) => wording.test(words));
}

/** Whether the provider refused the reasoning or the images in the history, or how its calls and results pair up. */
export function isInvalidHistory({ status, words }: ErrorFacts): boolean {
  if (NO_IMAGES.some((wording) => wording.test(words))) return true;
  if (status === 404) return /item with id .{1,200} not found/i.test(words);
  return (status === 400 || status === 422) && HISTORY.some((wording) => wording.test(words));
}
