import { createHash } from 'node:crypto';

const MAX_LENGTH = 64;
const DIGEST_LENGTH = 8;

/**
 * Maps each name to one that every provider takes: up to 64 letters, digits, `_` and `-`, of which Gemini wants the
 * first to be a letter or `_`. The order of `names` plays no part, so that each worker arrives at the same ones.
 */
export function safeNames(names: string[], prefix: string): Map<string, string> {
  const uses = new Map<string, number>();
  const cleaned = new Map(names.map((name) => [name, clean(prefix + name)]));
  for (const name of cleaned.values()) uses.set(name, (uses.get(name) ?? 0) + 1);

  return new Map(
    [...cleaned].map(([own, name]) => {
      const isDistinct = name === prefix + own || uses.get(name) === 1;
      return [own, isDistinct && name.length <= MAX_LENGTH ? name : withDigest(name, own)];
    }),
  );
}

function clean(name: string): string {
  return name.replace(/[^\w-]/gu, '_').replace(/^(?![a-z_])/i, '_');
}

function withDigest(name: string, own: string): string {
  const digest = createHash('sha256').update(own).digest('hex').slice(0, DIGEST_LENGTH);
  return `${name.slice(0, MAX_LENGTH - DIGEST_LENGTH - 1)}_${digest}`;
}
