// Times the checkpoint of a one-file change: from the end of the step's tool calls to the `checkpoint` event.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtinTools, Orchestrator, ToolRegistry } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { checkBubblewrap, localSandbox } from '../packages/sandbox-local/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { printTimes } from './report.mjs';

const ROUNDS = 31;
const SIZES = [20, 2_000];
const FILES_PER_FOLDER = 20;
const CHANGES = {
  write_file: (content) => ({ path: 'notes/0/0.txt', content }),
  bash: (content) => ({ command: `echo ${content} > notes/0/0.txt` }),
};

const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const isolation = await checkBubblewrap().then(
  () => 'bubblewrap',
  () => 'none',
);
const registry = new ToolRegistry(builtinTools);
let call;
let callsEnded;
let elapsed;
const nextStep = ({ messages }) => (messages.at(-1).role === 'tool' ? { text: 'Done.' } : { calls: [call] });
const builder = new Orchestrator({
  models: { default: scriptedModel(Array(1_000).fill(nextStep)) },
  sandbox: localSandbox({ root, isolation }),
  store: sqliteStore(join(root, 'bench.db')),
  // The step's compile check would come between its calls and its checkpoint.
  checks: false,
  tools: {
    specs: () => registry.specs(),
    execute: (calls, options) =>
      registry.execute(calls, options).finally(() => {
        callsEnded = performance.now();
      }),
  },
});
builder.on('checkpoint', ({ reason }) => {
  if (reason === 'step') elapsed = performance.now() - callsEnded;
});

/** The web template, filled up to `size` with files of 1 kB. */
async function createProject(size, templateSize) {
  const files = Array.from({ length: size - templateSize }, (_, index) => [
    `notes/${Math.floor(index / FILES_PER_FOLDER)}/${index}.txt`,
    `Note ${index}`.padEnd(1_000, '.'),
  ]);
  await builder.projects.create({ projectId: String(size), files: Object.fromEntries(files) });
}

async function measure({ size, name }) {
  call = { name, input: CHANGES[name](crypto.randomUUID()) };
  const result = await (await builder.send({ projectId: String(size), prompt: 'Change a note' })).result;
  if (result.changedFiles.length !== 1) throw new Error(`Expected one change: ${JSON.stringify(result)}`);
  return elapsed;
}

try {
  await builder.projects.create({ projectId: 'template' });
  const templateSize = (await builder.files.list('template')).length;
  for (const size of SIZES) await createProject(size, templateSize);

  const cases = Object.keys(CHANGES).flatMap((name) => SIZES.map((size) => ({ name, size, times: [] })));
  // This round creates the sandboxes, and is not counted.
  for (const each of cases) await measure(each);
  for (let round = 0; round < ROUNDS; round++) for (const each of cases) each.times.push(await measure(each));

  const times = Object.fromEntries(cases.map(({ name, size, times }) => [`${name}, ${size} files`, times]));
  printTimes(`A checkpoint, with isolation: ${isolation}`, times, Object.keys(times)[0], (ms) => ms.toFixed(1));
} finally {
  await builder.close();
  await rm(root, { recursive: true, force: true });
}
