import { BuildloopError, type ModelRequest, type Usage } from '@buildloop/core';
import type { ModelFacts } from './model-facts.js';

/** No server's window is smaller. A lower count is of a server that leaves out what it had cached, or does not count. */
const LEAST_WINDOW = 1_000;
/** Prose takes about 4.3 characters a token, and code fewer. Below this, a count needs no closer look. */
const SUSPECT_CHARS_PER_TOKEN = 4.5;
/** Tokenizers first split text into words, numbers and runs of punctuation, and then give each a token or more. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{N}]+/gu;
/** A few keep two pieces together, as in "it's". */
const LEAST_TOKENS_PER_PIECE = 0.85;

/** Throws if the server's own count shows that it cut the prompt to its window, as Ollama does with no error. */
export function checkPromptWasRead(request: ModelRequest, { usage }: { usage?: Usage }, model: ModelFacts): void {
  if (!usage || usage.inputTokens < LEAST_WINDOW || model.family.isVendorHosted) return;
  const read = usage.inputTokens;
  const texts = textsOf(request);
  const chars = texts.reduce((sum, text) => sum + text.length, 0);
  if (chars <= read * SUSPECT_CHARS_PER_TOKEN) return;
  const pieces = texts.reduce((sum, text) => sum + (text.match(PIECE)?.length ?? 0), 0);
  if (pieces * LEAST_TOKENS_PER_PIECE <= read && !isWindowSize(read)) return;

  const { id, settings } = model;
  const sent = Math.round(chars / 4 / 100) * 100;
  const advice = [
    `Give the server a window of 32768 tokens or more: OLLAMA_CONTEXT_LENGTH for Ollama, or Context Length in LM Studio.`,
    settings.contextWindow && `Set the same size with ${settings.contextWindow}.`,
    settings.inCode && 'If the server only miscounts, set requireWholePrompt: false.',
  ];
  throw new BuildloopError(
    'model_error',
    `${id} read only ${read} tokens of about ${sent}, so its server has truncated the prompt. ${advice.filter(Boolean).join(' ')}`,
    { reason: 'prompt_truncated' },
  );
}

/** Ollama cuts a prompt to its window, to one token under that, or to half of it and two. */
function isWindowSize(tokens: number): boolean {
  return [tokens, tokens + 1, tokens - 2].some((size) => Number.isInteger(Math.log2(size)));
}

/** What every template shows the model. Some leave out reasoning. */
function textsOf({ system, tools, messages }: ModelRequest): string[] {
  const texts = [system, ...tools.map(({ description }) => description)];
  for (const { content } of messages) {
    for (const part of content) {
      if ('output' in part) texts.push(part.output);
      else if (part.type === 'text') texts.push(part.text);
      else if (part.type === 'tool_call') texts.push(...Object.values(part.input).filter(isText));
    }
  }
  return texts;
}

const isText = (value: unknown): value is string => typeof value === 'string';
