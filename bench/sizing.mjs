// What whole builds cost a machine: ten at once, each writing the sample app to a local sandbox and having it checked in
// Chromium. It reads /proc, so it needs Linux, and counts the whole machine's CPU, so nothing else may run.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { browserCheck } from '../packages/browser-check/dist/index.js';
import { Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { localSandbox } from '../packages/sandbox-local/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { printTable, whole } from './report.mjs';
import { sampleStep } from './sample-app.mjs';
import { processesIn } from './soak/leftovers.mjs';

const AT_ONCE = 10;
const TICKS_PER_SECOND = 100;

function machineCpuSeconds() {
  const [user, nice, system] = readFileSync('/proc/stat', 'utf8').match(/\d+/g).map(Number);
  return (user + nice + system) / TICKS_PER_SECOND;
}

/** Memory that processes share is divided among them. */
const memoryMb = (pid) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;
const sum = (values) => values.reduce((total, value) => total + value, 0);

const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const [sandboxes, database] = [join(root, 'sandboxes'), join(root, 'projects.db')];
const builder = new Orchestrator({
  models: { default: scriptedModel(Array(100).fill(sampleStep), { chunkSize: 10_000 }) },
  sandbox: localSandbox({ root: sandboxes }),
  store: sqliteStore(database),
  browser: browserCheck(),
});

async function build(projectId) {
  const { verdict } = await (await builder.send({ projectId, prompt: 'Build it' })).result;
  assert.equal(verdict?.status, 'working', JSON.stringify(verdict));
}

async function buildAll() {
  const [cpu, started] = [machineCpuSeconds(), performance.now()];
  await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => build(`app-${index}`)));
  return [(machineCpuSeconds() - cpu) / AT_ONCE, (performance.now() - started) / 1000].map((each) => each.toFixed(1));
}

try {
  // This prepares the template and starts Chromium.
  await build('first');
  const rows = [
    ['New projects', ...(await buildAll())],
    ['A follow-up in each', ...(await buildAll())],
  ];
  printTable(`${AT_ONCE} builds at once`, [['', 'CPU seconds for each', 'Seconds for all'], ...rows]);
  const previewMb = sum(processesIn(sandboxes).map(memoryMb)) / (AT_ONCE + 1);
  await builder.close();
  printTable('For each project', [
    ["Its preview's memory, MB", 'In the store after two builds, kB'],
    [whole(previewMb), whole((await stat(database)).size / 1000 / (AT_ONCE + 1))],
  ]);
} finally {
  await builder.close();
  await rm(root, { recursive: true, force: true });
}
