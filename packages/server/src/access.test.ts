import { describe, expect, it, vi } from 'vitest';
import { until } from '../../core/test/runs.js';
import { ask, byTenant, DONE, eventsIn, refusalOf, served } from '../test/served.js';

const projectId = 'a:habits';

/** Tenant `a` has a project whose run waits on a question. Operations come from the OpenAPI document, so none is missed. */
async function waitingProject() {
  const host = await served([{ calls: [ask('Which theme?')] }, DONE]);
  const events = await until(await host.builder.send({ projectId, prompt: 'Secret plans' }), 'run_parked');
  const { questionId } = events.find(({ type }) => type === 'question');
  const [{ checkpointId }] = await host.builder.checkpoints.list(projectId);
  const input = { projectId, prompt: 'Go', questionId, answer: 'Dark', path: 'package.json', content: 'x' };
  const { paths } = await (await host.call('GET /openapi.json')).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId: name }]) => ({
      name,
      method: method.toUpperCase(),
      path: path.replace('/vibe', '').replace('{projectId}', encodeURIComponent(projectId)),
    })),
  );
  const before = await host.builder.projects.history(projectId);
  return {
    ...host,
    operations: operations.filter(({ name }) => name !== 'health'),
    input: { ...input, checkpointId, from: checkpointId, to: 'b:copy', sql: 'select 1' },
    async expectUntouched() {
      expect(await host.builder.projects.history(projectId)).toEqual(before);
      expect((await host.builder.projects.list()).map(({ id }) => id)).toEqual([projectId]);
    },
  };
}

const NOT_OF_A_PROJECT = ['openapi', 'connect', 'projects.list'];

describe('every route', () => {
  it.each([
    ['a stranger', ''],
    ['another tenant', 'Bearer b'],
  ])('refuses %s', async (_who, authorization) => {
    const { call, operations, input, authorize, expectUntouched } = await waitingProject();
    expect(operations).toHaveLength(48);
    for (const { name, method, path } of operations) {
      if (authorization && NOT_OF_A_PROJECT.includes(name)) continue;
      authorize.mockClear();
      const body = ['POST', 'PUT'].includes(method) ? input : undefined;
      const refusal = await refusalOf(call(`${method} ${path}?${new URLSearchParams(input)}`, body, { authorization }));
      expect(refusal, name).toMatchObject({ status: 403, code: 'forbidden' });
      expect(authorize.mock.calls.map(([, asked]) => asked)).toEqual([
        {
          action: { stream: 'send', 'projects.recap': 'events' }[name] ?? name,
          projectId: NOT_OF_A_PROJECT.includes(name) ? undefined : projectId,
        },
      ]);
    }
    await expectUntouched();
  });

  it("acts on the path's project, whatever the body or the query names", async () => {
    const { call, builder, expectUntouched } = await waitingProject();
    const asB = { authorization: 'Bearer b' };
    expect(await (await call('POST /abort/b:mine', { projectId }, asB)).json()).toEqual({ aborted: false });
    const listed = await refusalOf(call(`GET /projects/b:mine/files?projectId=${projectId}`, undefined, asB));
    expect(listed).toMatchObject({ status: 404, message: expect.stringContaining('b:mine') });
    expect(await builder.projects.get(projectId)).toMatchObject({ activeRunId: expect.any(String) });
    await expectUntouched();
  });

  it('but health', async () => {
    const { call, authorize } = await served();
    expect(await (await call('GET /health', undefined, { authorization: '' })).json()).toEqual({ status: 'ok' });
    expect(authorize).not.toHaveBeenCalled();
  });
});

describe('the WebSocket', () => {
  it('does not open for a stranger', async () => {
    const { socket } = await served();
    await expect(socket({})).rejects.toThrow('403');
  });

  it.each(['one who has been signed out', 'another tenant'])('refuses every command of %s', async (who) => {
    const { socket, operations, input, authorize, expectUntouched } = await waitingProject();
    const isTenant = who === 'another tenant';
    const { command, received } = await socket({ authorization: isTenant ? 'Bearer b' : 'Bearer a' });
    if (!isTenant) authorize.mockReturnValue(undefined);

    for (const { name } of operations.filter(({ name }) => name !== 'openapi' && name !== 'connect')) {
      if (isTenant && name === 'projects.list') expect((await command(name, {})).result).toEqual({ projects: [] });
      else expect((await command(name, input)).error, name).toMatchObject({ code: 'forbidden' });
    }
    expect(received).toHaveLength(46);
    await expectUntouched();
  });
});

