import { expect, it, vi } from 'vitest';
import { never, until } from '../../core/test/runs.js';
import { stopClock } from '../test/proxied-app.js';
import { ask, DONE, eventsIn, refusalOf, served } from '../test/served.js';

const REFUSED = { status: 429, code: 'too_many_requests', retryable: true };

it('refuses an actor who sends without end, by default, and serves another', async () => {
  const { call } = await served(Array(30).fill(never));
  const send = (tenant, number) =>
    call('POST /send', { projectId: `${tenant}:${number}`, prompt: 'Go' }, { authorization: `Bearer ${tenant}` });
  const statuses = await Promise.all(Array.from({ length: 30 }, async (_, number) => (await send('a', number)).status));

  expect([
    statuses.filter((status) => status === 200).length,
    statuses.filter((status) => status === 429).length,
  ]).toEqual([20, 10]);
  expect((await send('b', 0)).status).toBe(200);
});

it('gives a place back when a run ends or waits for a person, and lets a run be steered', async () => {
  const { call, builder } = await served([never, { calls: [ask('Theme?')] }, DONE], { limits: { runsAtOnce: 1 } });
  const send = (projectId, route = 'send') => call(`POST /${route}`, { projectId, prompt: 'Go' });
  await send('a:1');
  await until(builder.events('a:1'), (event) => event.phase === 'calling_model');
  expect(await refusalOf(send('a:2', 'stream'))).toMatchObject(REFUSED);
  expect([await builder.projects.get('a:2'), (await send('a:1', 'steer')).status]).toEqual([undefined, 200]);

  await builder.abort('a:1');
  await until(builder.events('a:1'), 'run_finished');
  expect((await send('a:2')).status).toBe(200);
  await until(builder.events('a:2'), 'run_parked');
  expect((await send('a:3')).status).toBe(200);
});

it('counts all that starts work over a minute, on the socket too, and says how long to wait', async () => {
  const { call, socket } = await served([], { limits: { startsPerMinute: 3 } });
  const pass = stopClock();
  await call('POST /projects/a:1');
  pass(15_000);
  await call('POST /projects/a:1/fork', { to: 'a:2' });
  await call('POST /projects/a:1/preview');

  const refused = await call('POST /projects/a:1/build');
  expect([refused.headers.get('retry-after'), await refusalOf(refused)]).toMatchObject(['45', REFUSED]);
  expect((await (await socket()).command('send', { projectId: 'a:1', prompt: 'Go' })).error.code).toBe(REFUSED.code);
  expect((await call('GET /projects/a:1/files')).status).toBe(200);
  pass(45_000);
  expect((await call('POST /projects/a:3')).status).toBe(200);
});

it('holds no run for a reader of POST /stream that stalls, and gives it every entry later', async () => {
  const { handler, builder } = await served([{ text: 'Long. '.repeat(1_000) }]);
  const send = vi.spyOn(builder, 'send');
  const init = {
    method: 'POST',
    headers: { authorization: 'Bearer a' },
    body: JSON.stringify({ projectId: 'a:1', prompt: 'Go' }),
  };
  const response = await handler.fetch(new Request('http://host.test/vibe/stream', init));
  await until(builder.events('a:1'), 'run_finished');

  // A handle that is still following would have the run's own result.
  expect((await (await send.mock.results[0].value).result).error?.code).toBe('closed');
  const numbers = [];
  for await (const { seq } of eventsIn(response)) if (seq) numbers.push(seq);
  expect(numbers).toEqual((await builder.projects.history('a:1')).map(({ seq }) => seq));
});

it('copies env files whole only for a caller who may read them', async () => {
  const authorize = (_request, { action }) => action !== 'files.read' && { id: 'a' };
  const { builder, client } = await served([], { authorize });
  await builder.projects.create({ projectId: 'a:1', files: { '.env': 'KEY=secret' } });
  const { projects } = client();

  await expect(projects.exportZip('a:1', { includeEnv: true })).rejects.toMatchObject({ code: 'forbidden' });
  await expect(projects.fork('a:1', { projectId: 'a:2', includeEnv: true })).rejects.toMatchObject({
    code: 'forbidden',
  });
  await projects.fork('a:1', { projectId: 'a:2' });
  expect(Buffer.from(await builder.readFile('a:2', '.env')).toString()).toBe('KEY=\n');
});
