import { describe, expect, it, vi } from 'vitest';
import { mortal, storeWithExpiry, worker } from '../../test/crashes.js';
import { GIF } from '../../test/images.js';
import { DONE, seen } from '../../test/loops.js';
import { projectId, prompt, read, storedPaths } from '../../test/projects.js';
import { collect, entryTypes, heldStep, lastWords, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { memoryStore, webProject } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

const LOOK = { calls: [read('index.html')] };

/** A run that is in the middle of its first step. */
async function inMidStep(first, later, options = {}, request = {}) {
  const { step, reached, release } = heldStep(first);
  const { builder, model, errors } = scriptedBuilder([step, ...later], { checks: false, ...options });
  const run = await builder.send({ projectId, prompt: 'Go', ...request });
  await reached;
  return {
    ...{ builder, model, errors, run, release },
    steer: (text: string, more = {}) => builder.steer({ projectId, prompt: text, ...more }),
    queue: (text: string, more = {}) => builder.send({ projectId, prompt: text, queue: true, ...more }),
    async prompts() {
      await expect.poll(async () => (await builder.projects.get(projectId)).activeRunId).toBeNull();
      return (await builder.projects.history(projectId, { types: ['run_started'] })).map((entry) => entry.prompt);
    },
  };
}

describe('a steering message', () => {
  it('follows the results of the step in progress, in the order sent', async () => {
    const { run, model, steer, release, prompts } = await inMidStep(LOOK, [DONE]);
    const ids = [(await steer('In green')).messageId, (await steer('And round')).messageId];
    release();
    const events = await collect(run);

    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user', 'user']);
    expect(seen(model.requests[1].messages)).toMatch(/while you were working.*In green.*And round$/s);
    expect(ofType(events, 'user_message').map(({ messageId }) => messageId)).toEqual([undefined, ...ids]);
    expect(await prompts()).toEqual(['Go']);
  });

  it('stays with the prompt and its images through each compaction, word for word', async () => {
    const full = { ...LOOK, usage: { inputTokens: 190_000 } };
    const { step, reached, release } = heldStep(LOOK);
    const model = scriptedModel([DONE, step, full, full, DONE], { summary: { text: 'Notes.' } });
    const { builder } = scriptedBuilder([], { models: { default: model } });
    await prompt(builder, { prompt: 'A shop' });
    const run = await builder.send({ projectId, prompt: 'Like this', images: [GIF] });
    await reached;
    await builder.steer({ projectId, prompt: 'In green' });
    release();

    expect(ofType(await collect(run), 'context_compacted')).toHaveLength(2);
    expect(model.requests.at(-1).messages.slice(1)).toMatchObject([
      { content: [{ type: 'image' }, { text: 'Like this' }] },
      { content: [{ text: 'In green' }] },
      { role: 'assistant' },
      { role: 'tool' },
    ]);
  });

  it('asks a planning model for the whole plan again', async () => {
    const later = [{ text: 'A green plan' }];
    const { run, model, steer, release } = await inMidStep({ text: 'A plan' }, later, {}, { mode: 'plan' });
    await steer('In green');
    release();
    expect((await run.result).plan.text).toBe('A green plan');
    expect(lastWords(model.requests[1])).toContain('end with the whole plan');
  });

  it('shares its key with no other kind of request, and nor does a prompt', async () => {
    const { builder, steer, queue } = await inMidStep(DONE, [], {}, { idempotencyKey: 'a', images: [GIF] });
    await steer('In green', { idempotencyKey: 'b' });
    const send = (more) => builder.send({ projectId, prompt: 'Go', idempotencyKey: 'a', images: [GIF], ...more });
    for (const other of [
      () => queue('In green', { idempotencyKey: 'b' }),
      () => send({ mode: 'plan' }),
      () => send({ images: [] }),
    ])
      await expect(other()).rejects.toThrow('Use a new key');
    expect((await send({ mode: 'build' })).id).toBe((await builder.activeRun(projectId)).id);
  });

  it('keeps a run going that was about to end', async () => {
    const { run, steer, release, prompts } = await inMidStep(DONE, [{ calls: [write('green.ts')] }, DONE]);
    await steer('In green');
    release();
    expect(await run.result).toMatchObject({ status: 'completed', changedFiles: ['green.ts'] });
    expect(await prompts()).toEqual(['Go']);
  });

  it.each([
    ['has too few turns left', DONE, { maxTurns: 2 }, 'completed'],
    ['runs out of turns', LOOK, { maxTurns: 1 }, 'max_turns'],
    ['fails', { fault: 'auth' }, {}, 'failed'],
  ])('starts the next run, before those queued, if this one %s', async (_how, first, options, status) => {
    const { run, steer, queue, release, prompts, builder } = await inMidStep(first, [DONE, DONE], options);
    await queue('Later');
    const { messageId } = await steer('In green');
    release();
    expect((await run.result).status).toBe(status);
    if (status === 'failed') expect(await builder.resumeQueue(projectId)).toBe(true);
    expect(await prompts()).toEqual(['Go', 'In green', 'Later']);
    expect((await builder.projects.history(projectId, { types: ['run_started'] }))[1].runId).toBe(messageId);
  });

  it('waits for the answer to an open question', async () => {
    const ask = { calls: [{ name: 'ask_user', input: { question: 'Dark?' } }] };
    const { run, builder, model, steer, release } = await inMidStep(ask, [DONE]);
    release();
    const [{ questionId }] = ofType(await until(run, 'run_parked'), 'question');
    await steer('In green');
    await builder.answer({ projectId, questionId, answer: 'Yes' });
    await run.result;
    expect(seen(model.requests[1].messages)).toMatch(/answered: Yes.*In green$/s);
  });

  it('that comes after a plan is finished cannot start a build', async () => {
    const { builder } = scriptedBuilder([{ text: 'A plan' }, { calls: [write('a.ts')] }, { text: 'A green plan' }]);
    await prompt(builder, { mode: 'plan', actor: { id: 'team' } });
    const { messageId } = await builder.steer({ projectId, prompt: 'In green' });
    const events = await until(
      builder.events(projectId),
      ({ type, runId }) => type === 'run_finished' && runId === messageId,
    );
    expect(ofType(events, 'run_started')[1]).toMatchObject({ mode: 'plan', actor: { id: 'team' } });
    expect(await storedPaths(builder)).not.toContain('a.ts');
  });

  it('is sent once for each key, has its secrets masked, and needs a project', async () => {
    const secrets = () => ({ TOKEN: 'sesame-sesame' });
    const { run, builder, model, steer, release } = await inMidStep(LOOK, [DONE], { secrets });
    const send = () => steer('Use sesame-sesame', { idempotencyKey: 'once' });
    const first = await send();
    release();
    await run.result;
    expect(await send()).toEqual(first);
    expect(seen(model.requests[1].messages).match(/\nUse /g)).toHaveLength(1);
    expect(JSON.stringify(await builder.projects.history(projectId))).not.toContain('sesame');
    await expect(builder.steer({ projectId: 'none', prompt: 'Go' })).rejects.toMatchObject({ code: 'not_found' });
  });

  it('is not delivered if it is taken back just as the loop reaches for it', async () => {
    const store = memoryStore();
    const { run, builder, model, steer, release } = await inMidStep(LOOK, [DONE], { store });
    const { messageId } = await steer('In green');
    const { append } = store;
    const cancelled = [];
    store.append = async (id, entries, options) => {
      if (entries[0].type === 'user_message') cancelled.push(await builder.cancelMessage({ projectId, messageId }));
      return append(id, entries, options);
    };
    release();
    expect([(await run.result).status, cancelled]).toEqual(['completed', [true]]);
    expect(seen(model.requests[1].messages)).not.toContain('In green');
  });

  it('makes the turns after a failed check the user’s own again', async () => {
    const broken = write('src/App.tsx', "import './missing';");
    const check = {
      name: 'imports',
      run: vi
        .fn()
        .mockResolvedValueOnce([{ severity: 'error', message: 'Missing' }])
        .mockResolvedValue([]),
    };
    const { step, reached, release } = heldStep(LOOK);
    const projectTypes = [{ ...webProject, checks: [check] }];
    const { builder } = scriptedBuilder([{ calls: [broken] }, DONE, step, DONE], { projectTypes });
    const run = await builder.send({ projectId, prompt: 'Go' });
    await reached;
    await builder.steer({ projectId, prompt: 'And add a shop' });
    release();
    const purposes = ofType(await collect(run), 'usage').map(({ purpose }) => purpose);
    expect(purposes).toEqual(['building', 'building', 'self_repair', 'building']);
  });
});

describe('a queued prompt', () => {
  it('becomes the next run, with its own mode and actor, and its handle has only its own events', async () => {
    const check = vi.fn(() => ({ allow: true }));
    const { run, model, queue, release, prompts } = await inMidStep(LOOK, [DONE, { text: 'A plan' }, DONE], {
      gates: [{ check }],
    });
    const [second, third] = [await queue('Plan more', { mode: 'plan', actor: { id: 'team' } }), await queue('Last')];
    release();

    expect(await second.result).toMatchObject({ status: 'completed', plan: { text: 'A plan' } });
    expect(entryTypes(await collect(third)).join()).toBe(
      'message_queued,run_started,preview_url,user_message,step_finished,usage,run_finished',
    );
    expect(entryTypes(await collect(run)).at(-1)).toBe('run_finished');
    expect(await prompts()).toEqual(['Go', 'Plan more', 'Last']);
    expect(seen(model.requests[1].messages)).not.toContain('Plan more');
    expect(check).toHaveBeenCalledWith(
      expect.objectContaining({ action: 'run', runId: second.id, actor: { id: 'team' } }),
    );
  });

  it('starts at once if there is no run', async () => {
    const { builder } = scriptedBuilder([DONE]);
    expect((await prompt(builder, { queue: true })).events[0].type).toBe('run_started');
  });

  it('is taken back by its id or its handle, which leaves the run alone', async () => {
    const { run, builder, queue, release, prompts } = await inMidStep(DONE, []);
    const [one, two] = [await queue('One'), await queue('Two')];
    const cancel = () => builder.cancelMessage({ projectId, messageId: one.id });
    expect([await cancel(), await cancel()]).toEqual([true, false]);
    two.abort();
    expect([(await one.result).status, (await two.result).status]).toEqual(['aborted', 'aborted']);
    release();
    expect([(await run.result).status, await prompts()]).toEqual(['completed', ['Go']]);
  });

  it('stops with an abort, unless it was sent after that', async () => {
    const store = memoryStore();
    const { run, builder, model, queue, steer, prompts } = await inMidStep(DONE, [DONE], { store });
    const before = await queue('Before');
    await steer('In green');
    const { append } = store;
    store.append = async (id, entries, options) => {
      if (entries.some(({ type }) => type === 'run_finished')) {
        store.append = append;
        await steer('Try another way');
      }
      return append(id, entries, options);
    };
    await builder.abort(projectId);

    expect([(await run.result).status, (await before.result).status]).toEqual(['aborted', 'aborted']);
    expect(await prompts()).toEqual(['Go', 'Try another way']);
    expect(lastWords(model.requests[1])).toMatch(/Try another way$/);
    expect(await builder.projects.history(projectId, { types: ['message_dropped'] })).toHaveLength(2);
  });

  it('ends as aborted when an orchestrator with no store of the host’s closes', async () => {
    const { builder, model, queue } = await inMidStep(DONE, []);
    const queued = await queue('Later');
    await builder.close();
    expect([await queued.result, model.requests.length]).toMatchObject([{ status: 'aborted' }, 1]);
  });

  it('is refused past twenty', async () => {
    const { queue, steer } = await inMidStep(DONE, []);
    await Promise.all(Array.from({ length: 20 }, (_, index) => queue(`Number ${index}`)));
    await expect(steer('One more')).rejects.toMatchObject({ code: 'busy', message: expect.stringContaining('20') });
  });
});

it.each([false, true])(
  'each message is given once, whichever append a crash strikes (committed: %s)',
  async (committed) => {
    for (let atAppend = 1, more = true; more; atAppend++) {
      const { store, expire } = storeWithExpiry();
      const reply = ({ messages }) => (messages.at(-1).role === 'tool' ? DONE : LOOK);
      const model = scriptedModel(Array(20).fill(reply));
      const shared = { sandbox: memorySandbox(), checks: false };
      const api = worker(model, { ...shared, store, queue: { async enqueue() {}, consume() {}, async close() {} } });
      await api.send({ projectId, prompt: 'First' });
      await api.steer({ projectId, prompt: 'Steering' });
      await api.send({ projectId, prompt: 'Queued', queue: true });
      await api.close();

      const isOver = async () => (await store.getProject(projectId)).activeRunId === null;
      const doomed = mortal(store, { atAppend, committed });
      const first = worker(model, { ...shared, store: doomed.store });
      const ended = new Promise((resolve) => first.on('run_finished', async () => (await isOver()) && resolve(false)));
      more = await Promise.race([doomed.died.then(() => true), ended]);
      await expire();
      const second = worker(model, { ...shared, store });
      await expect.poll(isOver, { interval: 5 }).toBe(true);

      const log = await second.projects.history(projectId);
      expect(
        ofType(log, 'user_message').flatMap((entry) => entry.prompt ?? []),
        `at ${atAppend}`,
      ).toEqual(['First', 'Steering', 'Queued']);
      expect(ofType(log, 'run_finished').map(({ status }) => status)).toEqual(['completed', 'completed']);
      await second.close();
    }
  },
);
