import { posix } from 'node:path';
import { OUTPUT_FOLDER } from '../ports/project-paths.js';
import type { FileInfo, FileRead, Sandbox } from '../ports/sandbox.js';
import type { WorkspaceFiles } from '../ports/workspace.js';
import { BuildloopError } from '../protocol/errors.js';
import { pathRules } from '../text/path-rules.js';

const MAX_PATH_CHARS = 1_024;
const MAX_READ_BYTES = 100_000_000;
const MAX_IGNORE_FILE_BYTES = 100_000;
/** Counts ignored files too, but for those in the folders below. */
const MAX_FILES = 100_000;
const NEVER_LISTED = ['node_modules', '.git'];

/** The files of one sandbox, behind the checks that untrusted paths need. */
export class ProjectFiles implements WorkspaceFiles {
  private readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  async resolve(path: string): Promise<string> {
    const [real] = await this.sandbox.realPaths([await this.locate(path)]);
    return real as string;
  }

  async read(path: string): Promise<Uint8Array> {
    const [read] = await this.readMany([path], { maxBytes: MAX_READ_BYTES });
    if (read?.kind === 'file') return read.bytes;
    if (read?.kind === 'too_large') {
      throw new BuildloopError('too_large', `${path} is ${read.size} bytes, and the limit is ${MAX_READ_BYTES}.`);
    }
    throw new BuildloopError(
      'not_found',
      read?.kind === 'missing' ? `${path} does not exist.` : `${path} is not a file.`,
    );
  }

  async readMany(paths: string[], options: { maxBytes: number }): Promise<FileRead[]> {
    return this.sandbox.readFiles(await Promise.all(paths.map((path) => this.locate(path))), options);
  }

  async write(path: string, content: Uint8Array | string): Promise<void> {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    await this.sandbox.writeFiles([{ path: await this.locate(path), bytes }]);
  }

  async delete(path: string): Promise<void> {
    const located = await this.locate(path);
    if (located === '.') throw new BuildloopError('invalid_input', 'The project folder itself cannot be deleted.');
    const [existed] = await this.sandbox.deleteFiles([located]);
    if (!existed) throw new BuildloopError('not_found', `${path} does not exist.`);
  }

  async list(path = '.'): Promise<FileInfo[]> {
    const under = await this.locate(path);
    const found = await this.sandbox.scan({ under, skip: NEVER_LISTED, maxFiles: MAX_FILES });
    const isIgnored = await this.ignoreRules(under, found);
    const askedForIgnored = under !== '.' && (isIgnored(under) || isIgnored(`${under}/`));
    return found.filter((file) => askedForIgnored || !isIgnored(file.path)).sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** The `.gitignore` files in and above `under`, as one test in which the deepest rule wins. */
  private async ignoreRules(under: string, found: FileInfo[]): Promise<(path: string) => boolean> {
    const inside = found
      .filter(({ path }) => posix.basename(path) === '.gitignore')
      .map(({ path }) => posix.dirname(path));
    const folders = [...new Set([...foldersAbove(under), ...inside])];
    const paths = folders.map((folder) => posix.join(folder, '.gitignore'));
    const reads = await this.sandbox.readFiles(paths, { maxBytes: MAX_IGNORE_FILE_BYTES }).catch((error: unknown) => {
      // One that is a symlink out of the project must not make the project unlistable.
      if (error instanceof BuildloopError && error.code === 'outside_project') return [];
      throw error;
    });
    const patterns = (read?: FileRead): string[] =>
      read?.kind === 'file' ? new TextDecoder().decode(read.bytes).split(/\r?\n/) : [];
    const rules = new Map(folders.map((folder, index) => [folder, pathRules(patterns(reads[index]))]));
    const builtIn = pathRules([...NEVER_LISTED, `/${OUTPUT_FOLDER}`]);

    return (path) => {
      if (builtIn.ignores(path)) return true;
      for (const folder of foldersAbove(path)) {
        const verdict = rules.get(folder)?.test(folder === '.' ? path : path.slice(folder.length + 1));
        if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
      }
      return false;
    };
  }

  /** Confines a path, and finds a file whose name was saved with its accents in the other Unicode form. */
  private async locate(path: string): Promise<string> {
    const confined = confine(path, this.sandbox.directory);
    const forms = [...new Set([confined, confined.normalize('NFC'), confined.normalize('NFD')])];
    if (forms.length === 1) return confined;
    const reads = await this.sandbox.readFiles(forms, { maxBytes: 0 });
    return forms.find((_, index) => reads[index]?.kind !== 'missing') ?? confined;
  }
}

/** Normalises a path. An absolute one passes only if it is inside `directory`, as those in command output are. */
function confine(path: string, directory: string): string {
  if (path.length > MAX_PATH_CHARS || path.includes('\0')) {
    throw new BuildloopError('invalid_input', `A path must be at most ${MAX_PATH_CHARS} characters, with no NUL.`);
  }
  const relative = posix.isAbsolute(path) ? posix.relative(directory, path) : path;
  const normal = posix.normalize(relative).replace(/\/$/, '');
  if (normal === '..' || normal.startsWith('../')) {
    const advice = 'Give a path relative to the project root, such as src/App.tsx.';
    throw new BuildloopError('outside_project', `${path} is outside the project. ${advice}`);
  }
  return normal;
}

/** The folders that hold a path, nearest first, ending with `.`. */
function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? ['.'] : [parent, ...foldersAbove(parent)];
}
