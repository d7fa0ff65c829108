import { BuildloopError } from '@buildloop/core';
import { invalidInput } from '../check-input.js';
import type { Permit } from './access.js';

/** The body names its project, so this much is read before anyone is authorized. */
const UNASKED_BYTES = 2_000_000;
/** `useChat` posts every message of the chat, with its images. */
const MAX_BYTES = 50_000_000;

export async function readJson({ headers, body }: Request, permit: Permit): Promise<unknown> {
  // Another site's page cannot send this type without a preflight, so it cannot act with the user's cookies.
  if (!/^application\/json\s*(;|$)/i.test(headers.get('content-type') ?? '')) {
    throw invalidInput('the chat', 'Content-Type: must be application/json');
  }
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    // Cancelling would drop the connection before a refusal is sent.
    for await (const piece of body?.values({ preventCancel: true }) ?? []) {
      const wasSmall = size <= UNASKED_BYTES;
      size += piece.length;
      if (wasSmall && size > UNASKED_BYTES) await permit('upload');
      if (size > MAX_BYTES) {
        throw new BuildloopError('too_large', `The body is over ${MAX_BYTES} bytes. Send only the last message.`);
      }
      pieces.push(piece);
    }
    return JSON.parse(Buffer.concat(pieces).toString());
  } catch (cause) {
    if (cause instanceof BuildloopError) throw cause;
    throw invalidInput('the chat', 'The body is not valid JSON, was cut short, or has already been read.', cause);
  }
}
