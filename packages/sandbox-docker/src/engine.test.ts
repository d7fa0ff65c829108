// What a real engine cannot be made to do on demand, against a stand-in for one.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import Docker from 'dockerode';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { setUp } from '../test/fixtures.js';
import { exec } from './exec.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** Answers by the first pattern that matches a request's line, and any other request with `{}`. */
async function standInEngine(...routes: [RegExp, (response: ServerResponse) => void][]) {
  const socket = join(await tempFolder(), 'e.sock');
  routes.push([/version/, (response) => response.end('{"Os":"linux"}')], [/./, (response) => response.end('{}')]);
  const server = createServer(({ method, url }, response) =>
    routes.find(([pattern]) => pattern.test(`${method} ${url}`))[1](response),
  );
  await once(server.listen(socket), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  vi.stubEnv('DOCKER_HOST', `unix://${socket}`);
  return server;
}

it.each([
  ['says nothing of an image', /GET \/images/, (_response, done) => done()],
  [
    'dies in mid-answer',
    /GET \/version/,
    (response, done) => response.write('{', () => response.socket.end().on('close', done)),
  ],
])('gives up on an engine that %s', async (_what, pattern, misbehave) => {
  let done: () => void;
  const misbehaved = new Promise<void>((resolve) => {
    done = resolve;
  });
  await standInEngine([pattern, (response) => misbehave(response, done)]);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const outcome = setUp()
    .create()
    .catch((error) => error);
  await misbehaved;
  await vi.advanceTimersByTimeAsync(60_000);

  expect((await outcome).message).toContain('did not answer in time');
});

it.each([
  [
    'cuts the connection',
    /GET \/images/,
    (response) => response.destroy(),
    /connection to Docker.*broke \(ECONNRESET\)/,
  ],
  ['cuts it while an image is tried', /POST .*\/exec/, (response) => response.destroy(), /connection to Docker.*broke/],
  ['is some other server', /version/, (response) => response.end('<html>'), /is not a Docker engine/],
])('says so when the engine %s', async (_what, pattern, answer, message) => {
  await standInEngine(
    [pattern, answer],
    [/GET \/images\/buildloop-template/, (response) => response.writeHead(404).end()],
    [/GET \/images/, (response) => response.end('{"Id":"base"}')],
  );
  await expect(setUp().create()).rejects.toThrow(message);
});

it("does not take a fault of the host's for an engine that is down", async () => {
  vi.stubEnv('DOCKER_HOST', 'tcp://127.0.0.1:9');
  vi.stubEnv('DOCKER_CERT_PATH', await tempFolder());
  const { message } = await setUp()
    .create()
    .catch((error) => error);

  expect(message).toMatch(/no such file.*ca\.pem/);
  expect(message).not.toContain('Start Docker');
});

it('reads why a pull failed from `errorDetail` alone', async () => {
  await standInEngine(
    [/GET \/images/, (response) => response.writeHead(404).end()],
    [/POST \/images\/create/, (response) => response.end('{"errorDetail":{"message":"no space left"}}\n')],
  );
  await expect(setUp().create()).rejects.toThrow('pulling it failed: no space left');
});

it("takes a program's output when one read holds thousands of frames", async () => {
  const frames = Buffer.concat(Array(20_000).fill(Buffer.from([1, 0, 0, 0, 0, 0, 0, 1, 46])));
  const server = await standInEngine();
  server.on('upgrade', (_request, socket) => {
    socket.resume().write('HTTP/1.1 101 UPGRADED\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n\r\n');
    socket.end(frames);
  });
  let output = '';
  const onOutput = (text: string) => {
    output += text;
  };
  const { ended, close } = await exec(new Docker().getContainer('a'), { user: '0', command: ['dots'], onOutput });
  await ended.finally(close);

  expect(output).toBe('.'.repeat(20_000));
});
