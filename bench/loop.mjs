// Runs each agent loop on each workload against one scripted server, interleaved, each time in a new process.
import { execSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { WORKLOADS } from './loop/workloads.mjs';
import { median, printTable, range, ratio, whole } from './report.mjs';

const LOOPS = {
  floor: 'Floor: `fetch` and `JSON.parse`',
  'buildloop-chat': '**Buildloop, `chatCompletions`**',
  dostream: 'A bare `doStream` loop',
  'buildloop-ai-sdk': '**Buildloop, `fromAiSdk`**',
  pi: 'pi',
  openai: 'OpenAI Agents',
  ai: 'AI SDK `ToolLoopAgent`',
  mastra: 'Mastra',
};
/** Each beside the bare loop on the same model. */
const ORCHESTRATORS = { 'orchestrator-chat': 'buildloop-chat', 'orchestrator-ai-sdk': 'buildloop-ai-sdk' };
const ORCHESTRATED = ['build', 'concurrent_paced'];

const text = { type: 'string' };
const { values } = parseArgs({ options: { drivers: text, workloads: text, rounds: { ...text, default: '5' } } });
const drivers = values.drivers?.split(',') ?? [...Object.keys(LOOPS), ...Object.keys(ORCHESTRATORS)];
const workloads = values.workloads?.split(',') ?? Object.keys(WORKLOADS);

if (Number.parseInt(process.versions.node, 10) < 22) throw new Error('The peers need Node 22 or later.');
const here = (path) => new URL(path, import.meta.url);
execSync('npm install --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel error', {
  cwd: here('.'),
  stdio: [0, 2, 2],
});

// With no environment, no key, proxy or base URL can reach a contender.
const server = fork(here('loop/server.mjs'), { env: {} });
const [port] = await once(server, 'message');

async function measure(driver, workload) {
  const worker = fork(here('loop/worker.mjs'), [driver, workload, port], { env: {}, execArgv: [], timeout: 180_000 });
  let result;
  worker.on('message', (message) => {
    result = message;
  });
  await once(worker, 'close');
  if (!result) throw new Error(`${driver} failed on ${workload}.`);
  return result;
}

const results = [];
try {
  for (let round = 1; round <= Number(values.rounds); round++) {
    for (const workload of workloads) {
      console.error(`Round ${round} of ${values.rounds}: ${workload}`);
      for (const driver of drivers.filter((name) => name in LOOPS || ORCHESTRATED.includes(workload)))
        results.push({ driver, workload, ...(await measure(driver, workload)) });
    }
  }
} finally {
  server.kill();
}

const samples = (driver, workload, field = 'cpuMs') =>
  results.filter((row) => row.driver === driver && row.workload === workload).map((row) => row[field]);
const of = (...cell) => median(samples(...cell));
const loops = drivers.filter((driver) => driver in LOOPS);
const byWorkload = (title, names, cell) =>
  printTable(title, [
    ['', ...workloads],
    ...names.map((driver) => [LOOPS[driver], ...workloads.map((name) => cell(driver, name))]),
  ]);

byWorkload(
  `CPU in ms: median (range) of ${values.rounds} rounds`,
  loops,
  (...cell) => `${whole(of(...cell))} (${range(samples(...cell))})`,
);
for (const [base, names] of [
  ['floor', loops],
  ['dostream', ['buildloop-ai-sdk']],
]) {
  if (loops.includes(base))
    byWorkload(`CPU, as a ratio to ${base}`, names, (driver, name) => ratio(of(driver, name), of(base, name)));
}
if (workloads.includes('concurrent_paced')) {
  printTable('200 paced runs at once', [
    ['', 'Peak RSS, MB', 'Event-loop delay p99, ms', 'Cores'],
    ...drivers.map((driver) => [
      LOOPS[driver] ?? driver,
      ...['rssMb', 'delayMs'].map((field) => whole(of(driver, 'concurrent_paced', field))),
      of(driver, 'concurrent_paced', 'cores').toFixed(2),
    ]),
  ]);
}
printTable('The Orchestrator on SQLite, on build', [
  ['', 'CPU, ms', 'Range', 'Ratio to the bare loop'],
  ...Object.entries(ORCHESTRATORS)
    .filter(([driver]) => samples(driver, 'build').length > 0)
    .map(([driver, bare]) => [
      driver,
      whole(of(driver, 'build')),
      range(samples(driver, 'build')),
      ratio(of(driver, 'build'), of(bare, 'build')),
    ]),
]);
