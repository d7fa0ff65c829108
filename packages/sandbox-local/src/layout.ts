import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';

/** The folders of one sandbox, as the host sees them. */
export interface Layout {
  /** Holds the others. */
  base: string;
  /** The project. */
  app: string;
  home: string;
  tmp: string;
}

export function layoutOf(base: string): Layout {
  return { base, app: join(base, 'app'), home: join(base, 'home'), tmp: join(base, 'tmp') };
}

export async function createFolders({ base, app, home, tmp }: Layout): Promise<void> {
  await mkdir(base, { recursive: true, mode: 0o700 });
  await Promise.all([app, home, tmp].map((folder) => mkdir(folder)));
}
