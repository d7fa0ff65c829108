// Times the finish check of the sample app, with a browser and without, against the type checker alone.
// `--against <folder>` adds the same check as another built checkout makes it.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { installBare } from './bare-vite.mjs';
import { printTimes } from './report.mjs';
import { sampleStep } from './sample-app.mjs';

const ROUNDS = 11;
const HERE = fileURLToPath(new URL('..', import.meta.url));
const { against } = parseArgs({ options: { against: { type: 'string' } } }).values;

const folder = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const builders = [];
const appFolder = join(folder, 'bare');

/** Gives a function that has the sample written anew, and gives the time from the model's last word to the verdict. */
async function finishCheck(checkout, { withBrowser }) {
  const load = (path) => import(pathToFileURL(resolve(checkout, 'packages', path)));
  const { memoryStore, Orchestrator } = await load('core/dist/index.js');
  const { scriptedModel } = await load('core/dist/testing.js');
  const { checkBubblewrap, localSandbox } = await load('sandbox-local/dist/index.js');
  const { browserCheck } = await load('browser-check/dist/index.js');
  const isolation = await checkBubblewrap().then(
    () => 'bubblewrap',
    () => 'none',
  );
  const [root, store] = [join(folder, `${builders.length}`), memoryStore()];
  const builder = new Orchestrator({
    models: { default: scriptedModel(Array(1_000).fill(sampleStep), { contextWindow: 10_000_000, chunkSize: 10_000 }) },
    sandbox: localSandbox({ root, isolation }),
    store,
    ...(withBrowser && { browser: browserCheck({ idleTimeoutMs: 600_000 }) }),
  });
  builders.push(builder);

  return async () => {
    const run = await builder.send({ projectId: 'sample', prompt: 'Build it' });
    let [started, elapsed] = [];
    for await (const { type, phase } of run) {
      if (phase === 'checking') started ??= performance.now();
      if (type === 'verdict') elapsed = performance.now() - started;
    }
    const { verdict } = await run.result;
    const [status, warnings] = withBrowser ? ['working', 0] : ['unverified', 1];
    if (verdict?.status !== status || verdict.warnings.length > warnings) throw new Error(JSON.stringify(verdict));
    const own = join(root, 'projects', (await store.getProject('sample')).sandboxId, 'app');
    if (!existsSync(appFolder)) await installBare(root, appFolder, own);
    return elapsed;
  };
}

async function typeCheck() {
  const start = performance.now();
  await promisify(execFile)('node_modules/.bin/tsc', { cwd: appFolder });
  return performance.now() - start;
}

try {
  const contenders = {
    'checks, with a browser': await finishCheck(HERE, { withBrowser: true }),
    'checks, with none': await finishCheck(HERE, { withBrowser: false }),
    'tsc alone': typeCheck,
    ...(against && { 'the other checkout, with a browser': await finishCheck(against, { withBrowser: true }) }),
  };
  const cases = Object.entries(contenders).map(([name, measure]) => ({ name, measure, times: [] }));
  // This round creates the sandboxes, and is not counted.
  for (const { measure } of cases) await measure();
  for (let round = 0; round < ROUNDS; round++) for (const { measure, times } of cases) times.push(await measure());

  printTimes('The finish check', Object.fromEntries(cases.map(({ name, times }) => [name, times])), cases.at(-1).name);
} finally {
  await Promise.all(builders.map((builder) => builder.close()));
  await rm(folder, { recursive: true, force: true });
}
