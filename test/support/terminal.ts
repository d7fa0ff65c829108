import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { sandboxRoot } from './real-project.js';

const MAIN = fileURLToPath(new URL('../../examples/terminal/dist/main.js', import.meta.url));

/** Starts the built example as `npm start` does, with none of this machine's API keys. */
export async function startExample(
  args: string[],
  { input = '', endInput = true, env = {}, program = MAIN, after = { root: '' } } = {},
) {
  const root = after.root || (await sandboxRoot());
  const withoutKeys = Object.entries(process.env).filter(([name]) => !name.endsWith('API_KEY'));
  const child = spawn(process.execPath, [program, '--root', root, ...args], {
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
