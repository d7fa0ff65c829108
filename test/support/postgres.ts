import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { has } from './needs.js';

const run = promisify(execFile);

const DEBIAN = '/usr/lib/postgresql';
const debianVersions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const bin = [
  ...debianVersions.map((version) => join(DEBIAN, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => ['initdb', 'postgres', 'psql'].every((program) => existsSync(join(folder, program))));
const program = (name: string) => join(bin ?? '', name);

/** PostgreSQL refuses to run as root, so then it runs as `nobody`. */
const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
const env = { PATH: process.env.PATH, LC_ALL: 'C' };
/** The server stops when its input ends, and so also when the tests are killed. */
const TETHERED = 'exec 3<&0; (read -r _ <&3; kill -INT $$) 2>/dev/null & exec "$@"';

/** For `describe.runIf`. */
export const withPostgres = has('PostgreSQL', bin);

/** Runs SQL, and gives a line for each row, with `|` between columns. */
export async function psql(url: string, sql: string): Promise<string> {
  const { stdout } = await run(program('psql'), ['-XqAt', '-c', sql, url], { env });
  return stdout.trim();
}

/** Runs a file of SQL, and rejects at its first error. */
export async function psqlFile(url: string, path: string): Promise<void> {
  await run(program('psql'), ['-Xq', '-v', 'ON_ERROR_STOP=1', '-f', path, url], { env });
}

/**
 * Call it in a `describe` or at the top of a file. The server starts on first use, and stops after those tests.
 * `dataFiles` gives files for its data folder, such as settings and a certificate.
 */
export function usePostgres(dataFiles: () => Promise<Record<string, string>> = async () => ({})) {
  let starting: ReturnType<typeof startServer> | undefined;
  afterAll(async () => (await starting?.catch(() => {}))?.stop());
  return {
    /** The URL of a new, empty database. */
    async newDatabase(): Promise<string> {
      starting ??= dataFiles().then(startServer);
      const { url } = await starting;
      const name = randomUUID();
      const create = `create database "${name}"`;
      // Where it can, it sorts as most real databases do, and not by bytes.
      await psql(`${url}/postgres`, `${create} template template0 locale_provider icu icu_locale 'en-US'`).catch(() =>
        psql(`${url}/postgres`, create),
      );
      return `${url}/${name}`;
    },
  };
}

async function startServer(dataFiles: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-postgres-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  try {
    const password = randomUUID();
    await writeFile(join(folder, 'password'), password, { mode: 0o600 });
    if (owner) for (const name of ['.', 'password']) await chown(join(folder, name), owner.uid, owner.gid);
    const options = ['-U', 'buildloop', '--pwfile=password', '-A', 'scram-sha-256', '-E', 'UTF8', '--no-sync'];
    await run(program('initdb'), ['-D', 'data', ...options], { cwd: folder, env, ...owner });
    for (const [name, text] of Object.entries(dataFiles)) {
      await writeFile(join(folder, 'data', name), text, { mode: 0o600 });
      if (owner) await chown(join(folder, 'data', name), owner.uid, owner.gid);
    }

    const { port, stop } = await listen(folder);
    return { url: `postgres://buildloop:${password}@127.0.0.1:${port}`, stop: () => stop().finally(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}

async function listen(folder: string, attempts = 3): Promise<{ port: number; stop(): Promise<void> }> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  const options = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-c', 'fsync=off'];
  const server = spawn('/bin/sh', ['-c', TETHERED, 'sh', program('postgres'), ...options], {
    cwd: folder,
    env,
    stdio: ['pipe', 'ignore', 'pipe'],
    ...owner,
  });
  const closed = once(server, 'close');
  let log = '';
  const ready = new Promise<boolean>((resolve) => {
    server.stderr.setEncoding('utf8').on('data', (text) => {
      log = log.slice(-4_000) + text;
      if (log.includes('ready to accept connections')) resolve(true);
    });
  });
  if (await Promise.race([ready, closed.then(() => false)])) {
    const stop = async () => {
      server.stdin.destroy();
      await closed;
    };
    return { port, stop };
  }
  // Another test may have taken the port since the probe let it go.
  if (attempts > 1) return listen(folder, attempts - 1);
  throw new Error(`PostgreSQL did not start:\n${log}`);
}
