import { posix } from 'node:path';
import { readDespite } from '../files/blobs.js';
import { ignoreTest } from '../files/ignore.js';
import { confine, foldersAbove, pathLimitPassed } from '../files/paths.js';
import { isEnvFile, NEVER_LISTED } from '../ports/project-paths.js';
import type { FileInfo, FileRead, Sandbox } from '../ports/sandbox.js';
import type { WorkspaceFiles } from '../ports/workspace.js';
import { BuildloopError } from '../protocol/errors.js';
import { byPath } from '../text/by-path.js';

const MAX_READ_BYTES = 100_000_000;
const MAX_IGNORE_FILE_BYTES = 100_000;
/** Counts ignored files too, but for those in `NEVER_LISTED`. */
const MAX_FILES = 100_000;

export interface FileScan {
  /** In any order, and with the ignored ones. */
  all: FileInfo[];
  isIgnored(path: string): boolean;
}

/** The files of one sandbox, behind the checks that untrusted paths need. */
export class ProjectFiles implements WorkspaceFiles {
  private readonly sandbox: Sandbox;
  private readonly isStored: (path: string) => boolean;

  constructor(sandbox: Sandbox, isStored: (path: string) => boolean = () => false) {
    this.sandbox = sandbox;
    this.isStored = isStored;
  }

  async resolve(path: string): Promise<string> {
    const [real] = await this.sandbox.realPaths(await this.locateAll([path]));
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
    return this.sandbox.readFiles(await this.locateAll(paths), options);
  }

  async write(path: string, content: Uint8Array | string): Promise<void> {
    if (path.endsWith('/')) throw new BuildloopError('invalid_input', `${path} names a folder. Give a file's path.`);
    const passed = pathLimitPassed(confine(path, this.sandbox.directory));
    if (passed) throw new BuildloopError('invalid_input', `Cannot write ${path}. ${passed}`);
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
    const { all, isIgnored } = await this.scan([under]);
    const askedForIgnored = under !== '.' && (isIgnored(under) || isIgnored(`${under}/`));
    // As in Git, a stored file is not ignored. Keys are still kept out of searches.
    const isListed = ({ path }: FileInfo): boolean => !isIgnored(path) || (this.isStored(path) && !isEnvFile(path));
    return all.filter((file) => askedForIgnored || isListed(file)).sort(byPath);
  }

  async scan(under: string[], skip: string[] = NEVER_LISTED): Promise<FileScan> {
    const all = await this.sandbox.scan({ under, skip, maxFiles: MAX_FILES });
    return { all, isIgnored: await this.ignoreRules(under, all) };
  }

  /** The `.gitignore` files in and above `under`, as one test. */
  private async ignoreRules(under: string[], found: FileInfo[]): Promise<(path: string) => boolean> {
    const inside = found
      .filter(({ path, kind }) => kind === 'file' && (path === '.gitignore' || path.endsWith('/.gitignore')))
      .map(({ path }) => posix.dirname(path));
    const folders = [...new Set([...under.flatMap(foldersAbove), ...inside])];
    const paths = folders.map((folder) => posix.join(folder, '.gitignore'));
    const reads = await this.peek(paths, MAX_IGNORE_FILE_BYTES);
    return ignoreTest(
      folders.map((folder, index) => [folder, reads[index]?.kind === 'file' ? reads[index].bytes : undefined]),
    );
  }

  private async locate(path: string): Promise<string> {
    return (await this.locateAll([path]))[0] as string;
  }

  /** Confines paths, and finds files whose names were saved with their accents in the other Unicode form. */
  private async locateAll(paths: string[]): Promise<string[]> {
    const confined = paths.map((path) => confine(path, this.sandbox.directory));
    const accented = confined.filter((path) => formsOf(path).length > 1);
    const reads = await this.peek(accented, 0);
    const missing = new Set(accented.filter((_, index) => reads[index]?.kind === 'missing'));
    return Promise.all(confined.map((path) => (missing.has(path) ? this.respell(path) : path)));
  }

  /** Goes name by name, so that a new file joins the folder that is there and does not make its twin. */
  private async respell(path: string): Promise<string> {
    let found = '.';
    for (const name of path.split('/')) {
      const forms = formsOf(name).map((form) => posix.join(found, form));
      const reads = forms.length > 1 ? await this.peek(forms, 0) : [];
      found = forms.find((_, index) => reads[index]?.kind !== 'missing') ?? posix.join(found, name);
    }
    return found;
  }

  /** Reads files that the caller did not ask for, so one that is a symlink out of the project is no error. */
  private peek(paths: string[], maxBytes: number): Promise<FileRead[]> {
    return readDespite(['outside_project'], paths, (some) => this.sandbox.readFiles(some, { maxBytes }));
  }
}

function formsOf(name: string): string[] {
  return [...new Set([name, name.normalize('NFC'), name.normalize('NFD')])];
}
