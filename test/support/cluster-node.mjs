// One node of a cluster, made of the built packages: an API node if `concurrency` is 0, and otherwise a worker.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { defineProjectType, Orchestrator } from '../../packages/core/dist/index.js';
import { scriptedModel } from '../../packages/core/dist/testing.js';
import { redisBus, redisQueue } from '../../packages/queue-redis/dist/index.js';
import { localSandbox } from '../../packages/sandbox-local/dist/index.js';
import { createHandler } from '../../packages/server/dist/index.js';
import { postgresStore } from '../../packages/store-sql/dist/index.js';

const { databaseUrl, redisUrl, concurrency, template, root, isolation, env } = JSON.parse(process.argv[2]);
const tell = (message) => process.connected && process.send(message);
const onError = (error) => tell({ fault: { code: error.code, message: error.message } });

const replies = new Map();
process.on('message', ({ id, reply }) => replies.get(id)(reply));
/** The test holds the script, so it sees each model call, and can keep one waiting. */
const askTest = ({ messages }, { signal }) =>
  new Promise((resolve, reject) => {
    const id = replies.size;
    replies.set(id, resolve);
    signal.addEventListener('abort', () => reject(signal.reason));
    tell({ call: { id, messages } });
  });

const builder = new Orchestrator({
  models: { default: scriptedModel(Array(1_000).fill(askTest), { chunkSize: 16, delayMs: 5 }) },
  sandbox: localSandbox({ root, isolation, env }),
  projectTypes: [
    defineProjectType({
      name: 'light',
      template: { folder: template },
      installCommand: 'true',
      devCommand: 'node server.cjs',
      checks: [],
    }),
  ],
  store: postgresStore(databaseUrl),
  queue: redisQueue(redisUrl, { concurrency, onError }),
  bus: redisBus(redisUrl, { onError }),
  leaseMs: 5_000,
  // Or fifty dev servers would be up at once.
  idleTimeoutMs: 2_000,
  onError,
});

const limits = { startsPerMinute: 1_000, runsAtOnce: 100 };
const handler = createHandler(builder, { authorize: () => ({ id: 'tenant' }), limits, onError });
const server = createServer(handler.listener).on('upgrade', handler.upgrade);
if (concurrency === 0) await once(server.listen(0, '127.0.0.1'), 'listening');
tell({ ready: { port: server.address()?.port } });

await new Promise((resolve) => process.once('SIGTERM', resolve).once('disconnect', resolve));
server.close();
await handler.close();
await builder.close();
server.closeAllConnections();
// The process must end by itself, so this lets go of only the channel to the test.
process.channel?.unref();
