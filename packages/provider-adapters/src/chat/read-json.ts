import { BuildloopError } from '@buildloop/core';
import { invalidInput } from '../check-input.js';
import type { Permit } from './access.js';

/** The body names its project, so this much is read before anyone is authorized. */
const UNASKED_BYTES = 2_000_000;
/** `useChat` posts every message of the chat, with its images. */
const MAX_BYTES = 50_000_000;
/** Each value follows one of these, and parsed takes up to a hundred times its bytes. Those in strings count too. */
const SEPARATORS = { bytes: Buffer.from(',[{'), most: 1_000_000 };

export async function readJson({ headers, body }: Request, permit: Permit): Promise<unknown> {
  // Another site's page cannot send this type without a preflight, so it cannot act with the user's cookies.
  if (!/^application\/json\s*(;|$)/i.test(headers.get('content-type') ?? '')) {
    throw invalidInput('the chat', 'Content-Type: must be application/json');
  }
  const pieces: Uint8Array[] = [];
  let size = 0;
  let separators = 0;
  try {
    // Cancelling would drop the connection before a refusal is sent.
    for await (const piece of body?.values({ preventCancel: true }) ?? []) {
      const wasSmall = size <= UNASKED_BYTES;
      size += piece.length;
      if (wasSmall && size > UNASKED_BYTES) await permit('upload');
      if (size > MAX_BYTES) throw tooLarge(`is over ${MAX_BYTES} bytes`);
      for (const byte of SEPARATORS.bytes) separators += countOf(byte, piece);
      if (separators > SEPARATORS.most) throw tooLarge(`has over ${SEPARATORS.most} commas and opening brackets`);
      pieces.push(piece);
    }
    return JSON.parse(Buffer.concat(pieces).toString());
  } catch (cause) {
    if (cause instanceof BuildloopError) throw cause;
    throw invalidInput('the chat', 'The body is not valid JSON, was cut short, or has already been read.', cause);
  }
}

function tooLarge(how: string): BuildloopError {
  return new BuildloopError('too_large', `The body ${how}. Send only the last message.`);
}

function countOf(byte: number, bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) count++;
  return count;
}
