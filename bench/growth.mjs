// Grows one thing tenfold, and compares the growth in CPU with that in the bytes that must move. It is the whole path, in
// one process: a scripted Chat Completions stream, the orchestrator on SQLite, the handler's SSE, and the client's view.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createClient } from '../packages/core/dist/client.js';
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox } from '../packages/core/dist/testing.js';
import { chatCompletions } from '../packages/provider-adapters/dist/index.js';
import { createHandler } from '../packages/server/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { source, words } from './loop/workloads.mjs';
import { cpuMs, median, printTable, whole } from './report.mjs';
import { framesOf } from './wire.mjs';

const ROUNDS = 3;
const USUAL = { bytes: 2_000, turns: 1, prompts: 1, files: 0, watchers: 1 };
const GROWTHS = {
  "A file's size, from 100 kB": (times) => ({ bytes: 100_000 * times }),
  'Turns, from 20': (times) => ({ turns: 20 * times }),
  'Prompts in a project, from 10': (times) => ({ prompts: 10 * times }),
  'Project files, from 500': (times) => ({ files: 500 * times }),
  'Watching clients, from 20': (times) => ({ watchers: 20 * times, bytes: 5_000 }),
};
const projectId = 'growth';

/** Each in a turn of the event loop of its own, or the engine would join them into one delta. */
async function* oneByOne(frames) {
  for (const frame of frames) yield nextTurn(Buffer.from(frame));
}

function scripted({ bytes, turns }, moved) {
  let calls = 0;
  const fetch = async (_url, { body }) => {
    const turn = calls++ % (turns + 1);
    const path = `src/file${calls}.tsx`;
    const args = JSON.stringify({ path, content: source(bytes, path) });
    const frames = framesOf(
      turn < turns ? { text: words(20), calls: [{ id: 'a', name: 'write_file', args }] } : { text: ['Done.'] },
    );
    moved(body.length + frames.reduce((sum, { length }) => sum + length, 0));
    return new Response(ReadableStream.from(oneByOne(frames)));
  };
  return chatCompletions({ baseURL: 'http://scripted.invalid', model: 'scripted', contextWindow: 10_000_000, fetch });
}

/** Resolves once a client's view holds every prompt and its ending. It begins before the first, so it has no recap. */
function watch(client, { prompts, turns }) {
  const store = client.watch(projectId);
  return new Promise((resolve) => {
    const stop = store.subscribe(() => {
      const { messages, run } = store.getSnapshot();
      if (messages.length < prompts * (turns + 2) || run.status !== 'completed') return;
      stop();
      resolve();
    });
  });
}

async function measure(shape) {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
  let bytes = shape.files * 1_000;
  const moved = (count) => {
    bytes += count;
  };
  const builder = new Orchestrator({
    models: { default: scripted(shape, moved) },
    sandbox: memorySandbox(),
    store: sqliteStore(join(folder, 'projects.db')),
    maxTurns: shape.turns + 1,
  });
  const streamed = { chunks: 0, chars: 0 };
  builder.on('file_streaming_chunk', ({ delta }) => {
    streamed.chunks++;
    streamed.chars += delta.length;
  });
  const handler = createHandler(builder, {
    authorize: () => ({ id: 'bench' }),
    limits: { startsPerMinute: Number.POSITIVE_INFINITY },
  });
  const counting = () =>
    new TransformStream({
      transform(chunk, out) {
        moved(chunk.length);
        out.enqueue(chunk);
      },
    });
  const fetch = async (...request) => {
    const response = await handler.fetch(new Request(...request));
    return new Response(response.body.pipeThrough(counting()), response);
  };
  const files = Array.from({ length: shape.files }, (_, index) => [
    `notes/${index >> 4}/${index}.txt`,
    `${index}`.padEnd(1_000, '.'),
  ]);
  try {
    globalThis.gc?.();
    const before = cpuMs();
    await builder.projects.create({ projectId, files: Object.fromEntries(files) });
    const watching = Array.from({ length: shape.watchers }, () =>
      watch(createClient({ url: 'http://app.invalid/vibe', fetch }), shape),
    );
    for (let prompt = 0; prompt < shape.prompts; prompt++) {
      const result = await (await builder.send({ projectId, prompt: 'Build it.' })).result;
      if (result.changedFiles.length !== shape.turns)
        throw new Error(`Other files were written: ${JSON.stringify(result)}`);
    }
    await Promise.all(watching);
    assert.equal(streamed.chars, shape.prompts * shape.turns * shape.bytes);
    assert.ok(streamed.chars / streamed.chunks < 20, 'The deltas were joined.');
    return { cpu: cpuMs() - before, bytes };
  } finally {
    await handler.close();
    await builder.close();
    await rm(folder, { recursive: true });
  }
}

const rows = [];
for (const [name, grown] of Object.entries(GROWTHS).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  const sizes = [1, 10].map((times) => ({ shape: { ...USUAL, ...grown(times) }, samples: [] }));
  // This warms the compiler, and is not counted.
  await measure(sizes[1].shape);
  for (let round = 0; round < ROUNDS; round++)
    for (const { shape, samples } of sizes) samples.push(await measure(shape));
  const [cpu, bytes] = ['cpu', 'bytes'].map((field) =>
    sizes.map(({ samples }) => median(samples.map((sample) => sample[field]))),
  );
  rows.push([name, cpu.map(whole).join(' to '), ...[cpu, bytes].map(([small, large]) => (large / small).toFixed(1))]);
}
printTable(`Ten times as much: medians of ${ROUNDS} rounds`, [
  ['', 'CPU, ms', 'Growth in CPU', 'Growth in bytes moved'],
  ...rows,
]);
