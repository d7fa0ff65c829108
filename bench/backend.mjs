// What a backend costs: a project's start with and without the option, add_backend against a plain install of its packages,
// and a preview's memory. `--against <folder>` adds the start of another built checkout. It reads /proc, so it needs Linux.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { localDatabases } from '../packages/databases/dist/index.js';
import { median, printTable, printTimes, range, whole } from './report.mjs';
import { processesIn } from './soak/leftovers.mjs';

const ROUNDS = { start: 11, backend: 5 };
const IDLE_MS = 3_000;
const SPARE_COPY_MS = 2_500;
const HERE = fileURLToPath(new URL('..', import.meta.url));
const { against } = parseArgs({ options: { against: { type: 'string' } } }).values;
const layer = JSON.parse(readFileSync(join(HERE, 'packages/core/templates/backend/package.json'), 'utf8'));
const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const dataRoot = join(root, 'databases');

/** Makes one call in a new project, and gives what `measure` makes of that. */
async function inProject({ checkout = HERE, hasDatabases, call }, measure) {
  const load = (path) => import(pathToFileURL(resolve(checkout, 'packages', path)));
  const [{ Orchestrator }, { scriptedModel }, { localSandbox }] = await Promise.all(
    ['core/dist/index.js', 'core/dist/testing.js', 'sandbox-local/dist/index.js'].map(load),
  );
  const builder = new Orchestrator({
    models: { default: scriptedModel([...(call ? [{ calls: [call] }] : []), { text: 'Done.' }]) },
    sandbox: localSandbox({ root }),
    checks: false,
    ...(hasDatabases && { databases: localDatabases({ root: dataRoot, idleTimeoutMs: IDLE_MS }) }),
  });
  try {
    const seen = {};
    const started = performance.now();
    for await (const event of await builder.send({ projectId: 'bench', prompt: 'Go' }))
      seen[event.type] ??= { ...event, at: performance.now() - started };
    assert(seen.run_finished.status === 'completed' && !seen.tool_result?.isError, JSON.stringify(seen));
    const result = await measure(seen);
    // Where the template is copied, the next project then finds a spare copy, as in real use.
    await sleep(SPARE_COPY_MS);
    return result;
  } finally {
    await builder.close();
  }
}

/** Of the sandbox's processes, and of PGlite's. Memory that processes share is divided among them. */
function memoryMb() {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const pglites = children.filter((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(dataRoot));
  const pssOf = (pid) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;
  return [processesIn(join(root, 'projects')), pglites].map((pids) => pids.reduce((sum, pid) => sum + pssOf(pid), 0));
}

async function interleaved(rounds, contenders) {
  const results = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  // The first round fills the caches, and is not counted.
  for (let round = 0; round <= rounds; round++)
    for (const [name, measure] of Object.entries(contenders)) results[name].push(await measure());
  return Object.fromEntries(Object.entries(results).map(([name, values]) => [name, values.slice(1)]));
}

async function browse(url) {
  for (const path of ['/', '/src/main.tsx', '/src/App.tsx', '/src/theme.css']) assert((await fetch(url + path)).ok);
}

try {
  const start = (options) => () => inProject(options, (seen) => seen.preview_url.at);
  const starts = await interleaved(ROUNDS.start, {
    'with databases': start({ hasDatabases: true }),
    'with none': start({}),
    ...(against && { 'the other checkout': start({ checkout: against }) }),
  });
  printTimes('From send to preview_url, with no backend', starts, Object.keys(starts).at(-1));

  const memory = {};
  const noteMemory = async (name) => {
    for (const [state, waitMs] of [
      ['in use', 0],
      ['idle', IDLE_MS * 5],
    ]) {
      await sleep(waitMs);
      memory[`${name}, ${state}`] = [...(memory[`${name}, ${state}`] ?? []), memoryMb()];
    }
  };
  const elapsed = (seen) => seen.tool_result.at - seen.tool_call.at;
  const packages = Object.entries({ ...layer.dependencies, ...layer.devDependencies }).map((pair) => pair.join('@'));
  const times = await interleaved(ROUNDS.backend, {
    add_backend: () =>
      inProject({ hasDatabases: true, call: { name: 'add_backend', input: {} } }, async (seen) => {
        const { url } = seen.preview_url;
        await browse(url);
        const body = JSON.stringify({ name: 'Bench', email: 'bench@example.com', password: 'correct horse' });
        const headers = { 'content-type': 'application/json', origin: url };
        assert((await fetch(`${url}/api/auth/sign-up/email`, { method: 'POST', headers, body })).ok);
        await noteMemory('With a backend');
        return elapsed(seen);
      }),
    'install_packages of the same packages': () =>
      inProject({ call: { name: 'install_packages', input: { packages } } }, async (seen) => {
        await browse(seen.preview_url.url);
        await noteMemory('A front end');
        return elapsed(seen);
      }),
  });
  printTimes('From the call to its result', times, 'install_packages of the same packages');

  const column = (samples, index) => samples.map((sample) => sample[index]);
  const cell = (values) => `${whole(median(values))} (${range(values)})`;
  printTable("A preview's memory, MB", [
    ['', 'Sandbox', 'PGlite'],
    ...Object.entries(memory).map(([name, samples]) => [name, cell(column(samples, 0)), cell(column(samples, 1))]),
  ]);
} finally {
  await rm(root, { recursive: true, force: true });
}
