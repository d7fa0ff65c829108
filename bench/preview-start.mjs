// Compares the time from `send` to `preview_url`, for a new project, with a bare Vite start to its first 200.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore, Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { checkBubblewrap, localSandbox } from '../packages/sandbox-local/dist/index.js';
import { printTimes } from './report.mjs';

const ROUNDS = 11;
const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));

const spares = async () => (await readdir(join(root, 'spares')).catch(() => [])).filter((name) => name[0] !== '.');

/** With `leaveSpare`, it stays open until the sandbox has made its next spare copy, as it does in any real run. */
async function sendToPreview(isolation, { leaveSpare, warm, store }) {
  const builder = new Orchestrator({
    models: { default: scriptedModel([{ text: 'Done.' }]) },
    sandbox: localSandbox({ root, isolation }),
    store,
    warmPool: { web: warm ? 1 : 0 },
  });
  try {
    // The next spare copy is made well after the pool's server is up.
    if (warm) await sleep(2_000);
    while (warm && (await spares()).length === 0) await sleep(50);
    const started = performance.now();
    const run = await builder.send({ projectId: 'bench', prompt: 'Start' });
    for await (const event of run) {
      if (event.type !== 'preview_url') continue;
      const elapsed = performance.now() - started;
      if (!(await fetch(event.url)).ok) throw new Error(`${event.url} does not serve the app.`);
      while (leaveSpare && (await spares()).length === 0) await sleep(50);
      return elapsed;
    }
    throw new Error(`No preview: ${JSON.stringify(await run.result)}`);
  } finally {
    await builder.close();
  }
}

/** Vite's own command, in a project that is already installed, with no copy, npm or sandbox in the way. */
async function bareVite(folder) {
  await rm(join(folder, 'node_modules/.vite'), { recursive: true, force: true });
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');

  const started = performance.now();
  const vite = spawn(process.execPath, ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1', '--port', port], {
    cwd: folder,
    env: { PATH: process.env.PATH },
  });
  const exited = once(vite, 'exit');
  while (!(await fetch(`http://127.0.0.1:${port}`).catch(() => {}))?.ok) {
    if (vite.exitCode !== null) throw new Error('Vite did not start.');
    await sleep(10);
  }
  const elapsed = performance.now() - started;
  vite.kill('SIGKILL');
  await exited;
  return elapsed;
}

try {
  // This prepares the template, and leaves a project for the baseline.
  await sendToPreview('none', { leaveSpare: true, store: memoryStore() });
  const [project] = await readdir(join(root, 'projects'));
  const contenders = [{ name: 'bare Vite', measure: () => bareVite(join(root, 'projects', project, 'app')) }];
  const isolated = await checkBubblewrap().then(
    () => ['bubblewrap'],
    (error) => console.error(error.message) ?? [],
  );
  for (const isolation of [...isolated, 'none']) {
    // The first uses up the spare copy, so the second is like a project that is created in a burst.
    contenders.push(
      { name: isolation, measure: () => sendToPreview(isolation, {}) },
      { name: `${isolation}, no spare copy`, measure: () => sendToPreview(isolation, { leaveSpare: true }) },
      { name: `${isolation}, warm pool`, measure: () => sendToPreview(isolation, { warm: true }) },
    );
  }

  const times = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { measure }] of contenders.entries()) times[index].push(await measure());
  }

  const byName = Object.fromEntries(contenders.map(({ name }, index) => [name, times[index]]));
  printTimes('From send to preview_url', byName, 'bare Vite');
} finally {
  await rm(root, { recursive: true, force: true });
}
