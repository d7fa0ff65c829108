import { inBatches, readDespite } from '../files/blobs.js';
import type { AppCheckContext } from '../ports/app-check.js';

/** A larger file is generated or is data. */
const MAX_SOURCE_BYTES = 1_000_000;
const NOT_APP = /(?:^|\/)(?:\.[^/]+|__\w+__|tests?|e2e|fixtures)\/|\.(?:test|spec|stories|config|d)\.\w+$/;

/** Whether a file may be part of what the user sees: no test, story, setting or note. */
export function isAppFile(path: string): boolean {
  return !NOT_APP.test(path);
}

/** The text of those files that exist. */
export async function readSources(
  { workspace }: AppCheckContext,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const batch of inBatches([...paths], () => 0)) {
    const read = (some: string[]) => workspace.files.readMany(some, { maxBytes: MAX_SOURCE_BYTES });
    const reads = await readDespite(['outside_project'], batch, read);
    for (const [index, path] of batch.entries()) {
      const found = reads[index];
      if (found?.kind === 'file') texts.set(path, new TextDecoder().decode(found.bytes));
    }
  }
  return texts;
}

export async function textBefore({ before }: AppCheckContext, path: string): Promise<string | undefined> {
  const bytes = await before(path);
  return bytes && new TextDecoder().decode(bytes);
}
