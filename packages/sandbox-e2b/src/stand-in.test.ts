import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Sandbox, SandboxNotRunningError, TimeoutError } from 'e2b';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { preview, serve, TEMPLATE } from '../test/fixtures.js';
import { useStandIn, withStandIn } from '../test/use-stand-in.js';
import { e2bSandbox } from './index.js';

// The adapter's tests mean something only if the stand-in is as unforgiving as E2B.
describe.runIf(withStandIn)('the stand-in', () => {
  const standIn = useStandIn();
  const create = (options = {}) => Sandbox.create({ ...standIn.options, ...options });

  it('kills a background command after a minute, and not its children', async () => {
    const { commands } = await create();
    let output = '';
    const onStdout = (text: string) => {
      output += text;
    };
    const handle = await commands.run('sleep 300 & echo " child $!."; wait', { background: true, onStdout });
    await expect.poll(() => output).toMatch(/^Welcome.* child \d+\./s);
    await standIn.skip(60_000);

    await expect(handle.wait()).rejects.toThrow(TimeoutError);
    await expect(commands.run(`kill -0 ${handle.pid}`)).rejects.toThrow('exit status 1');
    await commands.run(`kill -0 ${/child (\d+)/.exec(output)?.[1]}`);
  });

  it('ends a command only when its pipes close, and refuses a variable of 128 KiB', async () => {
    const { commands } = await create();
    expect((await commands.run('(sleep 0.2; echo late) &')).stdout).toContain('late');
    await expect(commands.run('true', { envs: { LONG: 'x'.repeat(131_072) } })).rejects.toThrow('E2BIG');
  });

  it('kills at the timeout unless told to pause, and answers alike for both', async () => {
    const sandboxes = [await create(), await create({ lifecycle: { onTimeout: 'pause' } })];
    await standIn.skip(300_000);

    expect(sandboxes.map(({ sandboxId }) => standIn.machineOf(sandboxId).state)).toEqual(['gone', 'paused']);
    for (const { commands } of sandboxes) await expect(commands.run('true')).rejects.toThrow(SandboxNotRunningError);
  });

  it('gets, and refuses, a call that names no address', async () => {
    await expect(Sandbox.create({ apiKey: standIn.options.apiKey })).rejects.toThrow(/stand-in.*without-options/);
  });

  it('runs as a program, whose variables are all that e2bSandbox() needs', async () => {
    const program = spawn(process.execPath, [fileURLToPath(new URL('../test/stand-in/main.mjs', import.meta.url))]);
    const ended = once(program, 'close');
    const printed = [...String(await once(program.stdout, 'data')).matchAll(/^export (\w+)='(.*)'$/gm)];
    const before = { ...process.env };
    for (const [, name, value] of printed) vi.stubEnv(name, value);
    const provider = e2bSandbox();
    onTestFinished(async () => {
      await provider.close();
      for (const [, name] of printed) vi.stubEnv(name, before[name]);
      program.kill();
      await ended;
    });

    const sandbox = await provider.create({ projectId: 'app', template: TEMPLATE, onProgress() {} });
    await serve(sandbox, 'first');
    await expect.poll(() => preview(sandbox)).toMatch(/^first/);
  });
});
