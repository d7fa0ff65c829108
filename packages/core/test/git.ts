import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, createServer as createTcpServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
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
export async function gitServer(
  path: string,
  { login, tls }: { login?: string; tls?: { key: Buffer; cert: Buffer } } = {},
) {
  const state = {
    fetches: 0,
    connections: 0,
    logins: [] as string[],
    redirectTo: '',
    before: async (): Promise<unknown> => undefined,
  };
  const server = (tls ? createTlsServer(tls) : createServer()) as Server;
  server.on('request', async (request, response) => {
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
        // With a user, it takes pushes too.
        REMOTE_USER: 'test',
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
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
  const scheme = tls ? 'https' : 'http';
  const urlWith = (who: string) => `${scheme}://${who}@${host}/.git`;
  return Object.assign(state, { url: `${scheme}://${host}/.git`, urlWith, stop });
}

/** A bare repository, and a clone of it in which someone else works. */
export async function sharedRepository(entries?: Entries) {
  const [clone, root] = [await repository(entries), await tempFolder()];
  const bare = join(root, '.git');
  clone.git('init', '--bare', '--initial-branch=main', bare);
  clone.git('remote', 'add', 'origin', bare);
  const push = () => clone.git('push', 'origin', 'HEAD:main');
  if (entries) push();
  return {
    ...{ root, bare, clone },
    share: (changes: Entries) => clone.commit(changes).then(push),
    /** Brings the clone up to date, and gives its commits' subjects, the latest first. */
    pull: () => {
      clone.git('pull', '--ff-only', 'origin', 'main');
      return clone.git('log', '--format=%s').split('\n');
    },
    read: (path: string) => readFile(join(clone.path, path)),
  };
}

/** Serves a repository over TLS, with a certificate that the host's git trusts for the rest of the test. */
export async function httpsServer(path: string, login: string) {
  const folder = await tempFolder();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out cert';
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
    cwd: folder,
    stdio: 'pipe',
  });
  const [key, cert] = [await readFile(join(folder, 'key')), await readFile(join(folder, 'cert'))];
  hostHas({ GIT_SSL_CAINFO: join(folder, 'cert') });
  return gitServer(path, { login, tls: { key, cert } });
}

export const SSHD = '/usr/sbin/sshd';

/** Runs OpenSSH on loopback, with a key that the host's git uses for the rest of the test. Gives its address. */
export async function sshServer(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-ssh-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const name of ['host', 'user'])
    execFileSync('ssh-keygen', ['-qt', 'ed25519', '-N', '', '-f', join(folder, name)]);
  // As root, sshd needs this folder, which its service would make.
  if (process.getuid?.() === 0) await mkdir('/run/sshd', { recursive: true });
  const settings = [`HostKey=${folder}/host`, `AuthorizedKeysFile=${folder}/user.pub`, 'StrictModes=no', 'UsePAM=yes'];
  const args = ['-i', '-f', '/dev/null', ...settings.flatMap((setting) => ['-o', setting])];
  const server = createTcpServer({ pauseOnConnect: true }, (socket) => {
    spawn(SSHD, args, { stdio: [socket, socket, 'ignore'] }).on('exit', () => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  await writeFile(join(folder, 'known'), `[127.0.0.1]:${port} ${await readFile(join(folder, 'host.pub'))}`);
  hostHas({ GIT_SSH_COMMAND: `ssh -F /dev/null -i ${folder}/user -o UserKnownHostsFile=${folder}/known` });
  return `ssh://${userInfo().username}@127.0.0.1:${port}`;
}
