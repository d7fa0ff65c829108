// Runs inside each sandbox, in the place of E2B's daemon. It also freezes the sandbox, and opens tunnels to its ports.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { basename, dirname } from 'node:path';
import { Clock } from './clock.mjs';
import { Refusal, refuse, route } from './routes.mjs';

// It signals every process that it can see.
if (process.pid !== 2) throw new Error('This runs only as the first program of a PID namespace.');
process.title = 'envd';

const HEAD_BYTES = 5;
const LAST_FRAME = 2;
const clock = new Clock();
const running = new Map();

function frame(message, flag = 0) {
  const json = Buffer.from(JSON.stringify(message));
  const head = Buffer.alloc(HEAD_BYTES, flag);
  head.writeUInt32BE(json.length, 1);
  return Buffer.concat([head, json]);
}

async function start({ bytes, headers, response }) {
  const { cmd, args, envs, cwd = process.env.HOME } = JSON.parse(bytes.subarray(HEAD_BYTES)).process;
  response.writeHead(200, { 'content-type': 'application/connect+json' });
  const isOpen = () => !response.destroyed && !response.writableEnded;
  const send = (event) => !isOpen() || response.write(frame({ event }));
  const finish = (error) => void (isOpen() && response.end(frame({ error }, LAST_FRAME)));

  let child;
  try {
    if (!existsSync(cwd)) throw new Error(`cwd '${cwd}' does not exist`);
    child = spawn(cmd, args, { cwd, env: { ...process.env, ...envs }, stdio: ['ignore', 'pipe', 'pipe'] });
    await once(child, 'spawn');
  } catch ({ message }) {
    return finish({ code: 'invalid_argument', message });
  }
  running.set(child.pid, child);
  send({ start: { pid: child.pid } });

  for (const name of ['stdout', 'stderr']) {
    const output = child[name];
    output.on('data', (data) => send({ data: { [name]: data.toString('base64') } }) || output.pause());
    // A process whose client has gone runs on, and its output is dropped.
    for (const event of ['drain', 'close']) response.on(event, () => output.resume());
  }
  const ping = setInterval(() => send({ keepalive: {} }), 1000 * (headers['keepalive-ping-interval'] ?? 90));
  // The deadline holds whether or not anyone listens, and its kill reaches one process.
  const timeoutMs = Number(headers['connect-timeout-ms']);
  const expire = () => {
    child.kill('SIGKILL');
    finish({ code: 'deadline_exceeded', message: 'context deadline exceeded' });
  };
  const cancel = timeoutMs > 0 ? clock.after(timeoutMs, expire) : undefined;

  // Not `exit`: a command lasts until its pipes close.
  const [code, signal] = await once(child, 'close');
  cancel?.();
  clearInterval(ping);
  running.delete(child.pid);
  const status = signal ? `signal: ${signal}` : `exit status ${code}`;
  send({ end: { exitCode: code ?? -1, exited: !signal, status, ...(code !== 0 && { error: status }) } });
  return finish();
}

function signalAll(name) {
  for (const id of readdirSync('/proc')
    .map(Number)
    .filter((id) => id > process.pid)) {
    try {
      process.kill(id, name);
    } catch {
      // It has just ended.
    }
  }
  return [204];
}

const routes = {
  'GET /health': () => [204],
  'POST /process.Process/Start': start,
  'POST /process.Process/SendSignal'({ body }) {
    const child = running.get(body.process.pid);
    if (!child) throw new Refusal(404, 'process not found', 'not_found');
    child.kill(body.signal.replace('SIGNAL_', ''));
    return [200, {}];
  },
  async 'POST /files'({ bytes, headers, query }) {
    const form = await new Response(bytes, { headers: { 'content-type': headers['content-type'] } }).formData();
    const written = [];
    for (const file of form.getAll('file')) {
      const path = query.get('path') ?? file.name;
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, Buffer.from(await file.arrayBuffer()));
      written.push({ name: basename(path), path, type: 'file' });
    }
    return [200, written];
  },
  async 'POST /filesystem.Filesystem/Remove'({ body }) {
    await rm(body.path, { recursive: true, force: true });
    return [200, {}];
  },
  'POST /stand-in/freeze': () => signalAll('SIGSTOP'),
  'POST /stand-in/thaw': () => signalAll('SIGCONT'),
  'POST /stand-in/skip/:ms': ({ ms }) => clock.skip(Number(ms)).then(() => [204]),
};

createServer((request, response) => route(routes, request, response).catch((error) => refuse(response, error)))
  .on('connect', ({ url }, socket) => {
    const app = connect(Number(url.split(':')[1]), '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(app).pipe(socket);
    });
    app.on('error', () => socket.destroy());
    socket.on('error', () => {}).on('close', () => app.destroy());
  })
  .listen('/run/envd/socket', () => process.stdout.write('ready\n'));
