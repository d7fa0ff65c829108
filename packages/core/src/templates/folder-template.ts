import { constants } from 'node:fs';
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeName, isLeftOut, sizeCounter, type TemplateFiles, TemplateProblem } from '../files/template-files.js';
import { BuildloopError, messageOf } from '../protocol/errors.js';
import { TEMPLATE_FOLDER } from '../template-folder.js';
import { type PathRules, pathRules } from '../text/path-rules.js';

const IGNORE_FILE = '.gitignore';
/** npm leaves `.gitignore` out of a package, so a template can store it under this name. */
const PACKED_IGNORE_FILE = '_gitignore';

/** The files of a template that is a folder on this machine. */
export async function folderTemplate(folder: string | URL, signal?: AbortSignal): Promise<TemplateFiles> {
  const root = resolve(folder instanceof URL ? fileURLToPath(folder) : folder);
  try {
    const found = await (isBundled(root) ? readBundled(root) : readFolder(root, signal));
    if (found.files.length === 0) throw new TemplateProblem('It has no files, or its .gitignore ignores them all.');
    return found;
  } catch (cause) {
    signal?.throwIfAborted();
    const { code, path } = cause as NodeJS.ErrnoException;
    const isMissing = path === root && (code === 'ENOENT' || code === 'ENOTDIR');
    const reason = isMissing ? "There is no such folder. Check the project type's template.folder." : messageOf(cause);
    throw new BuildloopError('template_failed', `Cannot read the template ${root}. ${reason}`, { cause });
  }
}

const isBundled = (root: string): boolean => root.startsWith(fileURLToPath(TEMPLATE_FOLDER));

/** Our own templates do not change while the engine runs, so all projects share one reading. */
const bundled = new Map<string, Promise<TemplateFiles>>();

function readBundled(root: string): Promise<TemplateFiles> {
  const reading = bundled.get(root) ?? readFolder(root);
  bundled.set(root, reading);
  reading.catch(() => bundled.delete(root));
  return reading;
}

async function readFolder(root: string, signal?: AbortSignal): Promise<TemplateFiles> {
  const found: TemplateFiles = { files: [], links: [] };
  const count = sizeCounter();
  const unread: { source: string; path: string; mode: number }[] = [];
  // The modes of our own files say only how the package was installed. A user's stay, but a project may write its files.
  const modeOf = (mode: number): number => (isBundled(root) ? 0o644 : (mode & 0o777) | 0o600);
  const read = (path: string): Promise<Buffer> =>
    readFile(join(root, path), { flag: constants.O_RDONLY | constants.O_NOFOLLOW, signal });

  /** `prefix` is empty or ends with a slash. */
  async function walk(prefix: string, outerRules: PathRules): Promise<void> {
    signal?.throwIfAborted();
    const names = (await readdir(join(root, prefix), 'buffer')).map(decodeName).filter((name) => !isLeftOut(name));
    const entries = await Promise.all(
      names.map(async (name) => ({ name, info: await lstat(join(root, prefix, name)) })),
    );
    const ignoreFiles = [IGNORE_FILE, PACKED_IGNORE_FILE].filter((wanted) =>
      entries.some(({ name, info }) => name === wanted && info.isFile()),
    );
    const texts = await Promise.all(
      ignoreFiles.map(async (name) => new TextDecoder().decode(await read(prefix + name))),
    );
    const ownRules = pathRules(texts.flatMap((text) => text.split(/\r?\n/)));
    const rules: PathRules = (path) => ownRules(path.slice(prefix.length)) ?? outerRules(path);
    const isPacked = ignoreFiles.includes(PACKED_IGNORE_FILE);

    for (const { name, info } of entries) {
      const source = prefix + name;
      if (rules(info.isDirectory() ? `${source}/` : source) || (isPacked && name === IGNORE_FILE)) continue;
      if (info.isDirectory()) {
        await walk(`${source}/`, rules);
      } else if (info.isSymbolicLink()) {
        count(source, info.size);
        found.links.push({ path: source, target: decodeName(await readlink(join(root, source), 'buffer')) });
      } else if (info.isFile()) {
        count(source, info.size);
        const path = name === PACKED_IGNORE_FILE ? prefix + IGNORE_FILE : source;
        unread.push({ source, path, mode: modeOf(info.mode) });
      }
    }
  }
  await walk('', () => undefined);
  // Only now, so that a folder that is too large is refused before any of it is in memory.
  for (const { source, path, mode } of unread) found.files.push({ path, bytes: await read(source), mode });
  return found;
}
