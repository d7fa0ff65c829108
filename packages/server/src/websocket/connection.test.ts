import { once } from 'node:events';
import { expect, it } from 'vitest';
import { ask, DONE, openSocket, refusalOf, served } from '../../test/served.js';

const projectId = 'a:habits';
const lastOf = (events) => events.at(-1)?.type;

it('carries a run, its question and its answer on one socket', async () => {
  const { socket, builder } = await served([{ calls: [ask('Which theme?')] }, DONE]);
  const { command, eventsOf, received } = await socket();
  expect(await command('stream', { projectId, prompt: 'Go' }, 'run')).toEqual({ id: 'run', result: {} });
  await expect.poll(() => lastOf(eventsOf('run'))).toBe('run_parked');
  const { questionId } = eventsOf('run').find(({ type }) => type === 'question');

  expect(await command('answer', { projectId, questionId, answer: 'Dark' })).toMatchObject({ result: {} });
  await expect.poll(() => received).toContainEqual({ id: 'run', ended: true });
  expect(eventsOf('run').at(-1)).toMatchObject({ type: 'run_finished', status: 'completed' });
  expect(eventsOf('run').filter((event) => 'seq' in event)).toHaveLength((await builder.projects.get(projectId)).seq);
});

it('ends a run on abort, and not on cancel or a closed socket', async () => {
  const { socket, builder } = await served([{ fault: 'stall' }]);
  const first = await socket();
  await first.command('stream', { projectId, prompt: 'Go' }, 'run');
  first.raw.send(JSON.stringify({ id: 'run', cancel: true }));
  await expect.poll(() => first.received).toContainEqual({ id: 'run', ended: true });
  first.raw.close();
  await once(first.raw, 'close');

  const run = await builder.activeRun(projectId);
  expect(await (await socket()).command('abort', { projectId })).toMatchObject({ result: { aborted: true } });
  expect(await run.result).toMatchObject({ status: 'aborted' });
});

it('carries bytes as base64, up to the limit of a message', async () => {
  const { socket, builder } = await served([], { limits: { bodyBytes: 1_000 } });
  await builder.projects.create({ projectId, files: { 'big.bin': new Uint8Array(1_001) } });
  const { command } = await socket();
  const content = { base64: Buffer.from([0, 255, 13, 10]).toString('base64') };
  await command('files.write', { projectId, path: 'a b.bin', content });
  expect((await command('files.read', { projectId, path: 'a b.bin' })).result).toEqual(content);
  expect((await command('files.read', { projectId, path: 'big.bin' })).error).toMatchObject({ code: 'too_large' });
});

it('names what is wrong with a message, and stays open', async () => {
  const { socket } = await served();
  const { raw, received, command } = await socket();
  for (const message of ['{', '{}', '{"id":"x"}', '{"id":"y","command":"constructor"}']) raw.send(message);
  await command('send', { projectId });
  await command('events', { projectId }, 'twice');
  await command('events', { projectId }, 'twice');
  expect(received.flatMap(({ error }) => error?.message ?? []).sort()).toEqual(
    [
      /^Invalid input. prompt/,
      /command:/,
      /id:/,
      /not valid JSON/,
      /^command: .*constructor/,
      /^id: .*in progress/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

it('closes on a message over the limit, and refuses a command past 100 open ones', async () => {
  const { socket } = await served([], { limits: { bodyBytes: 1_000 } });
  const { raw, command } = await socket();
  await Promise.all(Array.from({ length: 100 }, () => command('events', { projectId })));
  expect((await command('abort', { projectId })).error).toMatchObject({ code: 'busy', retryable: true });
  raw.send('x'.repeat(1_001));
  expect((await once(raw, 'close'))[0]).toBe(1009);
});

it('sends signs of life, and drops a client that answers no ping', async () => {
  const { socket, sockets } = await served([], { keepAliveMs: 50 });
  const { raw, received } = await socket();
  await expect.poll(() => received.length).toBeGreaterThan(10);
  expect(received[0]).toEqual({ keepAlive: true });
  raw.pause();
  await expect.poll(() => sockets.size).toBe(0);
});

it('says that it is going away when the handler closes', async () => {
  const { socket, handler } = await served();
  const closed = once((await socket()).raw, 'close');
  await handler.close();
  expect((await closed)[0]).toBe(1001);
  await expect(socket()).rejects.toThrow('503');
});

it("leaves other paths to the host's own listener, and explains a request that is no upgrade", async () => {
  const { origin, server, call } = await served();
  await expect(openSocket(`${origin}/chat`, {})).rejects.toThrow('404');
  server.on('upgrade', (_request, socket) => socket.end('HTTP/1.1 418 Teapot\r\n\r\n'));
  await expect(openSocket(`${origin}/chat`, {})).rejects.toThrow('418');
  expect(await refusalOf(call('GET /ws'))).toMatchObject({ status: 426, message: expect.stringContaining('upgrade') });
});
