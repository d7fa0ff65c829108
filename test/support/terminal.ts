import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { tempFolder } from './machine.js';
import { sandboxRoot } from './real-project.js';

const MAIN = fileURLToPath(new URL('../../scripts/start.mjs', import.meta.url));

/** Starts a built example with the script behind `npm start`, with none of this machine's API keys. */
export async function startExample(
  args: string[],
  { input = '', endInput = true, env = {}, program = MAIN, after = { root: '' }, cwd = undefined } = {},
) {
  const root = after.root || (await sandboxRoot());
  const withoutKeys = Object.entries(process.env).filter(([name]) => !name.endsWith('API_KEY'));
  const child = spawn(process.execPath, [program, '--root', root, ...args], {
    cwd,
    env: { ...Object.fromEntries(withoutKeys), ...env },
  });
  child.stdin[endInput ? 'end' : 'write'](input);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const exitCode = once(child, 'close').then(([code]) => code);
  const quit = (signal: NodeJS.Signals = 'SIGINT') => {
    child.kill(signal);
    return exitCode;
  };
  onTestFinished(async () => void (await quit()));
  return { root, exitCode, quit, output: () => output, url: () => /running at (\S+)/.exec(output)?.[1] ?? '' };
}

/** A PATH on which a stand-in for bubblewrap fails. */
export async function withoutBubblewrap() {
  const folder = await tempFolder();
  await writeFile(join(folder, 'bwrap'), '#!/bin/sh\nexit 1', { mode: 0o755 });
  return { PATH: `${folder}${delimiter}${process.env.PATH}` };
}
