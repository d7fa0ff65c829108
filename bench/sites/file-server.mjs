// Serves files in a process of its own, as `sirv <folder>` or `buildloop <store>`, and reports what it has used when asked.
import { createServer } from 'node:http';
import sirv from 'sirv';
import { Orchestrator } from '../../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../../packages/core/dist/testing.js';
import { createSiteServer } from '../../packages/server/dist/index.js';
import { sqliteStore } from '../../packages/store-sql/dist/index.js';
import { cpuMs } from '../report.mjs';

const [kind, path] = process.argv.slice(2);
const builder = () =>
  new Orchestrator({ models: { default: scriptedModel([]) }, sandbox: memorySandbox(), store: sqliteStore(path) });
const listener =
  kind === 'sirv'
    ? sirv(path, { etag: true, brotli: true, single: true, maxAge: 31_536_000 })
    : createSiteServer(builder(), { url: 'http://*.localhost', onError: console.error }).listener;
const server = createServer(listener).listen(0, '127.0.0.1', () => process.send(server.address().port));

process.on('disconnect', () => process.exit());
process.on('message', async (asked) => {
  // Buffers are freed a moment after their collection.
  for (let round = 0; asked === 'memory' && round < 3; round++)
    await new Promise((done) => setTimeout(done, 100, globalThis.gc()));
  process.send({ cpuMs: cpuMs(), ...process.memoryUsage() });
});
