import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkBubblewrap } from '@buildloop/sandbox-local';
import { onTestFinished } from 'vitest';
import { onPath } from './programs.js';

export const bubblewrapWorks = await checkBubblewrap().then(
  () => true,
  () => false,
);

/** The strongest isolation that works here, for tests that are about something else. */
export const bestIsolation = bubblewrapWorks ? 'bubblewrap' : 'none';

export const chromiumPath = process.env.CHROMIUM_PATH ?? onPath('chromium', 'chromium-browser', 'google-chrome');

/** Takes what is to be done when a test, or a whole suite, is over. */
export type AtEnd = (cleanUp: () => Promise<void>) => void;

/** A folder that goes when the test ends. Its name has a space and an accent, as users' folders do. */
export async function tempFolder(atEnd: AtEnd = onTestFinished): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop café '));
  atEnd(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
