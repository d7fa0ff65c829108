import { BuildloopError } from '@buildloop/core';
import { expect, it, vi } from 'vitest';
import { next, pausePoint, scriptedBuilder, writes } from '../../test/builders.js';
import { serveChat } from '../../test/chat-page.js';
import { API, post, SOUP } from '../../test/chat-requests.js';
import { createChatHandler } from './index.js';

const TEAM = { id: 'team' };
const allBut = (refused: string) => ({ authorize: (_request, { action }) => action !== refused && TEAM });

it('cannot be made without authorize, or with other bad options', () => {
  const { builder } = scriptedBuilder([]);
  expect(() => createChatHandler(builder)).toThrow(/authorize: is required/);
  expect(() => createChatHandler(builder, { authorize: true })).toThrow(/authorize: is required/);
  expect(() => createChatHandler(undefined)).toThrow(/must be an Orchestrator/);
  expect(() => createChatHandler(builder, { authorize: () => TEAM, previews: {} })).toThrow(/previews.urlOf/);
});

it("asks about the chat's id on a prompt and on resuming, and gives the run its actor", async () => {
  const { builder } = scriptedBuilder([{ text: 'Done.' }]);
  const authorize = vi.fn(() => TEAM);
  const started = next(builder, 'run_started');
  const projectId = 'team:soup/é 1';
  const { chat } = (await serveChat(builder, { authorize })).openPage([], projectId);
  await chat.sendMessage({ text: 'Soup' }, { body: { actor: { id: 'other' }, projectId: 'other' } });
  await chat.resumeStream();
  expect(authorize.mock.calls.map(([{ method }, asked]) => [method, asked])).toEqual([
    ['POST', { projectId, action: 'events' }],
    ['POST', { projectId, action: 'send' }],
    ['GET', { projectId, action: 'events' }],
  ]);
  expect([(await started).actor, await builder.projects.get('other')]).toEqual([TEAM, undefined]);
});

it.each([
  ['events', SOUP],
  ['send', SOUP],
  ['approvePlan', { ...SOUP, planId: 'plan' }],
  ['upload', { ...SOUP, padding: 'x'.repeat(2_000_000) }],
])('starts nothing when %s is refused', async (action, body) => {
  const { builder } = scriptedBuilder([]);
  expect((await post(builder, body, allBut(action))).status).toBe(403);
  expect(await builder.projects.get('p')).toBeUndefined();
});

it('neither settles nor shows a waiting run for one who may not', async () => {
  const calls = [{ name: 'ask_user', input: { question: 'Which?' } }, writes('a.ts', 'a')];
  const toolPolicy = ({ name }) => (name === 'write_file' ? 'ask' : 'allow');
  const { builder } = scriptedBuilder([{ calls }], { toolPolicy });
  const asked = next(builder, 'approval_requested');
  await (await post(builder, SOUP)).text();
  const { seq } = await builder.projects.get('p');

  const approval = { id: (await asked).approvalId, approved: true };
  const message = { role: 'assistant', parts: [{ type: 'tool-write_file', state: 'approval-responded', approval }] };
  const responses = [
    await post(builder, { id: 'p', message }, allBut('decide')),
    await createChatHandler(builder, allBut('events')).fetch(new Request(`${API}/p/stream`)),
  ];
  expect(responses.map(({ status }) => status)).toEqual([403, 403]);
  expect((await builder.projects.get('p')).seq).toBe(seq);

  await (await post(builder, { id: 'p', message })).text();
  expect((await post(builder, SOUP, allBut('answer'))).status).toBe(403);
  expect((await builder.projects.get('p')).seq).toBe(seq + 1);
});

it.each([
  ['throws', () => Promise.reject(new BuildloopError('not_found', 'No row in accounts'))],
  ['gives no actor', () => true],
])('refuses, and tells only the host, when authorize %s', async (_how, authorize) => {
  const { builder } = scriptedBuilder([]);
  const onError = vi.fn(() => Promise.reject(new Error('The log is full')));
  const response = await post(builder, SOUP, { authorize, onError });
  expect([response.status, await response.text()]).toEqual([500, 'Something went wrong on the server.']);
  expect(onError.mock.calls).toMatchObject([[{ message: expect.stringContaining('authorize') }]]);
  expect(await builder.projects.get('p')).toBeUndefined();
});

it.each([
  ["a type that another site's form can send", { headers: { 'content-type': 'text/plain' } }, 400, /Content-Type/],
  ['broken JSON', { body: '{' }, 400, /not valid JSON/],
  ['too large a body', { body: new Uint8Array(50_000_001) }, 413, /over 50000000 bytes/],
  ['too many values', { body: `[${'{},'.repeat(500_000)}0]` }, 413, /over 1000000 commas/],
  ['another method', { method: 'PUT' }, 404, /takes a POST/],
])('refuses %s', async (_what, init, status, message) => {
  const response = await post(scriptedBuilder([]).builder, SOUP, {}, init);
  expect([response.status, await response.text()]).toEqual([status, expect.stringMatching(message)]);
});

it('refuses a path that is not encoded', async () => {
  const { fetch } = createChatHandler(scriptedBuilder([]).builder, { authorize: () => TEAM });
  expect((await fetch(new Request(`${API}/%ff/stream`))).status).toBe(400);
});

it('aborts the run on a DELETE of its stream, if that is allowed', async () => {
  const { builder } = scriptedBuilder([() => new Promise(() => {})]);
  const run = await builder.send({ projectId: 'p', prompt: 'Soup' });
  const stop = (refused: string) =>
    createChatHandler(builder, allBut(refused)).fetch(new Request(`${API}/p/stream`, { method: 'DELETE' }));

  expect([(await stop('abort')).status, (await builder.projects.get('p')).activeRunId]).toEqual([403, run.id]);
  expect([(await stop('send')).status, (await run.result).status]).toEqual([204, 'aborted']);
});

it("answers 429 past an actor's limit", async () => {
  const { builder } = scriptedBuilder([{ text: 'Done.' }]);
  const { fetch } = createChatHandler(builder, { authorize: () => TEAM, limits: { startsPerMinute: 1 } });
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(SOUP) };
  await (await fetch(new Request(API, init))).text();

  const { status, headers } = await fetch(new Request(API, init));
  expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
});

it('takes back a queued message when the run before it fails, and tells the page', async () => {
  const { wait, reached, release } = pausePoint();
  const { builder } = scriptedBuilder([() => wait().then(() => ({ fault: 'auth' }))]);
  await builder.send({ projectId: 'p', prompt: 'First' });
  await reached;
  const dropped = next(builder, 'message_dropped');
  const response = await post(builder, { ...SOUP, queue: true });
  release();

  expect(await response.text()).toContain('so it was not sent');
  expect((await dropped).reason).toBe('cancelled');
});
