import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ProjectFile, Template } from '../ports/sandbox.js';
import { TEMPLATE_FOLDER } from '../template-folder.js';

/** Reads a template that ships with this package. */
export async function bundledTemplate(name: string, installCommand: string): Promise<Template> {
  const folder = fileURLToPath(new URL(name, TEMPLATE_FOLDER));
  const read = async (path: string): Promise<ProjectFile[]> => {
    if (!(await stat(join(folder, path))).isFile()) return [];
    // npm leaves `.gitignore` out of a package, so it is stored under another name.
    return [
      {
        path: path.replaceAll(sep, '/').replace('_gitignore', '.gitignore'),
        bytes: await readFile(join(folder, path)),
      },
    ];
  };
  const files = (await Promise.all((await readdir(folder, { recursive: true })).sort().map(read))).flat();

  const hash = createHash('sha256').update(installCommand);
  for (const { path, bytes } of files) hash.update(`\0${path}\0${bytes.length}\0`).update(bytes);
  return { id: `${name}-${hash.digest('hex').slice(0, 16)}`, files, installCommand };
}
