import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';
import type { Command } from '../commands/command.js';

/** A project of 50,000 files has 100,000. Parsed, each takes up to a hundred times the bytes that it came in. */
const MAX_JSON_VALUES = 200_000;
const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

/**
 * Refuses a body that is too large by its stated length, or else as soon as that much has come. One of over `usualBytes`
 * goes by what `limitPastThat` gives.
 */
export async function readBody(
  { headers, body }: Request,
  usualBytes: number,
  limitPastThat: () => Promise<number> = async () => usualBytes,
): Promise<Uint8Array> {
  let limit: number | undefined;
  const assertWithin = async (bytes: number): Promise<void> => {
    if (!(bytes > usualBytes)) return;
    limit ??= await limitPastThat();
    if (bytes > limit) throw new BuildloopError('too_large', `The body is over the limit of ${limit} bytes.`);
  };
  await assertWithin(Number(headers.get('content-length')));
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    // Cancelling would drop the connection before the refusal is sent.
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      await assertWithin(size);
      chunks.push(chunk);
    }
  } catch (cause) {
    throw cause instanceof BuildloopError
      ? cause
      : new BuildloopError('invalid_input', 'The body was cut short.', { cause });
  }
  return Buffer.concat(chunks);
}

/** No bytes at all count as an empty object. */
export function parseJson(bytes: Uint8Array, what: string): Record<string, unknown> {
  if (hasTooManyValues(bytes))
    throw new BuildloopError('too_large', `The ${what} holds over ${MAX_JSON_VALUES} JSON values.`);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes) || '{}');
  } catch {
    throw new BuildloopError('invalid_input', `The ${what} is not valid JSON in UTF-8.`);
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new BuildloopError('invalid_input', `The ${what} must be a JSON object.`);
}

/** Each value but the outermost follows a comma or an opening. An empty array or object counts twice. */
function hasTooManyValues(bytes: Uint8Array): boolean {
  let values = 1;
  let inString = false;
  for (let at = 0; at < bytes.length && values <= MAX_JSON_VALUES; at++) {
    const byte = bytes[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) inString = !inString;
    else if (!inString && (byte === COMMA || byte === BRACKET || byte === BRACE)) values++;
  }
  return values > MAX_JSON_VALUES;
}

/**
 * A command's fields, from the text of a query or a header. A list is repeated, or separated by commas. Other names
 * are left out, since a query may also hold what `authorize` reads.
 */
export function fromText({ input }: Command, texts: Record<string, string[]>): Record<string, unknown> {
  const read = (name: string, values: string[]): unknown => {
    const [text = ''] = values;
    const takes = (sample: unknown): boolean => z.safeParse(input.shape[name], sample).success;
    if (/^\d+$/.test(text) && takes(1)) return Number(text);
    if (/^(?:true|false)$/.test(text) && takes(true)) return text === 'true';
    return takes([]) ? values.flatMap((value) => value.split(',')) : text;
  };
  const fields = Object.entries(texts).filter(([name]) => Object.hasOwn(input.shape, name));
  return Object.fromEntries(fields.map(([name, values]) => [name, read(name, values)]));
}
