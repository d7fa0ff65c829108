import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tempFolder } from '../../../test/support/machine.js';
import { executablePath } from './fixtures.js';

/** A Chromium that records its launches, so that a test knows which processes are its own. */
export async function watchedChromium() {
  const path = join(await tempFolder(), 'chromium');
  await writeFile(path, `#!/bin/sh\necho $$ >> "$0.pids"\nexec "${executablePath}" "$@"\n`, { mode: 0o755 });
  const launches = () =>
    existsSync(`${path}.pids`) ? readFileSync(`${path}.pids`, 'utf8').trim().split('\n').map(Number) : [];
  /** Each launch leads a process group. */
  const processes = () =>
    execFileSync('ps', ['-Awwo', 'pgid=,stat=,args='], { encoding: 'utf8', maxBuffer: 1e8 })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([group, state]) => launches().includes(Number(group)) && !state?.startsWith('Z'))
      .map((words) => ({ isRenderer: words.includes('--type=renderer') }));
  return { executablePath: path, launches, processes };
}
