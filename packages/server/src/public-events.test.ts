import {
  BuildloopError,
  defineTool,
  eventSchema,
  type ModelProvider,
  memoryStore,
  type SandboxProvider,
} from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { collect, write } from '../../core/test/runs.js';
import { DONE, eventsIn, refusalOf, served } from '../test/served.js';
import { createHandler, createPreviewProxy } from './index.js';
import { publicEvent } from './public-events.js';

const projectId = 'a:habits';
const go = { projectId, prompt: 'Go' };
const HIDDEN = 'hosts-own-detail';

/** All that a client gets of one run, live and from the history. */
async function runOn({ call, client }: Awaited<ReturnType<typeof served>>) {
  const events = await collect(eventsIn(await call('POST /stream', go)));
  for (const event of events) expect(eventSchema.parse(event)).toEqual(event);
  return { last: events.at(-1), text: JSON.stringify([events, await client().projects.history(projectId)]) };
}

it("shows no provider's metadata, in a step, a researcher's step or a fork", async () => {
  const research = { name: 'spawn_subagent', input: { tasks: ['Look'] } };
  const script = scriptedModel([{ thinking: 'Hm.', calls: [write('a.ts'), research] }, DONE, DONE], { strict: false });
  const model: ModelProvider = {
    ...script,
    async *stream(request, options) {
      for await (const part of script.stream(request, options))
        yield ['text', 'thinking', 'tool_call'].includes(part.type)
          ? { ...part, metadata: { p: { id: HIDDEN } }, providerCallId: HIDDEN }
          : part;
    },
  };
  const host = await served([], {}, { models: { default: model } });
  const { text } = await runOn(host);
  await host.client().projects.fork(projectId, { projectId: 'a:copy' });

  for (const id of [projectId, 'a:copy'])
    expect(JSON.stringify(await host.builder.projects.history(id))).toContain(HIDDEN);
  expect(text).toContain('Hm.');
  expect(text + JSON.stringify(await host.client().projects.history('a:copy'))).not.toContain(HIDDEN);
});

it("shows a provider's error by its code alone, a researcher's too", async () => {
  const failing = { error: new BuildloopError('model_auth', `The account ${HIDDEN} is out of credit.`) };
  const host = await served([{ calls: [{ name: 'spawn_subagent', input: { tasks: ['Look'] } }] }, failing, failing]);
  const { last, text } = await runOn(host);
  expect(last.error).toEqual({
    code: 'model_auth',
    message: "The model did not accept this service's key. Whoever runs this service can check the key.",
  });
  expect(text).not.toContain(HIDDEN);
  expect((await host.builder.projects.history(projectId)).at(-1).error.message).toContain(HIDDEN);
});

it("shows neither a sandbox's fault nor a gate's, but does show a gate's reason", async () => {
  const fail = () => Promise.reject(new Error(`Cannot reach ${HIDDEN}`));
  for (const options of [{ sandbox: { ...memorySandbox(), create: fail } }, { gates: [{ check: fail }] }]) {
    const { last, text } = await runOn(await served([], {}, options));
    expect(last.status).not.toBe('completed');
    expect(text).not.toContain(HIDDEN);
  }
  const gates = [{ check: () => ({ allow: false as const, reason: 'Buy more credit.' }) }];
  expect((await runOn(await served([], {}, { gates }))).last.error.message).toContain('Buy more credit.');
});

it.each([
  ['a command', 'command'],
  ["the dev server's start", 'server'],
])('tells the host alone the details of an outage that hits %s', async (_what, kind) => {
  const outage = new BuildloopError('sandbox_unavailable', `No Docker engine answers at ${HIDDEN}`);
  const inMemory = memorySandbox();
  const sandbox: SandboxProvider = {
    ...inMemory,
    async create(options) {
      const made = await inMemory.create(options);
      const spawn = made.spawn.bind(made);
      made.spawn = (command, how) => (how.kind === kind ? Promise.reject(outage) : spawn(command, how));
      return made;
    },
  };
  const received: unknown[] = [];
  const steps = [{ calls: [{ name: 'bash', input: { command: 'ls' } }] }, DONE];
  const { text } = await runOn(await served(steps, {}, { sandbox, onError: (error) => received.push(error) }));
  expect(text).not.toContain(HIDDEN);
  expect(text).toContain('The sandbox is temporarily unavailable');
  expect(received).toContain(outage);
});

