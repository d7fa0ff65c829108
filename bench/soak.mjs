// npm run bench -- soak [seed] [passes]. 1,000 runs over 200 projects with provider faults, aborts and dropped clients, and then 30 real
// previews that are left to go idle. It fails if the heap grows, a log is not whole, or anything is left behind.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapSpaceStatistics } from 'node:v8';
import WebSocket from '../node_modules/ws/wrapper.mjs';
import { createClient } from '../packages/core/dist/client.js';
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../packages/core/dist/testing.js';
import { chatCompletions, fromAiSdk } from '../packages/provider-adapters/dist/index.js';
import { createOpenAICompatible } from '../packages/provider-adapters/node_modules/@ai-sdk/openai-compatible/dist/index.js';
import { checkBubblewrap, localSandbox } from '../packages/sandbox-local/dist/index.js';
import { createHandler } from '../packages/server/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { printTable } from './report.mjs';
import { descriptors, engineTimers, processesIn, processListeners } from './soak/leftovers.mjs';
import { chance } from './soak/seeded.mjs';

const [seed = '1', passes = '5'] = process.argv.slice(2);
const [PROJECTS, PASSES, AT_ONCE, PREVIEWS] = [200, Number(passes), 20, 30];
/** From the second pass to the last. The first pass makes the projects. */
const MOST_GROWTH_MB = 1;
/** For each run. With fewer, it was not the soak that it says. */
const LEAST_SHARES = { 'runs completed': 0.9, 'runs aborted': 0.01, 'provider faults': 0.2, 'dropped clients': 0.2 };

const root = await mkdtemp(join(tmpdir(), 'buildloop-soak-'));
process.env.TMPDIR = join(root, 'tmp');
await mkdir(process.env.TMPDIR);
const errors = [];
const onError = (error) => errors.push(error);
process.on('warning', onError);
const tally = new Map();
const count = (name) => tally.set(name, (tally.get(name) ?? 0) + 1);

