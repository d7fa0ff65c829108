import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { BuildloopError } from '@buildloop/core';

/**
 * Copies the contents of one folder into another, never as hard links, through which one project could change another.
 * The system's `cp` is several times as fast as `fs.cp`, and a new project waits for this.
 */
export async function copyTree(from: string, to: string): Promise<void> {
  await promisify(execFile)('cp', ['-RP', `${from}/.`, to]).catch((cause: Error & { stderr?: string }) => {
    const reason = cause.stderr?.split('\n')[0]?.split(': ').at(-1) || cause.message;
    throw new BuildloopError('file_error', `Cannot copy the template for a new project: ${reason}.`, { cause });
  });
}
