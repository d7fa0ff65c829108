import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The folders of one sandbox, as the host sees them. */
export interface Layout {
  /** Holds the others. */
  base: string;
  /** The project. */
  app: string;
  home: string;
  tmp: string;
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
    seal: join(base, 'created'),
  };
}

export async function createFolders({ base, app, home, tmp, seal }: Layout): Promise<void> {
  await mkdir(base, { recursive: true, mode: 0o700 });
  await Promise.all([app, home, tmp].map((folder) => mkdir(folder)));
  await writeFile(seal, '');
}
