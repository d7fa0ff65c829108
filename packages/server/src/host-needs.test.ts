import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { byTenant, refusalOf, served } from '../test/served.js';

it.each([
  [401, 'unauthorized'],
  [403, 'forbidden'],
  [429, 'too_many_requests'],
])('authorize refuses with %i and its own words, on routes, the socket and the client', async (status, code) => {
  const message = 'In my own words.';
  const { call, client, socket, authorize } = await served([], {
    authorize: () => ({ id: 'a', status, message, retryAfterMs: 1_500 }),
  });
  const response = await call('GET /projects/a:1');
  expect(response.headers.get('retry-after')).toBe('2');
  expect(await refusalOf(response)).toMatchObject({ status, code, message });
  await expect(socket()).rejects.toThrow(`${status}`);

  authorize.mockClear();
  await expect(client().send({ projectId: 'a:1', prompt: 'Go' })).rejects.toMatchObject({ code, message });
  expect(authorize).toHaveBeenCalledOnce();
});

it('a refusal of another shape is the host’s fault, and a throttle does not pass for an empty list', async () => {
  const { call, builder, authorize, faults } = await served([], {
    authorize: () => ({ status: 200, message: 'Fine' }),
  });
  expect([(await call('GET /projects')).status, faults.length]).toEqual([500, 1]);
  await builder.projects.create({ projectId: 'a:1' });
  authorize.mockImplementation((_request, { projectId }) =>
    projectId ? { status: 429, message: 'Slow down.' } : { id: 'a' },
  );
  expect((await call('GET /projects')).status).toBe(429);
});

it('a client pages through its own projects by recent use, and needs leave to set metadata', async () => {
  const { builder, client } = await served([], {
    authorize: (request, asked) => asked.action !== 'projects.setMetadata' && byTenant(request, asked),
  });
  const { projects } = client();
  for (const projectId of ['a:1', 'b:1', 'a:2', 'a:3'])
    await sleep(3).then(() => builder.projects.create({ projectId, title: 'Menu' }));
  await sleep(3);
  expect(await projects.update('a:1', { title: 'Café menu' })).toMatchObject({ title: 'Café menu' });

  const first = await projects.list({ order: 'recent', search: 'menu', limit: 2 });
  const second = await projects.list({ order: 'recent', search: 'menu', after: first.next });
  expect([...first.projects, ...second.projects].map(({ id }) => id)).toEqual(['a:1', 'a:3', 'a:2']);
  await expect(projects.list({ order: 'recent', after: 'b:1' })).rejects.toMatchObject({ code: 'invalid_input' });

  const metadata = { plan: 'pro' };
  for (const refused of [
    () => projects.update('a:1', { metadata }),
    () => projects.create({ projectId: 'a:4', metadata }),
  ])
    await expect(refused()).rejects.toMatchObject({ code: 'forbidden' });
});

it.each([{ status: 429, message: 'Slow', retryAfterMs: -5 }, { status: 403 }])(
  'the refusal %j holds beside an id',
  async (refusal) => {
    const { call } = await served([], { authorize: () => ({ id: 'a', ...refusal }) });
    expect((await call('GET /projects')).status).toBe(refusal.status);
  },
);