describe('authorize', () => {
  it('gives the gates its actor, which a client cannot name', async () => {
    const check = vi.fn(() => ({ allow: true as const }));
    const { call } = await served([DONE], {}, { gates: [{ check }] });
    const named = await refusalOf(call('POST /stream', { projectId, prompt: 'Go', actor: { id: 'b' } }));
    expect(named).toMatchObject({ status: 400, message: expect.stringContaining('"actor"') });
    await until(eventsIn(await call('POST /stream', { projectId, prompt: 'Go' })), 'run_finished');
    expect(check).toHaveBeenCalledWith(expect.objectContaining({ projectId, actor: { id: 'a' } }));
  });

  it("keeps others' projects out of a list, and out of its pages' cursors", async () => {
    const { builder, client } = await served();
    for (const id of ['0:x', 'a:1', 'a:2', 'a:3', 'b:1']) await builder.projects.create({ projectId: id });
    const first = await client().projects.list({ limit: 2 });
    const second = await client().projects.list({ limit: 2, after: first.next });
    expect([first, second].map(({ projects, next }) => [projects.map(({ id }) => id), next])).toEqual([
      [['a:1', 'a:2'], 'a:2'],
      [['a:3'], undefined],
    ]);
    expect(await client({ token: 'c' }).projects.list({ prefix: 'a:' })).toEqual({ projects: [] });
  });

  it("is asked about a fork's target too", async () => {
    const { builder, client } = await served();
    await builder.projects.create({ projectId });
    await expect(client().projects.fork(projectId, { projectId: 'b:gift' })).rejects.toMatchObject({
      code: 'forbidden',
    });
    expect(await builder.projects.get('b:gift')).toBeUndefined();
  });

  it('lets nobody read a log by resuming a stream, who may only send', async () => {
    const { call, authorize } = await waitingProject();
    authorize.mockImplementation((request, asked) => asked.action === 'send' && byTenant(request, asked));
    const resumed = call('POST /stream', { projectId, prompt: 'Go' }, { 'last-event-id': '1' });
    expect(await refusalOf(resumed)).toMatchObject({ status: 403 });
  });

  it.each(['sse', 'websocket'] as const)('ends a stream on %s whose right is withdrawn', async (transport) => {
    const { builder, client, authorize } = await served([], { keepAliveMs: 50 });
    await builder.projects.create({ projectId });
    const events = client({ transport }).events(projectId);
    await events.next();
    authorize.mockReturnValue(undefined);
    await expect(until(events, () => false)).rejects.toMatchObject({ code: 'forbidden' });
  });

  it.each([
    ['throws', () => Promise.reject(new Error('password=swordfish'))],
    ['gives true', () => true],
  ])('allows nothing if it %s, and only the host is told why', async (_how, authorize) => {
    const { call, faults } = await served([], { authorize });
    const refusal = await refusalOf(call('GET /projects'));
    expect(refusal).toMatchObject({ status: 500, message: 'Something went wrong on the server.' });
    expect(faults).toEqual([expect.objectContaining({ message: expect.stringContaining('authorize') })]);
  });
});

describe('origins', () => {
  const origins = ['https://app.example.com'];

  it.each([
    { origin: 'https://other.example.com' },
    { origin: 'https://app.example.com.other.example' },
    { origin: 'null' },
    { origin: 'https://preview.example.com', 'sec-fetch-site': 'same-site' },
  ])('refuses changes and upgrades from %o', async (headers) => {
    const { call, socket, authorize } = await served([], { origins });
    for (const route of ['POST /send', 'PUT /projects/a:1/file?path=a', 'DELETE /projects/a:1']) {
      const refusal = await refusalOf(call(route, undefined, headers));
      expect(refusal).toMatchObject({ status: 403, message: expect.stringMatching(/^Origin/) });
    }
    await expect(socket({ authorization: 'Bearer a', ...headers })).rejects.toThrow('403');
    expect(authorize).not.toHaveBeenCalled();
    expect((await call('GET /projects', undefined, headers)).headers.get('access-control-allow-origin')).toBeNull();
  });

  it('takes them from its own origin and the listed ones', async () => {
    const { call, socket, origin: own } = await served([], { origins });
    for (const origin of [own, ...origins]) {
      expect((await call('POST /abort/a:1', undefined, { origin })).status).toBe(200);
      await socket({ authorization: 'Bearer a', origin });
    }
    const asking = { origin: origins[0], 'access-control-request-headers': 'authorization' };
    expect(Object.fromEntries((await call('OPTIONS /send', undefined, asking)).headers)).toMatchObject({
      'access-control-allow-origin': origins[0],
      'access-control-allow-headers': 'authorization',
    });
  });
});
