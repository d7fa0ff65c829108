import type { ModelProvider, ToolSpec } from '../ports/model.js';
import type { Message } from '../protocol/messages.js';
import { clipMiddle } from '../text/clip.js';
import { remembered } from './remembered.js';

/** Prose is nearer 4 and code nearer 3. Counting UTF-8 bytes makes it hold for other scripts too. */
const BYTES_PER_TOKEN = 3.5;
/** For a part's role, id and separators. */
const TOKENS_PER_PART = 4;
/** Providers scale an image down to about this. */
const TOKENS_PER_IMAGE = 1_600;
/** A count below this share of the estimate is not of the whole request. Servers that cache or truncate give such. */
const LEAST_PLAUSIBLE = 0.5;

export interface Conversation {
  system: string;
  tools: ToolSpec[];
  history: readonly Message[];
}

const estimateOf = remembered(({ content }: Message) =>
  content.map(partTokens).reduce((a, b) => a + b + TOKENS_PER_PART, 0),
);

/** The most tokens that a model takes in one request. */
export function inputLimit({ contextWindow, maxInputTokens = contextWindow }: ModelProvider): number {
  return Math.min(contextWindow, maxInputTokens);
}

export function tokensIn(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

export function textTokens(text: string): number {
  return tokensIn(Buffer.byteLength(text));
}

export function messageTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + estimateOf(message), 0);
}

export function estimateTokens({ system, tools, history }: Conversation): number {
  const specs = tools.map(({ name, description, inputSchema }) => [name, description, inputSchema]);
  return textTokens(system) + textTokens(JSON.stringify(specs)) + messageTokens(history);
}

/** The size of the next request: the provider's last count, and an estimate of what has come since. */
export function projectTokens(
  conversation: Conversation,
  modelId: string,
  estimate: number = estimateTokens(conversation),
): number {
  const { history } = conversation;
  const at = history.findLastIndex((message) => message.role === 'assistant' && message.tokens);
  const counted = history[at];
  if (counted?.role !== 'assistant' || !counted.tokens) return estimate;

  const { input, output } = counted.tokens;
  if (input < (estimate - messageTokens(history.slice(at))) * LEAST_PLAUSIBLE) return estimate;
  const projected = input + Math.max(output, estimateOf(counted)) + messageTokens(history.slice(at + 1));
  // Another model was not sent this one's reasoning, and has a tokenizer of its own.
  return counted.model === modelId ? projected : Math.max(projected, estimate);
}

/** The two ends of a text, in at most `tokens`. Nothing, if not even the note between them fits. */
export function clipToTokens(text: string, tokens: number): string {
  for (
    let chars = Math.floor(Math.min(text.length, tokens * BYTES_PER_TOKEN));
    chars > 0;
    chars = Math.floor(chars * 0.9)
  ) {
    const clipped = clipMiddle(text, chars);
    if (textTokens(clipped) <= tokens) return clipped;
  }
  return '';
}

function partTokens(part: Message['content'][number]): number {
  if ('output' in part) return textTokens(part.name + part.output) + (part.images?.length ?? 0) * TOKENS_PER_IMAGE;
  if (part.type === 'image') return TOKENS_PER_IMAGE;
  return textTokens(part.type === 'tool_call' ? part.name + JSON.stringify(part.input) : part.text);
}
