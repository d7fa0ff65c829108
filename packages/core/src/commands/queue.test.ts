import { describe, expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { heldStep, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { ContextManager } from '../index.js';

const WRONG_KEY = { fault: 'auth' };
const startedIn = async (builder) =>
  (await builder.projects.history(projectId, { types: ['run_started'] })).map(({ prompt }) => prompt);

describe('two prompts that wait behind a run', () => {
  async function behind(ending, options = {}) {
    const held = heldStep(ending);
    const { builder } = scriptedBuilder([held.step, DONE, DONE, DONE], options);
    const first = await builder.send({ projectId, prompt: 'First' });
    await held.reached;
    const queued = [];
    for (const prompt of ['Second', 'Third']) queued.push(await builder.send({ projectId, prompt, queue: true }));
    held.release();
    await until(queued[1], 'queue_paused');
    return { builder, first, queued };
  }

  it('wait on when its model fails, until the user resumes them', async () => {
    const { builder, first, queued } = await behind(WRONG_KEY);
    expect([(await first.result).error.code, await startedIn(builder)]).toEqual(['model_auth', ['First']]);
    expect((await builder.projects.get(projectId)).activeRunId).toBeNull();

    expect(await builder.resumeQueue(projectId)).toBe(true);
    expect(await Promise.all(queued.map(async ({ result }) => (await result).status))).toEqual([
      'completed',
      'completed',
    ]);
    expect(await builder.resumeQueue(projectId)).toBe(false);
  });

  it('wait on while a plan is made and approved', async () => {
    const { builder, queued } = await behind(WRONG_KEY);
    const { plan } = await prompt(builder, { prompt: 'Plan', mode: 'plan' });
    expect(await startedIn(builder)).toEqual(['First', 'Plan']);

    await builder.approvePlan({ projectId, planId: plan.planId });
    expect((await queued[0].result).status).toBe('completed');
  });

  it('end with their project', async () => {
    const { builder, queued } = await behind(WRONG_KEY);
    await builder.projects.delete(projectId);
    expect((await queued[0].result).error.message).toBe('The project was deleted before the run began.');
  });

  it('wait on when a gate blocks it, and follow the next prompt that succeeds', async () => {
    let calls = 0;
    const check = ({ action }) =>
      action === 'model_call' && ++calls === 2 ? { allow: false, reason: 'No.' } : { allow: true };
    const { builder, first, queued } = await behind({ calls: [write('a.ts')] }, { gates: [{ check }] });
    expect((await first.result).status).toBe('blocked');

    await builder.send({ projectId, prompt: 'Try again' });
    await queued[1].result;
    expect(await startedIn(builder)).toEqual(['First', 'Try again', 'Second', 'Third']);
  });
});

describe('a steering message that the model has no room for', () => {
  async function steered(options, steer) {
    const held = heldStep({ calls: [write('a.ts')] });
    const { builder } = scriptedBuilder([held.step, DONE], options);
    const running = prompt(builder);
    await held.reached;
    await steer((length) => builder.steer({ projectId, prompt: 'x'.repeat(length) }));
    held.release();
    return running;
  }

  it('is refused, and the run goes on', async () => {
    const refusal = { code: 'too_large', message: expect.stringContaining('855000 characters') };
    const { status, events } = await steered({}, (steer) => expect(steer(855_000)).rejects.toMatchObject(refusal));
    expect([status, ofType(events, 'message_queued')]).toEqual(['completed', []]);
  });

  it('is dropped if it is too much only beside an earlier one', async () => {
    const context = new ContextManager({ maxContextTokens: 30_000 });
    const { status, events } = await steered({ context }, (steer) => steer(50_000).then(() => steer(50_001)));

    expect([status, ofType(events, 'message_dropped')]).toMatchObject(['completed', [{ reason: 'too_large' }]]);
    expect(ofType(events, 'user_message').at(-1).prompt).toHaveLength(50_000);
  });
});
