import { lstatSync, type Stats } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { BuildloopError } from '@buildloop/core';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

/** For `catch`: gives nothing where the path, or a folder on the way to it, does not exist. */
export function unlessMissing(error: unknown): undefined {
  if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
  throw error;
}

/** Synchronous, since a trip to a file thread costs several times the call, and so does an error. */
export function lstatIfThere(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    return unlessMissing(error);
  }
}

/** Node's own message holds the host's paths, which neither the model nor a client should see. */
export function asFileError(action: string, error: unknown): unknown {
  const [code, description] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!code) return error;
  const reason = { ENOTDIR: 'a file stands where a folder is needed', EISDIR: 'it is a folder' }[code] ?? description;
  return new BuildloopError('file_error', `Cannot ${action}: ${reason}.`, { cause: error });
}
