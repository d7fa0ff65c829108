import type { ModelRequest } from '../ports/model.js';

/** Room for a provider's explanation, but not for a page of HTML. */
const MAX_LENGTH = 400;
/** This many characters in common with the request are a quotation, not chance. */
const QUOTE_LENGTH = 20;
/** A text that is shorter than a quotation counts when it appears whole, unless it is a mere word. */
const MIN_TEXT_LENGTH = 8;

/** A model does not reveal its key, so keys are known by their shape or by what stands before them. */
const SECRETS = new RegExp(
  [
    /\b(?:sk|gsk|xai|vck|hf)[-_][\w*.-]{6,}/,
    /\bAIza[\w-]+/,
    /(?<=\bBearer |[?&](?:api[-_]?)?key=)[^\s"'&]+/,
    /(?<=\bapi-key["']?: ?["']?)[^\s"',]+/,
    /(?<=:\/\/)[^\s/@]+(?=@)/,
    /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/,
    /(?=[A-Za-z]*\d)[A-Za-z\d]{24,}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/**
 * Makes a provider's error message safe to store and show, for use in a custom `ModelProvider`. Returns one short line
 * with API keys removed. Providers often echo the request that they reject, so the message is cut off where it starts
 * to quote `request`.
 *
 * @example
 * ```ts
 * import { BuildloopError, type ModelRequest, redact } from '@buildloop/core';
 *
 * async function errorFor(response: Response, request: ModelRequest) {
 *   return new BuildloopError('model_error', redact(await response.text(), request));
 * }
 * ```
 */
export function redact(words: string, request: ModelRequest): string {
  return redacted(words, textsOf(request), (text) => text.replace(/\s+/g, ' '));
}

/** The same for words that come from a tool or a host's own code, and may quote the user's prompt. A log keeps its lines. */
export function redactPrompt(words: string, prompt: string): string {
  return redacted(words, [prompt], (text) => text.replace(/\s*\n/g, '\n'));
}

function redacted(words: string, sent: string[], tidy: (text: string) => string): string {
  // The margin lets a key or a quotation that straddles the limit be recognised.
  const head = words.slice(0, 2 * MAX_LENGTH);
  const own = head.slice(0, startOfQuote(head, sent));
  const shown = tidy(own.replace(SECRETS, '[redacted]')).trim();
  const whole = own.length === words.length && shown.length <= MAX_LENGTH;
  return whole ? shown : `${shown.slice(0, MAX_LENGTH).toWellFormed()} […]`.trim();
}

function startOfQuote(words: string, texts: string[]): number {
  let start = words.length;
  for (const text of texts) {
    const index = text.length >= MIN_TEXT_LENGTH && text.length < QUOTE_LENGTH ? words.indexOf(text) : -1;
    if (index >= 0) start = Math.min(start, index);
  }
  // An echo may be in the request's JSON, with its escapes.
  const sent = `${texts.join('\0')}\0${JSON.stringify(texts)}`;
  const shared = sharedPieces(words, sent);
  for (let index = 0; index < start && index + QUOTE_LENGTH <= words.length; index++) {
    const quote = words.slice(index, index + QUOTE_LENGTH);
    if (shared.some((piece) => quote.includes(piece)) && sent.includes(quote)) return index;
  }
  return start;
}

/** Any quotation covers a whole half-length piece of `sent`, so one pass finds the few places worth a search. */
function sharedPieces(words: string, sent: string): string[] {
  const size = QUOTE_LENGTH / 2;
  const own = new Set(Array.from({ length: words.length }, (_, index) => words.slice(index, index + size)));
  const shared = new Set<string>();
  for (let at = 0; at + size <= sent.length; at += size) {
    const piece = sent.slice(at, at + size);
    if (own.has(piece)) shared.add(piece);
  }
  return [...shared];
}

function textsOf({ system, messages }: ModelRequest): string[] {
  const texts = messages.flatMap((message) =>
    message.role === 'tool'
      ? message.content.map(({ output }) => output)
      : message.content.map((part) =>
          part.type === 'tool_call' ? JSON.stringify(part.input) : part.type === 'image' ? '' : part.text,
        ),
  );
  return [system, ...texts];
}
