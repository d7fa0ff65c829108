// Serves a template until Vite has bundled its dependencies. Vite takes such a cache only from a server with the same plugins.
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const CACHE = 'node_modules/.vite';

setTimeout(() => process.exit(1), 60_000);
const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address() as AddressInfo;
await once(probe.close(), 'close');

Object.assign(process.env, { HOST: '127.0.0.1', PORT: port });
await import('./main.js');
await fetch(`http://127.0.0.1:${port}`);
while (!existsSync(`${CACHE}/deps/_metadata.json`)) await sleep(50);

// The server does not send them.
for (const name of readdirSync(`${CACHE}/deps`)) if (name.endsWith('.map')) rmSync(`${CACHE}/deps/${name}`);
// Vite replaces its cache by renaming it. An overlay, such as a container's, refuses that for a folder but not for a link.
renameSync(`${CACHE}/deps`, `${CACHE}/template`);
symlinkSync('template', `${CACHE}/deps`);
rmSync(`${CACHE}/lock`, { recursive: true, force: true });
process.exit(0);
