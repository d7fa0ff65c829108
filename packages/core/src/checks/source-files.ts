import { posix } from 'node:path';
import { inBatches, readDespite } from '../files/blobs.js';
import { foldersAbove } from '../files/paths.js';
import type { AppCheckContext } from '../ports/app-check.js';

/** A larger file is generated or is data. */
const MAX_SOURCE_BYTES = 1_000_000;
const NOT_APP = /(?:^|\/)(?:\.[^/]+|__\w+__|tests?|e2e|fixtures)\/|\.(?:test|spec|stories|config|d)\.\w+$/;

/** Whether a file may be part of what the user sees: no test, story, setting or note. */
export function isAppFile(path: string): boolean {
  return !NOT_APP.test(path);
}

/** From the project's root. A dev server's paths are from there. */
export function appFolderOf({ workspace }: Pick<AppCheckContext, 'workspace'>): string {
  return workspace.preview.folder ?? '.';
}

/** With paths from the app's folder. */
export async function filesOfApp(context: AppCheckContext): Promise<string[]> {
  const folder = appFolderOf(context);
  return (await context.workspace.files.list(folder)).map(({ path }) => posix.relative(folder, path));
}

/** Whether the app has a package, in its own folder or one above. */
export async function hasPackage(context: AppCheckContext, name: string): Promise<boolean> {
  const places = foldersAbove(posix.join(appFolderOf(context), 'package.json'));
  return (
    (
      await readSources(
        context,
        places.map((folder) => posix.join(folder, 'node_modules', name, 'package.json')),
      )
    ).size > 0
  );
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
