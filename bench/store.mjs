// What the store costs on SQLite: the bytes that a command reads as a project ages, and how long a burst of prompts
// holds the event loop. The model is a script, and the sandbox is in memory.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../packages/core/dist/client.js';
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../packages/core/dist/testing.js';
import { createHandler } from '../packages/server/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { source } from './loop/workloads.mjs';
import { cpuMs, median, printTable, range, ratio, whole } from './report.mjs';

const AGES = [30, 300];
/** A prompt's cost rises and falls with the history, which is compacted about this often. */
const PROMPTS_MEASURED = 30;
const BURST = { sends: 200, rounds: 5 };
const projectId = 'aged';

/** A run rewrites two of twenty files, of 8 kB each, and then says so. */
function builderOn(store) {
  let writes = 0;
  const write = () => ({
    name: 'write_file',
    input: { path: `src/part${writes++ % 20}.tsx`, content: source(8_192, `${writes}`) },
  });
  const step = ({ messages, tools }) => {
    if (tools.length === 0) return { text: 'The parts were rewritten.' };
    const last = messages.at(-1).content;
    if (last.some(({ isError }) => isError)) return { calls: [write(), write()] };
    return last.some((part) => 'output' in part) ? { text: 'Done.' } : { calls: [write(), write()] };
  };
  const model = scriptedModel(Array(9_999).fill(step), { chunkSize: 2_000, strict: false });
  return new Orchestrator({ models: { default: model }, sandbox: memorySandbox(), store });
}

async function withStore(work) {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
  const store = sqliteStore(join(folder, 'projects.db'));
  const meter = { bytes: 0 };
  const metered =
    (name, sizeOf) =>
    async (...given) => {
      const result = await store[name](...given);
      meter.bytes += sizeOf(result);
      return result;
    };
  const builder = builderOn({
    ...store,
    read: metered('read', (entries) => JSON.stringify(entries).length),
    getSnapshot: metered('getSnapshot', (snapshot) => snapshot?.bytes.length ?? 0),
  });
  try {
    return await work(builder, meter);
  } finally {
    await builder.close();
    await rm(folder, { recursive: true });
  }
}

async function prompt(builder, id = projectId) {
  const { status, changedFiles } = await (await builder.send({ projectId: id, prompt: 'Rewrite two parts.' })).result;
  assert.deepEqual([status, changedFiles.length], ['completed', 2]);
}

async function firstView(builder) {
  const { seq } = await builder.projects.get(projectId);
  const handler = createHandler(builder, { authorize: () => ({ id: 'bench' }) });
  const watcher = createClient({ url: 'http://app.invalid/vibe', fetch: handler.fetch }).watch(projectId);
  await new Promise((resolve) => {
    const stop = watcher.subscribe(() => watcher.getSnapshot().seq >= seq && resolve(stop()));
  });
  await handler.close();
}

async function costsByAge(builder, meter) {
  const commands = {
    'A prompt': () => prompt(builder),
    '`files.read`': () => builder.files.read(projectId, 'src/part0.tsx'),
    '`files.write`': () => builder.files.write(projectId, 'notes.txt', `${Math.random()}`),
    "A client's first view": () => firstView(builder),
  };
  const costs = Object.fromEntries(Object.keys(commands).map((name) => [name, AGES.map(() => ({ kB: 0, ms: 0 }))]));
  let runs = 0;
  for (const [index, age] of AGES.entries()) {
    for (; runs < age; runs++) await prompt(builder);
    // Each view's first reader stores its snapshot.
    for (const command of Object.values(commands).slice(1)) await command();
    for (; runs < age + PROMPTS_MEASURED; runs++) {
      for (const [name, command] of Object.entries(commands)) {
        const [bytes, cpu] = [meter.bytes, cpuMs()];
        await command();
        costs[name][index].kB += (meter.bytes - bytes) / 1_000 / PROMPTS_MEASURED;
        costs[name][index].ms += (cpuMs() - cpu) / PROMPTS_MEASURED;
      }
    }
  }
  return Object.entries(costs).map(([name, [young, old]]) => [
    name,
    ...[`${whole(young.kB)} to ${whole(old.kB)}`, ratio(old.kB, young.kB)],
    ...[`${young.ms.toFixed(1)} to ${old.ms.toFixed(1)}`, ratio(old.ms, young.ms)],
  ]);
}

async function burst(builder) {
  await prompt(builder, 'first');
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  // The monitor measures from its first tick to its last.
  await sleep(10);
  const started = performance.now();
  await Promise.all(Array.from({ length: BURST.sends }, (_, index) => prompt(builder, `burst-${index}`)));
  const allMs = performance.now() - started;
  await sleep(10);
  delay.disable();
  return { heldMs: delay.max / 1e6, allMs };
}

const bursts = [];
for (let round = 0; round < BURST.rounds; round++) bursts.push(await withStore(burst));
const [held, all] = ['heldMs', 'allMs'].map((field) => bursts.map((each) => each[field]));
printTable(`${BURST.sends} sends at once on SQLite: ${BURST.rounds} rounds`, [
  ['Longest hold of the event loop, ms', "Each round's longest", 'All runs done, ms'],
  [whole(Math.max(...held)), range(held), whole(median(all))],
]);
printTable(`From ${AGES.join(' runs to ')}: means of the next ${PROMPTS_MEASURED}`, [
  ['', 'Read from the store, kB', 'Ratio', 'CPU, ms', 'Ratio'],
  ...(await withStore(costsByAge)),
]);
