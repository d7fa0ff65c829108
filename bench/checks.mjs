// Times the finish check of the sample app, without a browser, against the type checker alone.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { memoryStore, Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { checkBubblewrap, localSandbox } from '../packages/sandbox-local/dist/index.js';
import { printTimes } from './report.mjs';
import { sampleStep } from './sample-app.mjs';

const ROUNDS = 21;

const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const isolation = await checkBubblewrap().then(
  () => 'bubblewrap',
  () => 'none',
);
const store = memoryStore();
const builder = new Orchestrator({
  models: { default: scriptedModel(Array(1_000).fill(sampleStep), { contextWindow: 10_000_000, chunkSize: 10_000 }) },
  sandbox: localSandbox({ root, isolation }),
  store,
});
let started;
let elapsed;
builder.on('status', ({ phase }) => {
  if (phase === 'checking') started ??= performance.now();
});
builder.on('verdict', () => {
  elapsed = performance.now() - started;
});

const CONTENDERS = {
  async 'checks, to the verdict'() {
    started = undefined;
    const { verdict } = await (await builder.send({ projectId: 'sample', prompt: 'Build it' })).result;
    if (verdict?.status !== 'unverified' || verdict.warnings.length > 0) throw new Error(JSON.stringify(verdict));
    return elapsed;
  },
  async 'tsc alone'() {
    const cwd = join(root, 'projects', (await store.getProject('sample')).sandboxId, 'app');
    const start = performance.now();
    await promisify(execFile)('node_modules/.bin/tsc', { cwd });
    return performance.now() - start;
  },
};

try {
  const cases = Object.entries(CONTENDERS).map(([name, measure]) => ({ name, measure, times: [] }));
  // This round creates the sandbox, and is not counted.
  for (const { measure } of cases) await measure();
  for (let round = 0; round < ROUNDS; round++) for (const { measure, times } of cases) times.push(await measure());

  const times = Object.fromEntries(cases.map(({ name, times }) => [name, times]));
  printTimes(`The finish check, with isolation: ${isolation}`, times, cases.at(-1).name);
} finally {
  await builder.close();
  await rm(root, { recursive: true, force: true });
}
