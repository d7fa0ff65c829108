import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdir, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';

export type Entries = Record<string, string | Uint8Array | { link: string } | { text: string; mode: number }>;

const { PATH } = process.env;
/** The tests' own git takes no settings from the machine, nor from what a test gives the git under test. */
const env = { PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** Sets variables of the host for the rest of the test. */
export function hostHas(variables: Record<string, string>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function folderOf(entries: Entries, folder?: string): Promise<string> {
  const root = folder ?? (await tempFolder());
  for (const [name, entry] of Object.entries(entries)) {
    const path = join(root, name);
    await mkdir(dirname(path), { recursive: true });
    if (typeof entry === 'string' || entry instanceof Uint8Array) await writeFile(path, entry);
    else if ('link' in entry) await symlink(entry.link, path);
    else await writeFile(path, entry.text).then(() => chmod(path, entry.mode));
  }
  return root;
}

/** A real repository, with one commit on `main` if there are entries. */
export async function repository(entries?: Entries) {
  const path = await tempFolder();
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const gitWith = (input: string | Buffer, ...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: path, env, input, encoding: 'utf8', stdio: 'pipe' }).trim();
  const git = (...args: string[]) => gitWith('', ...args);
  async function commit(changes: Entries): Promise<string> {
    await folderOf(changes, path);
    git('add', '--force', '.');
    git('commit', '--allow-empty', '-m', 'Change');
    return git('rev-parse', 'HEAD');
  }
  git('init', '--initial-branch=main');
  return { path, git, gitWith, commit, first: entries ? await commit(entries) : '' };
}

/** Serves a repository on loopback through `git http-backend`. Set `before` to hold requests back. */
export async function gitServer(path: string, { login }: { login?: string } = {}) {
  const state = {
    fetches: 0,
    connections: 0,
    logins: [] as string[],
    redirectTo: '',
    before: async (): Promise<unknown> => undefined,
  };
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? '', 'http://127.0.0.1');
    const given = Buffer.from(request.headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
    if (given) state.logins.push(given);
    if (state.redirectTo) return response.writeHead(302, { location: `${state.redirectTo}/info/refs${search}` }).end();
    if (login && !given) return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    // Git shows a plain-text body, so this server is as careless with a password as one can be.
    if (login && given !== login) return response.writeHead(403, { 'content-type': 'text/plain' }).end(`No: ${given}`);
    if (request.method === 'GET') state.fetches++;
    await state.before();

    const backend = spawn('git', ['http-backend'], {
      env: {
        ...env,
        GIT_PROJECT_ROOT: path,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
      },
    });
    request.pipe(backend.stdin.on('error', () => {}));
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('utf8', 0, end).split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    return response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
  });
  server.on('connection', (socket) => {
    state.connections++;
    socket.on('close', () => state.connections--);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const urlWith = (userInfo: string) => `http://${userInfo}@${host}/.git`;
  return Object.assign(state, { url: `http://${host}/.git`, urlWith, stop });
}
