import { posix } from 'node:path';
import { BuildloopError } from '../protocol/errors.js';

const MAX_PATH_CHARS = 1_024;
/** No file system takes a longer name. */
const MAX_NAME_BYTES = 255;
/** Far deeper than any real project, and short of the depth at which a sandbox can no longer list its files. */
const MAX_FOLDER_DEPTH = 64;

/** Why a new file at this normalised path could not be restored to every sandbox. */
export function pathLimitPassed(path: string): string | undefined {
  const names = path.split('/');
  if (names.length - 1 > MAX_FOLDER_DEPTH) return `It is more than ${MAX_FOLDER_DEPTH} folders deep.`;
  const isLong = names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
  return isLong ? `A name in it is over ${MAX_NAME_BYTES} bytes.` : undefined;
}

/** Normalises a path. An absolute one passes only if it is inside `directory`, as those in command output are. */
export function confine(path: string, directory?: string): string {
  if (path.length > MAX_PATH_CHARS || path.includes('\0')) {
    throw new BuildloopError('invalid_input', `A path must be at most ${MAX_PATH_CHARS} characters, with no NUL.`);
  }
  const relative = directory && posix.isAbsolute(path) ? posix.relative(directory, path) : path;
  const normal = posix.normalize(relative).replace(/\/$/, '');
  if (normal === '..' || normal.startsWith('../') || posix.isAbsolute(relative)) {
    const advice = 'Give a path relative to the project root, such as src/App.tsx.';
    throw new BuildloopError('outside_project', `${path} is outside the project. ${advice}`);
  }
  return normal;
}

/** The folders that hold a path, nearest first, ending with `.`. */
export function foldersAbove(path: string): string[] {
  const folders = [posix.dirname(path)];
  while (folders.at(-1) !== '.') folders.push(posix.dirname(folders.at(-1) as string));
  return folders;
}
