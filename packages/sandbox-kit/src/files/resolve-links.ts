import { readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { BuildloopError } from '@buildloop/core';
import { hasCode, lstatIfThere, unlessMissing } from './system-errors.js';

/** As many as Linux follows. */
const MAX_LINKS = 40;

/**
 * The names from the project's root down to where `path` leads. `realpath` cannot do this: the file need not exist,
 * and an absolute link means what it does to the project's commands, which see the project at `directory`.
 */
export function resolveLinks(path: string, project: { app: string; directory: string }): string[] {
  const names: string[] = [];
  const ahead = path.split('/');
  let links = 0;

  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (names.pop() !== undefined) continue;
      throw new BuildloopError('outside_project', `${path} leads outside the project.`);
    }
    const target = targetOf(join(project.app, ...names, name));
    if (target === undefined) {
      names.push(name);
      continue;
    }
    if (++links > MAX_LINKS) throw new BuildloopError('file_error', `${path} leads through a loop of symlinks.`);
    if (posix.isAbsolute(target)) names.length = 0;
    ahead.unshift(...(posix.isAbsolute(target) ? posix.relative(project.directory, target) : target).split('/'));
  }
  return names;
}

function targetOf(path: string): string | undefined {
  try {
    return lstatIfThere(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch (error) {
    // It has gone, or is no longer a link.
    return hasCode(error, 'EINVAL') ? undefined : unlessMissing(error);
  }
}
