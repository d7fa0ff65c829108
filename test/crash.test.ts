import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Entry, type ModelRequest, Orchestrator } from '@buildloop/core';
import { type ScriptedReply, scriptedModel } from '@buildloop/core/testing';
import { localSandbox } from '@buildloop/sandbox-local';
import { postgresStore, sqliteStore } from '@buildloop/store-sql';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bestIsolation, tempFolder } from './support/machine.js';
import { usePostgres, withPostgres } from './support/postgres.js';
import { bash, edit, realProject, sandboxRoot, write } from './support/real-project.js';
import { tether } from './support/tether.js';

const stores = { sqliteStore, postgresStore };

/** The appends and the edit would show if a step were applied twice. `pause` is where the kill lands. */
const stepsWith = (pause: string): ScriptedReply[] => [
  { calls: [write('menu.txt', 'soup\n'), bash("echo one >> tally.txt && printf '\\x00\\xff' > logo.bin")] },
  { calls: [edit('menu.txt', 'soup', 'soup, bread'), write('hours.txt', 'noon'), bash(pause)] },
  {
    calls: [
      edit('index.html', 'New app', 'The menu'),
      write('src/App.tsx', 'export default () => <h1>Soup</h1>;'),
      bash('echo two >> tally.txt && cat menu.txt > copy.txt'),
    ],
  },
  { text: 'Done.' },
];

async function crashAndResume(factory: keyof typeof stores, location: string) {
  const calm = await realProject(scriptedModel(stepsWith('true')));
  expect((await calm.prompt('A menu')).status).toBe('completed');
  const expected = await calm.builder.files.list('app');
  await calm.builder.close();

  const root = await sandboxRoot();
  const { hold, alive, env } = await tether();
  const steps = stepsWith(`echo half > partial.txt; ${hold}`);
  const settings = JSON.stringify({ factory, location, root, isolation: bestIsolation, env, steps });
  const child = fork(new URL('support/crash-engine.mjs', import.meta.url), [settings], { execArgv: [] });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(alive, { timeout: 120_000 }).toBe(1);
  child.kill('SIGKILL');
  await once(child, 'exit');
  await rm(join(root, 'projects'), { recursive: true, maxRetries: 5 });

  const nextStep = ({ messages }: ModelRequest) => steps[messages.filter(({ role }) => role === 'assistant').length];
  const model = scriptedModel([nextStep, nextStep]);
  const sandbox = localSandbox({ root, isolation: bestIsolation });
  const builder = new Orchestrator({
    models: { default: model },
    sandbox,
    store: stores[factory](location),
    leaseMs: 3_000,
  });
  onTestFinished(() => builder.close());
  await new Promise((resolve) => builder.on('run_finished', resolve));

  const history = await builder.projects.history('app');
  const all = <Type extends Entry['type']>(type: Type) =>
    history.filter((entry): entry is Extract<Entry, { type: Type }> => entry.type === type);
  model.assertDone();
  expect(all('run_finished')).toMatchObject([{ status: 'completed' }]);
  expect(all('run_resumed')).toMatchObject([{ crashed: true }]);
  const ids = (entries: { callId: string }[]) => entries.map(({ callId }) => callId).sort();
  expect(ids(all('tool_result'))).toEqual(ids(all('tool_call')));
  expect(all('tool_result').filter(({ isError }) => isError)).toMatchObject([
    { name: 'bash', output: expect.stringContaining('Interrupted') },
  ]);
  expect(await builder.files.list('app')).toEqual(expected);

  const url = all('preview_url').at(-1)?.url;
  expect(await (await fetch(`${url}/`)).text()).toContain('The menu');
  expect(await (await fetch(`${url}/copy.txt`)).text()).toBe('soup, bread\n');
}

describe('after kill -9 in mid-build and the loss of the sandbox, the next engine', { timeout: 300_000 }, () => {
  const postgres = usePostgres();

  it('resumes to the same files on SQLite', async () => {
    await crashAndResume('sqliteStore', join(await tempFolder(), 'store.db'));
  });

  it.runIf(withPostgres)('resumes to the same files on PostgreSQL', async () => {
    await crashAndResume('postgresStore', await postgres.newDatabase());
  });
});
