// Compares the CPU of a whole build of the sample app, in a new project, with that of its parts run bare. It needs Linux.
// The parts are Vite's own command, `tsc`, `vite build`, and a Chromium with the same switches, in which Playwright alone
// repeats the page loads, clicks and typing of the checks. All else counts against the build: the sandbox, the engine, and
// all looking for faults, such as the audit of accessibility.
// `--against <folder>` adds the same build as another built checkout makes it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { installBare, startVite } from './bare-vite.mjs';
import { launch, record, replay } from './build/bare-browser.mjs';
import { cpuOf, isolateProcesses } from './build/cpu.mjs';
import { median, printTable, printTimes, whole } from './report.mjs';
import { sampleStep } from './sample-app.mjs';

isolateProcesses();

const HERE = fileURLToPath(new URL('..', import.meta.url));
const options = { against: { type: 'string' }, rounds: { type: 'string', default: '5' } };
const { against, rounds } = parseArgs({ options }).values;
const folder = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const toClose = [];

async function engineOf(checkout, name) {
  const load = (path) => import(pathToFileURL(resolve(checkout, 'packages', path)));
  const { memoryStore, Orchestrator } = await load('core/dist/index.js');
  const { scriptedModel } = await load('core/dist/testing.js');
  const { localSandbox } = await load('sandbox-local/dist/index.js');
  const { browserCheck } = await load('browser-check/dist/index.js');
  const [root, store] = [join(folder, name), memoryStore()];
  const builder = new Orchestrator({
    models: { default: scriptedModel(Array(1_000).fill(sampleStep), { chunkSize: 10_000 }) },
    sandbox: localSandbox({ root }),
    store,
    browser: browserCheck({ idleTimeoutMs: 600_000 }),
  });
  toClose.push(builder);
  async function build() {
    const { verdict } = await (await builder.send({ projectId: 'sample', prompt: 'Build it' })).result;
    // A check that was cut short would make the build look cheap.
    assert.deepEqual([verdict?.status, verdict?.warnings], ['working', []]);
  }
  return {
    builder,
    build,
    root,
    appFolder: async () => join(root, 'projects', (await store.getProject('sample')).sandboxId, 'app'),
    measure: () => cpuOf(build).finally(() => builder.projects.delete('sample')),
  };
}

/** Each part runs once, with every cache warm. Chromium is already running, as the engine's is. */
async function bareParts() {
  const { builder, build, root, appFolder } = await engineOf(HERE, 'here');
  const recording = await record(build);
  const app = join(folder, 'bare');
  const run = (program, ...args) => promisify(execFile)(program, args, { cwd: app });
  await installBare(root, app, await appFolder());
  await builder.close();
  const browser = await launch(recording);
  toClose.push(browser);

  const actions = recording.contexts.flatMap(({ tabs }) => tabs.flat().map(({ action }) => action));
  const count = (...kinds) => actions.filter((action) => kinds.includes(action)).length;
  console.log(
    `\nThe checks load ${count('goto', 'reload')} pages, click ${count('click')} times and fill ${count('fill')} fields.`,
  );

  return async () => {
    let vite;
    const served = await cpuOf(async () => {
      vite = await startVite(app);
      await replay(browser, recording, vite.url);
    }).finally(() => vite?.stop());
    const types = await cpuOf(() => run('node_modules/.bin/tsc'));
    const built = await cpuOf(() => run('node_modules/.bin/vite', 'build', '--outDir', 'node_modules/.dist'));
    return { ...served, commands: types.all + built.all, all: served.all + types.all + built.all, types, built };
  };
}

try {
  const cases = Object.entries({
    'its parts, bare': await bareParts(),
    'a whole build': (await engineOf(HERE, 'here')).measure,
    ...(against && { 'the other checkout': (await engineOf(against, 'other')).measure }),
  }).map(([name, measure]) => ({ name, measure, costs: [] }));
  // This round starts the browsers and fills the caches, and is not counted.
  for (const { measure } of cases) await measure();
  for (let round = 0; round < rounds; round++) for (const { measure, costs } of cases) costs.push(await measure());

  const totals = Object.fromEntries(cases.map(({ name, costs }) => [name, costs.map(({ all }) => all)]));
  printTimes("A build's CPU", totals, cases[0].name);
  const kinds = ['dev server', 'commands', 'Chromium', 'this process'];
  const typical = (costs, pick) => whole(median(costs.map(pick)));
  printTable('By process, in ms', [
    ['', 'Vite', 'Commands', 'Chromium', 'Playwright and the engine'],
    ...cases.map(({ name, costs }) => [name, ...kinds.map((kind) => typical(costs, (cost) => cost[kind]))]),
  ]);
  const [types, built] = ['types', 'built'].map((part) => typical(cases[0].costs, (cost) => cost[part].all));
  console.log(`\nThe bare commands are tsc, ${types} ms, and the production build, ${built} ms.`);
} finally {
  await Promise.all(toClose.map((each) => each.close()));
  await rm(folder, { recursive: true, force: true });
}
