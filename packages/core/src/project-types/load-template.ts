import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ProjectFile, Template } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';
import type { ProjectType } from './define-project-type.js';

export interface LoadTemplateOptions {
  /** The folder that holds git templates. Default `~/.buildloop/git`. */
  templateCache?: string;
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

/** A project type's template, as a sandbox provider takes it. */
export async function loadTemplate(type: ProjectType, _options: LoadTemplateOptions = {}): Promise<Template> {
  const { name, image, template: source } = type;
  const { installCommand = type.installCommand } = source;
  if (!('folder' in source)) throw new BuildloopError('invalid_input', 'A template must be a folder.');
  const folder = source.folder instanceof URL ? fileURLToPath(source.folder) : source.folder;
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

  const hash = createHash('sha256').update(JSON.stringify([installCommand, image]));
  for (const { path, bytes } of files) hash.update(`\0${path}\0${bytes.length}\0`).update(bytes);
  const id = `${
    name
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '')
      .slice(0, 20) || 'template'
  }-${hash.digest('hex').slice(0, 16)}`;
  return { id, files, installCommand, image };
}
