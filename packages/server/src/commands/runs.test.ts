import { eventSchema } from '@buildloop/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { GIF, png } from '../../../core/test/images.js';
import { bash, read } from '../../../core/test/projects.js';
import { heldStep, lastWords, write } from '../../../core/test/runs.js';
import { DONE, eventsIn, refusalOf, served } from '../../test/served.js';

const projectId = 'a:habits';

describe.each(['sse', 'websocket'] as const)('through the client, over %s', (transport) => {
  async function watched(steps, options = {}) {
    const host = await served(steps, {}, { checks: false, ...options });
    const client = host.client({ transport });
    const store = client.watch(projectId);
    onTestFinished(store.subscribe(() => {}));
    const poll = (pick) => expect.poll(() => pick(store.getSnapshot()));
    return { ...host, client, poll, view: store.getSnapshot };
  }

  it('a plan is made, approved and built', async () => {
    const plan = { text: 'A plan', usage: { inputTokens: 900, outputTokens: 100 } };
    const { client, poll, view } = await watched([plan, { calls: [write('a.ts')] }, DONE]);
    await client.send({ projectId, prompt: 'Go', mode: 'plan' });
    await poll(({ run }) => run).toMatchObject({ mode: 'plan', status: 'completed' });
    expect(view()).toMatchObject({ plan: { text: 'A plan' }, context: { tokens: 1_000, window: 200_000 } });

    const { planId } = view().plan;
    const { runId } = await client.approvePlan({ projectId, planId });
    await poll(({ run }) => run).toEqual({ id: runId, mode: 'build', status: 'completed', changedFiles: ['a.ts'] });
    expect(view().plan).toBeUndefined();
    expect(view().messages.filter(({ role }) => role === 'user')).toMatchObject([{ mode: 'plan' }, { planId, runId }]);
    await expect(client.approvePlan({ projectId, planId })).rejects.toMatchObject({ code: 'plan_closed' });
  });

  it('messages wait with their images, are taken back, and join the conversation', async () => {
    const { step, reached, release } = heldStep({ calls: [read('index.html')] });
    const { client, builder, poll, view } = await watched([step, DONE, DONE]);
    await client.send({ projectId, prompt: 'Go', images: [png()] });
    await reached;
    const queued = await client.send({ projectId, prompt: 'Later', queue: true, images: [GIF] });
    await client.steer({ projectId, prompt: 'Like this', images: [GIF.toString('base64'), GIF] });
    const { messageId } = await client.steer({ projectId, prompt: 'Never mind' });
    const summary = ({ prompt, text, images }) => [prompt ?? text, images?.length];
    await poll((now) => now.queued.map(summary)).toEqual([
      ['Later', 1],
      ['Like this', 2],
      ['Never mind', undefined],
    ]);
    expect(await client.cancelMessage({ projectId, messageId })).toBe(true);
    release();

    await poll(({ run }) => run).toMatchObject({ id: queued.runId, status: 'completed' });
    const prompts = view().messages.filter(({ role }) => role === 'user');
    expect(prompts.map(summary)).toEqual([
      ['Go', 1],
      ['Like this', 2],
      ['Later', 1],
    ]);
    expect([prompts[1].steering, view().queued]).toEqual([true, []]);
    const { entries: history } = await client.projects.history(projectId);
    expect(history[queued.seq - 1]).toMatchObject({ type: 'message_queued', actor: { id: 'a' } });
    expect(JSON.stringify(history)).not.toContain('idempotencyKey');
    for (const entry of await builder.projects.history(projectId)) expect(eventSchema.parse(entry)).toEqual(entry);
  });

  it('a call is denied, in the name of whoever is signed in', async () => {
    const { client, builder, model, poll, view } = await watched([{ calls: [bash('deploy')] }, DONE], {
      toolPolicy: () => 'ask',
    });
    await client.send({ projectId, prompt: 'Go' });
    await poll(({ run }) => run?.status).toBe('waiting');
    const [{ approvalId, ...approval }] = view().approvals;
    expect(approval).toEqual({ callId: view().messages[1].calls[0].callId, ...bash('deploy') });

    await client.decide({ projectId, approvalId, decision: 'deny', reason: 'Not on a Friday', actor: { id: 'b' } });
    await poll(({ run, approvals }) => [run.status, approvals]).toEqual(['completed', []]);
    expect(lastWords(model.requests[1])).toContain('Not on a Friday');
    expect(await builder.projects.history(projectId, { types: ['approval_decided'] })).toMatchObject([
      { actor: { id: 'a' } },
    ]);
    await expect(client.decide({ projectId, approvalId, decision: 'allow' })).rejects.toMatchObject({
      code: 'approval_closed',
    });
    for (const entry of await builder.projects.history(projectId)) expect(eventSchema.parse(entry)).toEqual(entry);
  });
});

it('takes the largest images with the default limits, and refuses a bad one by its number', async () => {
  const { call, model } = await served([DONE]);
  const images = Array(3).fill(png(8_000, 468).toString('base64'));
  let last: object | undefined;
  for await (last of eventsIn(await call('POST /stream', { projectId, prompt: 'Go', mode: 'plan', images })));
  expect(last).toMatchObject({ status: 'completed', plan: DONE });
  expect(model.requests[0].messages[0].content.flatMap(({ data }) => data ?? [])).toEqual(images);

  const refusal = await refusalOf(
    call('POST /send', { projectId, prompt: 'Go', images: [images[0], btoa('not found')] }),
  );
  expect(refusal).toMatchObject({ status: 400, message: expect.stringContaining('Image 2') });
});
