import { describe, expect, it } from 'vitest';
import { mortal, storeWithExpiry, worker } from '../../test/crashes.js';
import { DONE, seen } from '../../test/loops.js';
import { bash, file, projectId, prompt, stored, storedPaths, textIn, watchedProvider } from '../../test/projects.js';
import { collect, entryTypes, lastWords, never, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { gate } from '../../test/tool-harness.js';
import { ContextManager, memoryStore } from '../index.js';
import { scriptedModel } from '../testing/index.js';

describe('a crash at every single append', () => {
  const SCRIPT = [
    { thinking: 'Plan.', text: 'Step 0', calls: [write('a.ts', 'one'), write('gone.ts')] },
    {
      text: 'Step 1',
      calls: [{ name: 'edit_file', input: { path: 'a.ts', old_string: 'one', new_string: 'one two' } }, bash('make')],
    },
    {
      text: 'Step 2',
      calls: [
        { name: 'ask_user', input: { question: 'Dark?' } },
        { name: 'delete_file', input: { path: 'gone.ts' } },
      ],
    },
    {
      text: 'Step 3',
      calls: [{ name: 'spawn_subagent', input: { tasks: ['Look'] } }],
      usage: { inputTokens: 190_000 },
    },
    { text: 'Step 4' },
  ];
  // It goes by the request alone, as a real model does.
  const reply = ({ purpose, messages }) =>
    purpose ? { text: 'Notes.' } : SCRIPT[Number(/.*Step (\d)/s.exec(seen(messages))?.[1] ?? -1) + 1];

  async function crashAt(atAppend, committed) {
    const { store, expire } = storeWithExpiry();
    const { sandbox, made } = watchedProvider({ make: (box) => box.writeFiles([file('made.ts')]) });
    const model = scriptedModel(Array(99).fill(reply));
    const shared = { sandbox, context: new ContextManager() };
    const request = { projectId, prompt: 'Go', idempotencyKey: 'once' };
    async function drive(builder) {
      const run = await builder.send(request);
      for await (const { type, questionId } of run) {
        if (type === 'question')
          await builder
            .answer({ projectId, questionId, answer: 'Yes' })
            .catch(({ code }) => expect(code).toBe('question_closed'));
      }
      return run.result;
    }

    const first = mortal(store, { atAppend, committed });
    const crashed = await Promise.race([
      first.died.then(() => true),
      drive(worker(model, { ...shared, store: first.store })).then(() => false),
    ]);
    await expire();
    const second = worker(model, { ...shared, store });
    const result = await drive(second);
    const log = await second.projects.history(projectId);
    const files = {
      paths: await storedPaths(second),
      a: await stored(second, 'a.ts'),
      inSandbox: await textIn(made.at(-1), 'a.ts'),
    };
    await second.close();
    return { crashed, result, log, files, model };
  }

  it.each([false, true])('is recovered from, with the append committed: %s', async (committed) => {
    const calm = await crashAt(Number.POSITIVE_INFINITY, committed);
    const billed = (log) => ofType(log, 'usage').filter(({ purpose }) => purpose === 'research').length;
    expect(billed(calm.log)).toBeGreaterThan(0);
    let crashes = 0;
    for (let more = true; more; crashes++) {
      const { crashed, result, log, files, model } = await crashAt(crashes + 1, committed);
      more = crashed;
      const at = `at append ${crashes + 1}`;
      const ids = (type, key) => ofType(log, type).map((entry) => entry[key]);

      expect([result.status, ids('run_started', 'type').length, ids('run_finished', 'type').length], at).toEqual([
        'completed',
        1,
        1,
      ]);
      expect(ids('tool_result', 'callId').sort(), at).toEqual(ids('tool_call', 'callId').sort());
      const failed = ofType(log, 'tool_result')
        .filter(({ isError }) => isError)
        .map(({ name }) => name);
      expect([[], ['bash']], at).toContainEqual(failed);
      expect([files.a, files.inSandbox, files.paths.includes('gone.ts')], at).toEqual(['one two', 'one two', false]);
      expect(files.paths.includes('made.ts'), at).toBe(failed.length === 0);

      const turns = ofType(log, 'usage').filter(({ purpose }) => ['building', 'self_repair'].includes(purpose));
      expect([turns.length, ids('step_finished', 'type').length, ids('question', 'type').length], at).toEqual([
        5, 5, 1,
      ]);
      // A call that the crash kept from being recorded is made again, and no other.
      expect(billed(log), at).toEqual(billed(calm.log));
      expect(new Set(ids('usage', 'usageId')).size, at).toBe(ids('usage', 'usageId').length);
      expect(ids('usage', 'usageId').length, at).toBeLessThanOrEqual(model.requests.length);
      expect(result.usage.inputTokens, at).toBe(
        ids('usage', 'usage').reduce((sum, { inputTokens }) => sum + inputTokens, 0),
      );
      expect(model.assertDone, at).toThrow(/but only \d+ ran/);
    }
    expect(crashes).toBeGreaterThan(15);
  });
});

describe('a worker', () => {
  it('that lost its lease can write nothing, to the log or to the new sandbox, and its caller still gets the result', async () => {
    const { store, expire } = storeWithExpiry();
    const [paused, woken] = [gate(), gate()];
    const pause = async () => paused.open() ?? woken.opened;
    const { sandbox, made } = watchedProvider({ pause });
    const old = scriptedBuilder([{ calls: [write('a.ts')] }, { calls: [bash('pause'), write('late.ts', 'old')] }], {
      store,
      // The stand-in's own close would stop the other worker's dev server too, which would then restart.
      sandbox: { ...sandbox, async close() {} },
    });
    const run = await old.builder.send({ projectId, prompt: 'Go' });
    await paused.opened;
    await expire();
    const { builder, model } = scriptedBuilder([{ calls: [write('late.ts', 'new')] }, DONE], { store, sandbox });
    await until(builder.events(projectId), 'run_finished');
    const log = await builder.projects.history(projectId);
    woken.open();

    expect((await run.result).status).toBe('completed');
    await expect.poll(() => old.errors.map(({ code }) => code)).toContain('lease_lost');
    await old.builder.close();
    expect(await builder.projects.history(projectId)).toEqual(log);
    expect([made.length, await textIn(made[1], 'late.ts'), await textIn(made[1], 'a.ts')]).toEqual([
      2,
      'new',
      'export {};\n',
    ]);
    expect(lastWords(model.requests[0])).toMatch(/^Interrupted by a fault of the system/);
  });

  it.each([
    [2, undefined],
    [3, 'worker_crashed'],
  ])('that is the next after %i have died ends the run with the code %s', async (deaths, code) => {
    const { store, expire } = storeWithExpiry();
    const { sandbox } = watchedProvider();
    for (let count = 0; count < deaths; count++) {
      const { store: own, died, kill } = mortal(store);
      const builder = worker(scriptedModel([kill]), { store: own, sandbox });
      if (count === 0) void builder.send({ projectId, prompt: 'Go' });
      await died;
      await expire();
    }
    const log = await until(scriptedBuilder([DONE], { store, sandbox }).builder.events(projectId), 'run_finished');
    expect([log.at(-1).error?.code, ofType(log, 'step_discarded').length]).toEqual([code, deaths]);
  });
});

describe('close', () => {
  it('lets the calls in progress finish, and hands the run to the next orchestrator with no crash counted', async () => {
    const [started, released] = [gate(), gate()];
    const slow = (box) => started.open() ?? released.opened.then(() => box.writeFiles([file('made.ts')]));
    const { sandbox, made } = watchedProvider({ slow });
    const shared = { store: memoryStore(), sandbox };
    const first = scriptedBuilder([{ calls: [bash('slow')] }, never], shared).builder;
    const run = await first.send({ projectId, prompt: 'Go' });
    await started.opened;
    setTimeout(released.open, 30);
    await first.close();
    expect(await run.result).toMatchObject({ status: 'aborted', error: { code: 'closed' } });

    const { builder, model } = scriptedBuilder([DONE], shared);
    const log = await until(builder.events(projectId), 'run_finished');
    expect(log.at(-1)).toMatchObject({ status: 'completed', changedFiles: ['made.ts'] });
    expect([lastWords(model.requests[0]), made.length, ofType(log, 'run_resumed')[0].crashed]).toEqual([
      '[Exit code 0.]',
      1,
      false,
    ]);
  });

  it('marks a reply that it cut off as lost, and does not hand over a run that was aborted', async () => {
    const shared = { store: memoryStore(), sandbox: watchedProvider().sandbox };
    const first = scriptedBuilder([{ text: 'One', fault: 'stall' }], shared).builder;
    await until(await first.send({ projectId, prompt: 'Go' }), 'text');
    await first.close();
    const second = scriptedBuilder([{ text: 'Two', fault: 'stall' }], shared).builder;
    const run = await second.activeRun(projectId);
    await until(run, 'text');
    await second.abort(projectId);
    await second.close();

    expect((await run.result).error).toBeUndefined();
    expect(ofType(await collect(run), 'usage').map(({ purpose }) => purpose)).toEqual(['lost', 'building']);
    expect(await shared.store.dueProjects(9)).toEqual([]);
  });

  it("leaves a question's deadline to the next orchestrator, and a question with none undisturbed", async () => {
    const shared = { store: memoryStore(), sandbox: watchedProvider().sandbox };
    for (const [id, questionTimeoutMs] of [
      ['patient', undefined],
      [projectId, 300],
    ]) {
      const { builder } = scriptedBuilder([{ calls: [{ name: 'ask_user', input: { question: 'Dark?' } }] }, never], {
        ...shared,
        questionTimeoutMs,
      });
      await until(await builder.send({ projectId: id, prompt: 'Go' }), 'question');
      await builder.close();
    }
    const { builder } = scriptedBuilder([DONE], { ...shared, leaseMs: 900 });
    expect(entryTypes(await until(builder.events(projectId), 'run_finished'))).toContain('question_expired');
    expect(await shared.store.dueProjects(9)).toEqual([]);
  });
});

describe('an idempotency key', () => {
  it('runs once, however it is repeated: at the same time, during the run or after later ones', async () => {
    const { builder, model } = scriptedBuilder([DONE, DONE]);
    const send = () => builder.send({ projectId, prompt: 'Go', idempotencyKey: 'one' });
    const runs = await Promise.all([send(), send(), send()]);
    await runs[0].result;
    await prompt(builder, { idempotencyKey: 'two' });
    runs.push(await send());

    model.assertDone();
    expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
    for (const run of runs) expect(await run.result).toEqual(await runs[0].result);
    await expect(builder.send({ projectId, prompt: 'Other', idempotencyKey: 'one' })).rejects.toThrow('another prompt');
  });
});
