import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Blobs } from '../files/blobs.js';
import type { Tree } from '../log/checkpoints.js';

const MAX_TITLE_CHARS = 40;

/** One label of a host name. Two hyphens in the third and fourth places are reserved, as for `xn--`. */
export const SLUG: RegExp = /^(?!..--)[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i;

export const slugSchema: z.ZodString = z
  .string()
  .regex(
    SLUG,
    'must be 1 to 63 letters (a-z), digits and hyphens, such as my-shop. It must not start or end with a hyphen, or start with a prefix like xn--',
  );

/** From the app's own name, since a project's id may say who its user is. */
export async function newSlug(tree: Tree, blobs: Blobs): Promise<string> {
  const textOf = async (path: string): Promise<string> => new TextDecoder().decode(await blobs.find(tree, path));
  const title =
    /<title>([^<]{1,200})/i.exec(await textOf('index.html')) ??
    /"name"\s*:\s*"([^"]{1,200})/.exec(await textOf('app.json'));
  const plain = (title?.[1] ?? '').normalize('NFKD').replace(/\p{M}|['’]|&#?\w+;/gu, '');
  const words = plain
    .toLowerCase()
    .slice(0, MAX_TITLE_CHARS)
    .match(/[a-z\d]+/g) ?? ['app'];
  return [...words, randomBytes(3).toString('hex')].join('-');
}