async function inTurn(total, atOnce, work) {
  const indexes = Array(total).keys();
  const worker = async () => {
    for (const index of indexes) await work(index);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

async function heapMb() {
  for (let pass = 0; pass < 3; pass++) await sleep(400).then(() => globalThis.gc());
  // Compiled code goes on growing for some thousands of runs, as more of it is optimised.
  const data = getHeapSpaceStatistics().filter(({ space_name }) => !/code|trusted/.test(space_name));
  return data.reduce((sum, { space_used_size }) => sum + space_used_size, 0) / 2 ** 20;
}

/** A client sends a prompt and follows it. It may abort the run, or drop its connection and come back. */
async function oneRun(url, projectId, number) {
  const roll = (what) => chance(seed, number, what);
  const client = createClient({ url, WebSocket, transport: roll('transport') < 0.5 ? 'sse' : 'websocket' });
  const model = roll('model') < 0.3 ? 'ai-sdk' : undefined;
  const { runId, seq } = await client.send({ projectId, prompt: `Run ${number}`, model });
  const actAt = Math.floor(roll('when') * 10);
  let [after, received] = [seq, 0];
  while (true) {
    for await (const event of client.events(projectId, { after })) {
      if ('seq' in event) assert.equal(event.seq, ++after, 'A client missed an entry, or got one twice.');
      if (event.type === 'step_discarded' && event.error) count('provider faults');
      if (event.type === 'run_finished' && event.runId === runId) return count(`runs ${event.status}`);
      if (received++ !== actAt) continue;
      if (roll('act') < 0.15) await client.abort(projectId);
      else if (roll('act') < 0.5) break;
    }
    count('dropped clients');
  }
}

async function assertWhole(builder, projectId) {
  const log = await builder.projects.history(projectId);
  const all = (type, field) => log.filter((entry) => entry.type === type).map((entry) => entry[field]);
  assert.equal(all('run_started').length, PASSES);
  assert.deepEqual(all('run_finished', 'runId'), all('run_started', 'runId'));
  assert.deepEqual(all('tool_result', 'callId'), all('tool_call', 'callId'));
  const last = log.findLast(({ type, isError }) => type === 'tool_result' && !isError);
  const { path, content } = log.find(({ callId }) => callId && callId === last?.callId)?.input ?? {};
  if (path) assert.equal(Buffer.from(await builder.readFile(projectId, path)).toString(), content);
}

async function faultyRuns() {
  const provider = fork(new URL('soak/faulty-server.mjs', import.meta.url), [seed]);
  const baseURL = `http://127.0.0.1:${(await once(provider, 'message'))[0]}/v1`;
  const contextWindow = 128_000;
  const builder = new Orchestrator({
    models: {
      default: chatCompletions({ baseURL, model: 'first', contextWindow }),
      fallback: chatCompletions({ baseURL, model: 'second', contextWindow }),
      available: [fromAiSdk(createOpenAICompatible({ name: 'local', baseURL })('ai-sdk'), { contextWindow })],
    },
    sandbox: memorySandbox(),
    store: sqliteStore(join(root, 'runs.db')),
    ...{ checks: false, idleTimeoutMs: 200, stallTimeoutMs: 500, retry: { baseDelayMs: 5 }, onError },
  });
  const limits = { startsPerMinute: Number.POSITIVE_INFINITY, runsAtOnce: Number.POSITIVE_INFINITY };
  const handler = createHandler(builder, { authorize: () => ({ id: 'soak' }), limits, onError });
  const server = createServer(handler.listener).on('upgrade', handler.upgrade).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const heaps = [];
  try {
    const url = `http://127.0.0.1:${server.address().port}/vibe`;
    for (let pass = 0; pass < PASSES; pass++) {
      await inTurn(PROJECTS, AT_ONCE, (index) => oneRun(url, `project-${index}`, pass * PROJECTS + index));
      heaps.push(await heapMb());
    }
    await inTurn(PROJECTS, 1, (index) => assertWhole(builder, `project-${index}`));
    return heaps;
  } finally {
    await handler.close();
    server.close().closeAllConnections();
    await builder.close();
    provider.kill();
    await once(provider, 'close');
  }
}

/** Gives what is left once all have gone idle, while the orchestrator is still open. */
async function idlePreviews() {
  const isolation = await checkBubblewrap().then(
    () => 'bubblewrap',
    () => 'none',
  );
  const builder = new Orchestrator({
    models: { default: scriptedModel(Array(PREVIEWS).fill({ text: 'Done.' })) },
    sandbox: localSandbox({ root: join(root, 'sandboxes'), isolation }),
    store: sqliteStore(join(root, 'previews.db')),
    ...{ idleTimeoutMs: 20_000, onError },
  });
  const urls = [];
  builder.on('preview_url', ({ url }) => urls.push(url));
  builder.on('preview_stopped', () => count('previews gone idle'));
  const answers = (url) =>
    fetch(url)
      .then((response) => response.text())
      .then(Boolean, () => false);
  try {
    await inTurn(PREVIEWS, 2, async (index) => {
      await (await builder.send({ projectId: `preview-${index}`, prompt: 'Start' })).result;
      assert.ok(await answers(urls.at(-1)), 'A preview does not answer.');
      assert.notDeepEqual(processesIn(root), [], 'The search for processes finds none that is running.');
    });
    for (let waited = 0; tally.get('previews gone idle') !== PREVIEWS && waited < 60; waited++) await sleep(1_000);
    assert.equal(tally.get('previews gone idle'), PREVIEWS);
    const open = await Promise.all(urls.map(answers));
    return { 'Processes after going idle': processesIn(root), 'Open ports': urls.filter((_, index) => open[index]) };
  } finally {
    await builder.close();
  }
}

try {
  console.error(`Soaking with seed ${seed}…`);
  // The SQLite driver opens a pair of sockets once for the process.
  const store = sqliteStore(join(root, 'first.db'));
  await store.getProject('none').finally(() => store.close());
  const before = { descriptors: descriptors(), listeners: processListeners() };
  const heaps = await faultyRuns();
  const left = await idlePreviews();
  await heapMb();
  const beyond = (now, earlier) =>
    now.filter((item) => !earlier.includes(item) || !earlier.splice(earlier.indexOf(item), 1));
  Object.assign(left, {
    'Processes after close()': processesIn(root),
    'Sockets and open files': beyond(descriptors(), before.descriptors),
    Timers: engineTimers(),
    'Listeners on process': beyond(processListeners(), before.listeners),
    // That one is npm's own cache.
    'Temporary files': (await readdir(process.env.TMPDIR)).filter((name) => name !== 'node-compile-cache'),
    'Errors and warnings': errors,
  });
  printTable(`The soak, with seed ${seed}`, [
    ['What', 'Count'],
    ...[...tally].sort(),
    [`Heap after each ${PROJECTS} runs, MB`, heaps.map((mb) => mb.toFixed(1)).join(', ')],
    ...Object.entries(left).map(([what, items]) => [what, items.length]),
  ]);
  assert.deepEqual(
    Object.entries(left).filter(([, items]) => items.length > 0),
    [],
  );
  for (const [what, share] of Object.entries(LEAST_SHARES))
    assert.ok(tally.get(what) >= share * PROJECTS * PASSES, `Too few ${what}.`);
  assert.ok(heaps.at(-1) - heaps[1] < MOST_GROWTH_MB, 'The heap grew.');
} finally {
  await rm(root, { recursive: true, force: true });
}
