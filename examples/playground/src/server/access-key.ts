import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * The playground has no login, and generated code shares this machine's network, so every command needs a key.
 * It is kept in a file that bubblewrap hides from that code, so that an open page outlives a restart.
 */
export async function accessKey(folder: string): Promise<string> {
  const file = join(folder, 'key');
  const saved = await readFile(file, 'utf8').catch(() => '');
  if (/^[\w-]{32}$/.test(saved)) return saved;
  const key = randomBytes(24).toString('base64url');
  await writeFile(file, key, { mode: 0o600 });
  return key;
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function holdsKey(authorization: string | null | undefined, key: string): boolean {
  return timingSafeEqual(digest(authorization ?? ''), digest(`Bearer ${key}`));
}
