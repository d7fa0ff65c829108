// PostgreSQL and Redis on loopback, with their default settings. So PostgreSQL flushes each commit to disk.
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';

const DEBIAN = '/usr/lib/postgresql';
const debianFolders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
const env = { PATH: [...debianFolders, process.env.PATH].join(delimiter), LC_ALL: 'C' };
/** PostgreSQL refuses to run as root. */
const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

export const MISSING = ['initdb', 'postgres', 'redis-server'].filter(
  (program) => !env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program))),
);

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function start(program, args, options) {
  const child = spawn(program, args, { env, ...options });
  const closed = once(child, 'close');
  await new Promise((resolve, reject) => {
    for (const output of [child.stdout, child.stderr])
      output.on('data', (text) => /ready to accept connections/i.test(text) && resolve());
    closed.then(() => reject(new Error(`${program} did not start.`)), reject);
  });
  return { pid: child.pid, stop: () => child.kill('SIGINT') && closed };
}

export async function startPostgres(folder) {
  const [port, password] = [await freePort(), randomUUID()];
  writeFileSync(join(folder, 'password'), password, { mode: 0o600 });
  if (owner.uid) for (const name of ['.', 'password']) chownSync(join(folder, name), owner.uid, owner.gid);
  const settings = ['-U', 'bench', '--pwfile=password', '-A', 'scram-sha-256', '-E', 'UTF8', '--no-sync'];
  execFileSync('initdb', ['-D', 'data', ...settings], { cwd: folder, env, ...owner });
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', ''];
  const server = await start('postgres', args, { cwd: folder, ...owner });
  return { ...server, url: `postgres://bench:${password}@127.0.0.1:${port}/postgres` };
}

export async function startRedis(folder) {
  const [port, password] = [await freePort(), randomUUID()];
  const args = ['--bind', '127.0.0.1', '--port', port, '--requirepass', password];
  return { ...(await start('redis-server', args, { cwd: folder })), url: `redis://:${password}@127.0.0.1:${port}` };
}
