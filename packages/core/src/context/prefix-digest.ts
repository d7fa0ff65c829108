import { createHash } from 'node:crypto';
import type { ModelRequest } from '../ports/model.js';

/** Gives the digest of a request as far as its messages go at each call. They may only be added to in between. */
export function prefixDigest({ system, tools, messages }: ModelRequest): () => string {
  const hash = createHash('sha256');
  let hashed = -1;
  return () => {
    if (hashed < 0) hash.update(JSON.stringify([system, tools]));
    for (const message of messages.slice(Math.max(0, hashed))) hash.update(JSON.stringify(message));
    hashed = messages.length;
    return hash.copy().digest('hex').slice(0, 16);
  };
}
