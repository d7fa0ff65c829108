// Steps a second through PostgreSQL and Redis, as workers are added, and which process the CPU goes to. This process is
// the API node: it sends the prompts and reads their events. It reads /proc, so it needs Linux.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nodeOn, STEPS_PER_RUN } from './cluster/node.mjs';
import { MISSING, startPostgres, startRedis } from './cluster/services.mjs';
import { cpuMs, printTable, ratio, whole } from './report.mjs';

const WORKERS = [1, 2, 4];
const RUNS_PER_WORKER = 16;
const RUNS = { toWarmEachWorker: 40, measured: 300 };
const MS_PER_TICK = 10;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** With its children, living and ended. PostgreSQL has one for each connection. */
function cpuMsOf(pid) {
  const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return sum(ticks.map(Number)) * MS_PER_TICK + sum(children.map(cpuMsOf));
}

async function runAll(api, count, atOnce) {
  let left = count;
  async function oneByOne() {
    while (left-- > 0) {
      const run = await api.send({ projectId: crypto.randomUUID(), prompt: 'Build it.' });
      let steps = 0;
      for await (const { type } of run) if (type === 'step_finished') steps++;
      assert.deepEqual([(await run.result).status, steps], ['completed', STEPS_PER_RUN]);
    }
  }
  await Promise.all(Array.from({ length: atOnce }, oneByOne));
}

async function measure(count, postgres, redis) {
  const api = nodeOn(postgres.url, redis.url, 0);
  const program = new URL('cluster/node.mjs', import.meta.url);
  const workers = Array.from({ length: count }, () => fork(program, [postgres.url, redis.url, RUNS_PER_WORKER]));
  const cpu = () => [sum(workers.map(({ pid }) => cpuMsOf(pid))), cpuMs(), cpuMsOf(postgres.pid), cpuMsOf(redis.pid)];
  try {
    await runAll(api, RUNS.toWarmEachWorker * count, RUNS_PER_WORKER * count);
    const [before, started] = [cpu(), performance.now()];
    await runAll(api, RUNS.measured, RUNS_PER_WORKER * count);
    const [ms, spent] = [performance.now() - started, cpu().map((after, index) => after - before[index])];
    const steps = RUNS.measured * STEPS_PER_RUN;
    return { count, rate: (steps / ms) * 1_000, cores: sum(spent) / ms, perStep: spent.map((each) => each / steps) };
  } finally {
    for (const worker of workers) worker.disconnect();
    await Promise.all([api.close(), ...workers.map((worker) => once(worker, 'exit'))]);
  }
}

if (MISSING.length > 0) {
  console.log(`\nThe cluster is not measured, since this machine lacks ${MISSING.join(', ')}.`);
  process.exit();
}

const folder = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const services = [];
const rows = [];
try {
  services.push(await startPostgres(folder));
  services.push(await startRedis(folder));
  for (const count of WORKERS) rows.push(await measure(count, ...services));
} finally {
  await Promise.all(services.map(({ stop }) => stop()));
  await rm(folder, { recursive: true });
}
printTable(`PostgreSQL and Redis: ${RUNS.measured} runs of ${STEPS_PER_RUN} steps, with CPU in ms for each step`, [
  ['Workers', 'Steps a second', 'Ratio', 'Cores busy', 'Workers', 'API node', 'PostgreSQL', 'Redis'],
  ...rows.map(({ count, rate, cores, perStep }) => [
    ...[count, whole(rate), ratio(rate, rows[0].rate)],
    ...[cores, ...perStep].map((each) => each.toFixed(2)),
  ]),
]);
