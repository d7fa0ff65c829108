import { type Blobs, type StoredFile, versionOf } from '../files/blobs.js';
import type { Checkpoints } from '../log/checkpoints.js';
import { isEnvFile } from '../ports/project-paths.js';
import type { FileVersion } from '../protocol/events.js';
import type { Message } from '../protocol/messages.js';
import { privateValuesIn, withoutPrivateValues } from '../secrets/env-files.js';
import { maskEntry } from '../secrets/project-secrets.js';
import { Secrets } from '../secrets/secrets.js';

const HASH_CHARS = 64;

/** A file as it leaves its project, in a zip or a fork. */
export function withoutKeys(stored: StoredFile): StoredFile {
  if (!isEnvFile(stored.path) || stored.file.link) return stored;
  const bytes = withoutPrivateValues(stored.bytes);
  return { path: stored.path, bytes, file: versionOf(bytes, stored.file.mode) };
}

/** A history with a mask for each private value that an env file has ever held, since the model may have read or written it. */
export async function historyWithoutKeys(
  history: Message[],
  { versions }: Checkpoints,
  blobs: Blobs,
): Promise<Message[]> {
  const envFiles = [...versions]
    .map((version): [string, FileVersion] => [
      version.slice(HASH_CHARS),
      { hash: version.slice(0, HASH_CHARS), size: 0, mode: 0 },
    ])
    .filter(([path]) => isEnvFile(path));
  let masked = history;
  for await (const batch of blobs.load(envFiles))
    for (const { bytes } of batch) masked = maskEntry(masked, new Secrets(Object.fromEntries(privateValuesIn(bytes))));
  return masked;
}
