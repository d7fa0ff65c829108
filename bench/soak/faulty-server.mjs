// A scripted Chat Completions server on loopback. Each run writes two files and stops, and a fifth of the replies go wrong.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { source, words } from '../loop/workloads.mjs';
import { framesOf } from '../wire.mjs';
import { chance } from './seeded.mjs';

const FAULT_RATE = 0.2;
const refuse = (status, message) => (response) =>
  response.writeHead(status).end(JSON.stringify({ error: { message } }));
const FAULTS = [
  refuse(429, 'Rate limit reached.'),
  refuse(503, 'Overloaded.'),
  refuse(400, "This model's maximum context length is 128000 tokens."),
  (response) => response.destroy(),
  (response, half) => response.write(half, () => response.destroy()),
  (response, half) => response.end(half),
  (response, half) => response.end(`${half}data: {"oops\n\n`),
  (response, half) => response.end(`${half}data: {"error":{"code":502,"message":"Upstream."}}\n\n`),
  (response) => response.end(framesOf({}).join('')),
  // A stall.
  (response, half) => response.write(half),
];

const [seed] = process.argv.slice(2);
const attempts = new Map();

const server = createServer(async (request, response) => {
  const { messages, tools } = await json(request).catch(() => ({}));
  if (!messages) return response.destroy();
  const at = messages.findLastIndex(({ role, content }) => role === 'user' && /Run \d+$/.test(content));
  const run = /Run \d+$/.exec(messages[at]?.content)?.[0];
  attempts.set(run, (attempts.get(run) ?? 0) + 1);
  const wrote = messages.slice(at).some(({ role }) => role === 'tool');
  const write = (id) => ({
    id,
    name: 'write_file',
    args: JSON.stringify({ path: `src/${id}.tsx`, content: source(1_000, `${run}: ${id}`) }),
  });
  const frames = framesOf({ text: words(10), calls: tools && !wrote ? [write('a'), write('b')] : [] });

  const half = frames.splice(0, frames.length >> 1).join('');
  const roll = chance(seed, run, attempts.get(run));
  if (roll < FAULT_RATE) return FAULTS[Math.floor((roll / FAULT_RATE) * FAULTS.length)](response, half);
  response.write(half);
  await sleep(20);
  response.end(frames.join(''));
});
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
