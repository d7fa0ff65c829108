import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BuildloopError } from '@buildloop/core';

/** Asks for reflinks: files that share their blocks until one is written, as on APFS, Btrfs and XFS. */
const CLONE = process.platform === 'darwin' ? '-c' : '--reflink=auto';

/**
 * Copies the contents of one folder into another, never as hard links, through which one project could change another.
 * The system's `cp` is several times as fast as `fs.cp`, and a new project waits for this.
 */
export async function copyTree(from: string, to: string, { except }: { except?: string } = {}): Promise<void> {
  const sources = except
    ? (await readdir(from)).flatMap((name) => (name === except ? [] : join(from, name)))
    : [`${from}/.`];
  if (sources.length === 0) return;
  const copy = (...flags: string[]): Promise<unknown> => promisify(execFile)('cp', [...flags, ...sources, to]);
  // Not every `cp` has that flag, or does without where the disk has no reflinks.
  await copy('-RP', CLONE)
    .catch(() => copy('-RPf'))
    .catch((cause: Error & { stderr?: string }) => {
      const reason = cause.stderr?.split('\n')[0]?.split(': ').at(-1) || cause.message;
      throw new BuildloopError('file_error', `Cannot copy the template for a new project: ${reason}.`, { cause });
    });
}
