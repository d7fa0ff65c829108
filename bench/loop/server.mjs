// A scripted Chat Completions server on loopback. The model's name is the workload, and the count of replies so far the turn.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { framesOf } from '../wire.mjs';
import { stepOf, WORKLOADS } from './workloads.mjs';

const rendered = new Map();

const server = createServer(async (request, response) => {
  const { model, messages } = await json(request);
  const turn = messages.filter(({ role }) => role === 'assistant').length;
  const key = `${model}:${turn}`;
  if (!rendered.has(key)) rendered.set(key, framesOf(stepOf(model, turn)));

  const { paceMs } = WORKLOADS[model];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const frame of rendered.get(key)) {
    response.write(frame);
    if (paceMs) await sleep(paceMs);
  }
  response.end();
});
server.keepAliveTimeout = 120_000;
server.listen({ port: 0, host: '127.0.0.1', backlog: 1024 }, () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
