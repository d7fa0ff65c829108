// One node of the cluster. Run as a program, it is a worker: node.mjs <database URL> <Redis URL> <concurrency>.
import { once } from 'node:events';
import { Orchestrator } from '../../packages/core/dist/index.js';
import { memorySandbox } from '../../packages/core/dist/testing.js';
import { redisBus, redisQueue } from '../../packages/queue-redis/dist/index.js';
import { postgresStore } from '../../packages/store-sql/dist/index.js';
import { source, words } from '../loop/workloads.mjs';

export const STEPS_PER_RUN = 10;

/** A script that never waits. Each step but the last says a few words, and writes a new file of 2 kB. */
const model = {
  id: 'scripted',
  contextWindow: 1_000_000,
  async *stream({ messages }) {
    const step = messages.filter(({ role }) => role === 'assistant').length + 1;
    yield { type: 'text', delta: words(20).join('') };
    const input = JSON.stringify({ path: `src/part${step}.tsx`, content: source(2_000, crypto.randomUUID()) });
    if (step < STEPS_PER_RUN) yield { type: 'tool_call', id: 'write', name: 'write_file', input };
    yield { type: 'finish', reason: 'stop' };
  },
};

export function nodeOn(databaseUrl, redisUrl, concurrency) {
  return new Orchestrator({
    models: { default: model },
    sandbox: memorySandbox(),
    store: postgresStore(databaseUrl),
    queue: redisQueue(redisUrl, { concurrency }),
    bus: redisBus(redisUrl),
    onError: console.error,
  });
}

if (process.send) {
  const [databaseUrl, redisUrl, concurrency] = process.argv.slice(2);
  const builder = nodeOn(databaseUrl, redisUrl, Number(concurrency));
  await once(process, 'disconnect');
  await builder.close();
}
