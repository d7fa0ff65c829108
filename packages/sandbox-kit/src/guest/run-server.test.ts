import { randomUUID } from 'node:crypto';
import { expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { endProcesses } from '../processes/end-processes.js';
import { runServer } from './run-server.js';

/** As on a busy machine, a search for leftover processes looks again only long after the last has gone. */
vi.mock('node:timers/promises', async (original) => {
  const timers = await original<typeof import('node:timers/promises')>();
  return { ...timers, setTimeout: () => timers.setTimeout(400) };
});

it.runIf(process.platform === 'linux')('spares the server that replaces one that it has ended', async () => {
  const sandbox = { id: randomUUID(), directory: await tempFolder() };
  onTestFinished(() => endProcesses({ marker: `${sandbox.id}/`, groups: [] }));
  const serve = (command: string) => {
    let receive = () => {};
    const ready = new Promise<void>((resolve) => (receive = resolve));
    const marker = `${sandbox.id}/server/${randomUUID()}/`;
    const env = { PATH: process.env.PATH ?? '' };
    const ending = runServer({ call: 'spawn', command, env, marker, server: { adopt: true } }, sandbox, (notice) => {
      if ('output' in notice) receive();
    });
    return { ready, ending };
  };

  const first = serve('echo up; exec sleep 60');
  await first.ready;
  const second = serve('sleep 1; exit 7');

  expect(await first.ending).toEqual({ takenOver: true });
  expect(await second.ending).toMatchObject({ code: 7 });
});
