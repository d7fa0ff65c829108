import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { checkBubblewrap } from '@buildloop/sandbox-local';
import { onTestFinished } from 'vitest';

export const bubblewrapWorks = await checkBubblewrap().then(
  () => true,
  () => false,
);

/** The strongest isolation that works here, for tests that are about something else. */
export const bestIsolation = bubblewrapWorks ? 'bubblewrap' : 'none';

export const chromiumPath =
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);

/** A folder that goes when the test ends. Its name has a space and an accent, as users' folders do. */
export async function tempFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop café '));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
