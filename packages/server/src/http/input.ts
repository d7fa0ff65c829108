import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';
import type { Command } from '../commands/command.js';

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
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes) || '{}');
  } catch {
    throw new BuildloopError('invalid_input', `The ${what} is not valid JSON in UTF-8.`);
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new BuildloopError('invalid_input', `The ${what} must be a JSON object.`);
}

/** Turns the text of a query or a header into numbers where the command takes them. */
export function fromText({ input }: Command, texts: Record<string, string>): Record<string, unknown> {
  const takesNumber = (name: string): boolean =>
    Object.hasOwn(input.shape, name) && z.safeParse(input.shape[name], 1).success;
  return Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [name, /^\d+$/.test(text) && takesNumber(name) ? Number(text) : text]),
  );
}
