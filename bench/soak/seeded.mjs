import { createHash } from 'node:crypto';

/** A number from 0 up to 1 that depends on the seed and the words alone, whatever order the runs take. */
export const chance = (...words) =>
  createHash('sha256').update(JSON.stringify(words)).digest().readUInt32BE() / 2 ** 32;
