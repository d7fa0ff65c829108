// What leaves a project in a zip or a fork, unless its keys are asked for too.
import { posix } from 'node:path';
import { type Blobs, type StoredFile, versionOf } from '../files/blobs.js';
import { ignoreTest } from '../files/ignore.js';
import type { Checkpoints, Tree } from '../log/checkpoints.js';
import { isEnvFile } from '../ports/project-paths.js';
import type { FileVersion } from '../protocol/events.js';
import type { Message } from '../protocol/messages.js';
import { privateValuesIn, withoutPrivateValues } from '../secrets/env-files.js';
import { hasKeyName, holdsKey, MAX_KEY_FILE_BYTES } from '../secrets/key-files.js';
import { maskEntry } from '../secrets/project-secrets.js';
import { Secrets } from '../secrets/secrets.js';
import { decodeText } from '../text/decode.js';

const HASH_CHARS = 64;

export interface Copy {
  /** The files that go as they are. */
  whole: Tree;
  /** The env files, without their private values. */
  cleaned: StoredFile[];
  /** The ignored files that hold keys, and so stay behind. */
  keyFiles: Tree;
}

export async function copyOf(files: Checkpoints, blobs: Blobs, includeEnv = false): Promise<Copy> {
  const copy: Copy = { whole: new Map(files.tree), cleaned: [], keyFiles: new Map() };
  if (includeEnv) return copy;
  const read = (isWanted: (path: string) => boolean): Promise<StoredFile[]> =>
    readAll(
      blobs,
      [...files.tree].filter(([path, { link }]) => !link && isWanted(path)),
    );

  for (const { path, file, bytes: original } of await read(isEnvFile)) {
    const bytes = withoutPrivateValues(original);
    copy.cleaned.push({ path, bytes, file: versionOf(bytes, file.mode) });
    copy.whole.delete(path);
  }
  const rules = await read((path) => posix.basename(path) === '.gitignore');
  const isIgnored = ignoreTest(rules.map(({ path, bytes }) => [posix.dirname(path), bytes]));
  // An ignored file may be part of the app, under a rule as broad as `logs`. Only keys and the app's data stay behind.
  const ignored = [...copy.whole].filter(([path]) => isIgnored(path));
  for (const [path, file] of ignored) if (hasKeyName(path)) copy.keyFiles.set(path, file);
  for await (const batch of blobs.load(ignored.filter(isSmall)))
    for (const { path, file, bytes } of batch) if (holdsKey(bytes)) copy.keyFiles.set(path, file);
  for (const [path] of ignored) if (copy.keyFiles.has(path) || files.appFiles.has(path)) copy.whole.delete(path);
  return copy;
}

/** A history with masks for the key files that stay behind, and for each private value that an env file has ever held. */
export async function historyWithoutKeys(
  history: Message[],
  { versions }: Checkpoints,
  { keyFiles }: Copy,
  blobs: Blobs,
): Promise<Message[]> {
  const envFiles = [...versions]
    .map((version): [string, FileVersion] => [
      version.slice(HASH_CHARS),
      { hash: version.slice(0, HASH_CHARS), size: 0, mode: 0 },
    ])
    .filter(([path]) => isEnvFile(path));
  const keys = await readAll(blobs, [...keyFiles].filter(isSmall));
  const variables = [
    ...keys.map(({ bytes }) => ({ FILE: decodeText(bytes)?.text ?? '' })),
    ...(await readAll(blobs, envFiles)).map(({ bytes }) => Object.fromEntries(privateValuesIn(bytes))),
  ];
  return variables.reduce((masked, values) => maskEntry(masked, new Secrets(values)), history);
}

function isSmall([, { size }]: [string, FileVersion]): boolean {
  return size <= MAX_KEY_FILE_BYTES;
}

async function readAll(blobs: Blobs, files: [string, FileVersion][]): Promise<StoredFile[]> {
  const all: StoredFile[] = [];
  for await (const batch of blobs.load(files)) all.push(...batch);
  return all;
}
