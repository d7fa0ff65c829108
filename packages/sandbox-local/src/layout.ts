import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { unlessMissing } from '@buildloop/sandbox-kit';

/** The folders of one sandbox, as the host sees them. */
export interface Layout {
  /** Holds the others. */
  base: string;
  /** The project. */
  app: string;
  home: string;
  tmp: string;
  /** If it shares the template's packages: its own changes to them, and what it takes to mount the two as one. */
  layer: string;
  /**
   * An empty file that shows that these folders were never deleted. They prove nothing themselves: without isolation,
   * a dev server that outlives them makes them again for its cache.
   */
  seal: string;
}

export function layoutOf(base: string): Layout {
  return {
    base,
    app: join(base, 'app'),
    home: join(base, 'home'),
    tmp: join(base, 'tmp'),
    layer: join(base, 'packages'),
    seal: join(base, 'created'),
  };
}

export async function createFolders({ base, app, home, tmp, seal }: Layout): Promise<void> {
  await mkdir(base, { recursive: true, mode: 0o700 });
  await Promise.all([app, home, tmp].map((folder) => mkdir(folder)));
  await writeFile(seal, '');
}

/** They go in one step, since another process's dev server may still be writing in them. */
export async function removeFolders({ base }: Layout): Promise<void> {
  const doomed = join(dirname(base), `.deleting-${basename(base)}`);
  await rename(base, doomed).catch(unlessMissing);
  await rm(doomed, { recursive: true, force: true, maxRetries: 5 });
}
