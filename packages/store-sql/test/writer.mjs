// One of several processes that open a new database at the same moment. It uses the built package.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { postgresStore, sqliteStore } from '../dist/index.js';

const [factory, location] = process.argv.slice(2);
const store = { postgresStore, sqliteStore }[factory](location);
// Loads the driver beforehand, so that the processes reach the database together.
await import(factory === 'sqliteStore' ? 'libsql' : 'pg');
process.send('ready');
await once(process, 'message');

await store.createProject({ id: 'a', type: 'web' });
const lease = await store.acquireLease('a', 3_600_000);
const numbers = [];
for (let count = 0; count < 25; count++) numbers.push(await store.append('a', [{ type: 'preview_stopped' }]));
await store.close();

const loaded = Object.keys(createRequire(import.meta.url).cache);
const drivers = ['libsql', 'pg'].filter((name) => loaded.some((path) => path.includes(`/node_modules/${name}/`)));
process.send({ leased: lease !== undefined, numbers, drivers }, () => process.disconnect());