it("shows no browser's fault, in a tool's result or a verdict", async () => {
  const fail = () => Promise.reject(new BuildloopError('browser_unavailable', `Cannot start /opt/${HIDDEN}/chromium`));
  const look = defineTool({ name: 'look', description: 'Takes a screenshot', input: z.object({}), execute: fail });
  const options = { tools: [look], browser: { tools: [], render: fail, close: async () => {} } };
  const { text } = await runOn(await served([{ calls: [write('a.ts'), { name: 'look' }] }, DONE], {}, options));
  expect(text).not.toContain(HIDDEN);
  expect(text).toContain('The browser is temporarily unavailable');
});

it('shows that a sandbox is being prepared, but not from which image or template', async () => {
  const inMemory = memorySandbox();
  const sandbox: SandboxProvider = {
    ...inMemory,
    create(options) {
      options.onProgress(`Pulling the image ${HIDDEN}/node`);
      return inMemory.create(options);
    },
  };
  const { text } = await runOn(await served([DONE], {}, { sandbox }));
  expect(text).toContain('"phase":"installing"');
  expect(text).not.toContain(HIDDEN);
});

it("shows no fault of the store's in a researcher's report, when a close ends the wait for it", async () => {
  const store = memoryStore();
  const append = store.append.bind(store);
  store.append = (...args) =>
    JSON.stringify(args).includes('research_step')
      ? Promise.reject(new BuildloopError('store_unavailable', `Cannot reach ${HIDDEN}`))
      : append(...args);
  const steps = [{ calls: [{ name: 'spawn_subagent', input: { tasks: ['Look'] } }] }, DONE, DONE];
  const onError = vi.fn();
  const { builder } = await served(steps, {}, { store, onError });
  await builder.send({ projectId: 'a:1', prompt: 'Go' });
  await expect.poll(() => onError.mock.calls.length).toBe(1);
  await builder.close();

  const entries = await store.read('a:1', { after: 0, limit: 100 });
  const text = JSON.stringify(await Promise.all(entries.map((entry) => publicEvent(entry, async () => undefined))));
  expect(text).toContain('This researcher failed. The store is temporarily unavailable');
  expect(text).not.toContain(HIDDEN);
});

it('leaves out a field or an event that is not listed, at any depth', async () => {
  const usage = { inputTokens: 1, outputTokens: 2, cacheReadTokens: 0, cacheWriteTokens: 0 };
  const entry = { type: 'usage', seq: 3, usageId: 'u', model: 'm', purpose: 'building', usage, actor: { id: 'a' } };
  const later = { ...entry, account: 'x', usage: { ...usage, rate: 1 }, actor: { id: 'a', email: 'x' }, toString: 'x' };

  expect(await publicEvent(later)).toEqual(entry);
  expect(await publicEvent({ type: 'database_ready', seq: 4, url: 'x' })).toEqual({ type: 'database_ready', seq: 4 });
});

it("masks a project's secrets", async () => {
  const steps = [{ calls: [{ name: 'read_file', input: { path: 'key.txt' } }] }, DONE];
  const sandbox = memorySandbox({ files: { 'key.txt': `key=${HIDDEN}` } });
  const { text } = await runOn(await served(steps, {}, { sandbox, secrets: () => ({ API_KEY: HIDDEN }) }));
  expect(text).toContain('key=');
  expect(text).not.toContain(HIDDEN);
});

it("tells the host of a store's fault, and the client only to try again", async () => {
  const store = memoryStore();
  const fault = new BuildloopError('store_unavailable', `Cannot reach ${HIDDEN}`);
  store.listProjects = () => Promise.reject(fault);
  const { call, socket, faults } = await served([], {}, { store });
  const error = { code: fault.code, message: 'The service is temporarily unavailable. Try again.', retryable: true };
  expect(await refusalOf(call('GET /health'))).toEqual({ status: 503, ...error });
  expect((await (await socket()).command('projects.list')).error).toEqual(error);
  expect(faults).toEqual([fault, fault]);
});

it("gives the proxy's address in place of the sandbox's, and serves no route on it", async () => {
  const { builder } = await served([DONE]);
  const previews = createPreviewProxy(builder, { url: 'https://*.preview.example.com' });
  const handler = createHandler(builder, { authorize: () => ({ id: 'a' }), previews });
  onTestFinished(handler.close);
  const post = (url: string, body = {}) =>
    handler.fetch(new Request(url, { method: 'POST', body: JSON.stringify(body) }));

  const events = await collect(eventsIn(await post('https://example.com/vibe/stream', go)));
  const url = previews.urlOf(await builder.projects.get(projectId));
  expect(events.find(({ type }) => type === 'preview_url').url).toBe(url);
  expect(await (await post(`https://example.com/vibe/projects/${projectId}/preview`)).json()).toEqual({ url });
  expect((await post(`${url}/vibe/abort/${projectId}`)).status).toBe(404);
});
