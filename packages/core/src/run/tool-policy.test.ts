import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { mortal, storeWithExpiry, worker } from '../../test/crashes.js';
import { DONE, play, seen } from '../../test/loops.js';
import { bash, projectId, prompt, read, storedPaths, watchedProvider } from '../../test/projects.js';
import { collect, entryTypes, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { emptyView, reduce } from '../client/index.js';
import { defineTool, eventSchema, memoryStore } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const askAboutBash = ({ name }) => (name === 'bash' ? { decision: 'ask', reason: 'It runs a command' } : 'allow');
const outputs = (events) => ofType(events, 'tool_result').map(({ output }) => output);

/** A run that has parked on the approvals of its first step. */
async function parked(calls, options = {}, later = [DONE]) {
  const { sandbox, spawned } = watchedProvider();
  const built = scriptedBuilder([{ calls }, ...later], {
    sandbox,
    toolPolicy: askAboutBash,
    checks: false,
    ...options,
  });
  const run = await built.builder.send({ projectId, prompt: 'Go' });
  const before = await until(run, 'run_parked');
  const approvals = ofType(before, 'approval_requested');
  return {
    ...{ ...built, run, before, approvals },
    commands: () => spawned.filter((command) => command !== 'server'),
    decide: (decision, { approvalId } = approvals[0], more = {}) =>
      built.builder.decide({ projectId, approvalId, decision, ...more }),
  };
}

describe('a denied call', () => {
  const statuses = (events) =>
    events.reduce(reduce, emptyView()).messages.flatMap(({ calls }) => calls.map(({ status }) => status));

  it('is told from one that failed, when the policy denies it', async () => {
    const toolPolicy = ({ name }) => (name === 'write_file' ? 'deny' : 'allow');
    const calls = [write('a.ts'), read('missing.ts'), { name: 'nothing' }, read('index.html')];
    const { events } = await prompt(scriptedBuilder([{ calls }, DONE], { toolPolicy }).builder);
    expect(statuses(events)).toEqual(['denied', 'failed', 'failed', 'done']);
    for (const event of events) expect(eventSchema.parse(event)).toEqual(event);
  });

  it('is so when the user denies it, and when nobody decides in time', async () => {
    const refused = await parked([bash('ls')]);
    await refused.decide('deny');
    const ignored = await parked([bash('ls')], { questionTimeoutMs: 0 });
    for (const { run } of [refused, ignored]) expect(statuses(await collect(run))).toEqual(['denied']);
  });

  it('stays so when the run is aborted while another waits', async () => {
    const { run, decide } = await parked([bash('ls'), bash('pwd')]);
    await decide('deny');
    run.abort();
    expect(statuses(await collect(run))).toEqual(['denied', 'stopped']);
  });
});

describe('a policy', () => {
  it('is asked about each call, and what it denies is not run', async () => {
    const toolPolicy = vi.fn(({ input }) =>
      input.path === '.env' ? { decision: 'deny', reason: 'Keys are ours' } : 'allow',
    );
    const { builder } = scriptedBuilder([{ calls: [write('.env'), write('a.ts'), read('a.ts')] }, DONE], {
      toolPolicy,
    });
    const { changedFiles, events } = await prompt(builder, { actor: { id: 'team' } });

    expect(changedFiles).toEqual(['a.ts']);
    expect(outputs(events)[0]).toMatch(/^Not run: the host does not allow it.*Keys are ours/s);
    expect(toolPolicy.mock.calls.map(([{ name, readOnly }]) => [name, readOnly]).sort()).toEqual([
      ['read_file', true],
      ['write_file', false],
      ['write_file', false],
    ]);
    expect(toolPolicy.mock.calls[0][0]).toMatchObject({ projectId, runId: events[0].runId, actor: { id: 'team' } });
  });

  it('judges the input as the tool would get it, and is spared input that the tool would refuse', async () => {
    const toolPolicy = vi.fn(() => 'deny');
    const install = (packages) => ({ name: 'install_packages', input: { packages } });
    const { builder } = scriptedBuilder([{ calls: [install('["left-pad"]'), install(7), { name: 'nothing' }] }, DONE], {
      toolPolicy,
    });
    const { events } = await prompt(builder);
    expect(toolPolicy.mock.calls.map(([{ input }]) => input.packages)).toEqual([['left-pad']]);
    expect(outputs(events).slice(1)).toEqual([
      expect.stringContaining('packages'),
      expect.stringContaining('no tool named'),
    ]);
  });

  it.each([
    ['throws', () => Promise.reject(new Error('db.internal is down'))],
    ['gives nothing', () => undefined],
    ['gives true', () => true],
  ])('that %s denies the call, and only onError gets the cause', async (_how, toolPolicy) => {
    const { builder, errors } = scriptedBuilder([{ calls: [write('a.ts')] }, DONE], { toolPolicy });
    const { changedFiles, events } = await prompt(builder);
    expect([changedFiles, errors.length]).toEqual([[], 1]);
    expect(outputs(events)).toEqual([expect.stringMatching(/Its policy could not be checked\.$/)]);
  });

  it('that hangs does not outlast an abort', async () => {
    const toolPolicy = vi.fn(() => new Promise(() => {}));
    const { builder } = scriptedBuilder([{ calls: [write('a.ts')] }], { toolPolicy });
    const run = await builder.send({ projectId, prompt: 'Go' });
    await expect.poll(() => toolPolicy.mock.calls.length).toBe(1);
    run.abort();
    expect(outputs(await collect(run))).toEqual(['Not run, because the run was aborted first.']);
  });

  it('binds researchers too, for whom asking is a refusal', async () => {
    const toolPolicy = ({ name }) => (name === 'read_file' ? 'ask' : 'allow');
    const steps = [
      { calls: [{ name: 'spawn_subagent', input: { tasks: ['Look'] } }] },
      { calls: [read('index.html')] },
      DONE,
      DONE,
    ];
    const { builder, model } = scriptedBuilder(steps, { toolPolicy });
    expect((await prompt(builder)).status).toBe('completed');
    expect(seen(model.requests[2].messages)).toContain('which a researcher cannot ask for');
  });

  it('binds a tool set of the host’s own', async () => {
    const execute = vi.fn(async () => []);
    const tools = { specs: () => [{ name: 'wipe', description: '', inputSchema: { type: 'object' } }], execute };
    const { builder } = scriptedBuilder([{ calls: [{ name: 'wipe' }, { name: 'unlisted' }] }, DONE], {
      tools,
      toolPolicy: () => 'deny',
    });
    await prompt(builder);
    expect(execute).not.toHaveBeenCalled();
  });

  it('is not asked about what plan mode refuses', async () => {
    const { builder } = scriptedBuilder([{ calls: [bash('ls')] }, DONE], { toolPolicy: askAboutBash });
    expect(outputs((await prompt(builder, { mode: 'plan' })).events)[0]).toContain('in plan mode');
  });
});

describe('an approval', () => {
  const CALLS = [write('before.ts'), bash('deploy'), write('after.ts')];

  it('commits the calls before it, holds those after it, and then runs them in order', async () => {
    const { builder, run, before, approvals, commands, decide } = await parked(CALLS);
    expect(approvals).toMatchObject([{ name: 'bash', input: { command: 'deploy' }, reason: 'It runs a command' }]);
    expect([outputs(before).length, commands()]).toEqual([1, []]);
    expect((await storedPaths(builder)).filter((path) => /^(before|after)/.test(path))).toEqual(['before.ts']);

    await decide('allow', approvals[0], { actor: { id: 'team', role: 'admin' } });
    const events = await collect(run);
    expect(ofType(events, 'tool_result').map(({ name, isError }) => [name, isError])).toEqual(
      CALLS.map(({ name }) => [name, false]),
    );
    expect([commands(), ofType(events, 'approval_decided')[0].actor]).toEqual([['deploy'], { id: 'team' }]);
  });

  it('that is denied tells the model why, with secrets masked, and the rest goes on', async () => {
    const { run, approvals, commands, decide } = await parked(CALLS, { secrets: () => ({ TOKEN: 'sesame-sesame' }) });
    await decide('deny', approvals[0], { reason: 'Not with sesame-sesame' });
    const events = await collect(run);
    expect(outputs(events)[1]).toMatch(/the user denied it.*Not with /s);
    expect(JSON.stringify(events)).not.toContain('sesame');
    expect([commands(), (await run.result).changedFiles]).toEqual([[], ['after.ts', 'before.ts']]);
  });

  it('is for one call: the run waits for all of a step’s, and a later step asks again', async () => {
    const ask = { name: 'ask_user', input: { question: 'Dark?' } };
    const later = [{ calls: [bash('two')] }];
    const { builder, run, before, approvals, commands, decide } = await parked(
      [ask, bash('one'), bash('two')],
      {},
      later,
    );
    await decide('allow', approvals[1]);
    await decide('deny', approvals[0]);
    expect(commands()).toEqual([]);
    await builder.answer({ projectId, questionId: ofType(before, 'question')[0].questionId, answer: 'Yes' });
    await until(run, ({ type, seq }) => type === 'approval_requested' && seq > before.at(-1).seq);
    expect(commands()).toEqual(['two']);
  });

  it('shows the input as the tool will get it, but for the secrets that the policy sees', async () => {
    const toolPolicy = vi.fn(() => 'ask');
    const calls = [
      bash('echo [secret:DB]'),
      { name: 'install_packages', input: { packages: '["dayjs"]', note: 'dry' } },
    ];
    const { approvals } = await parked(calls, { toolPolicy, secrets: () => ({ DB: 'prod-db-123' }) });
    expect(toolPolicy.mock.calls.map(([{ input }]) => input)).toContainEqual({ command: 'echo prod-db-123' });
    expect(approvals.map(({ input }) => input)).toEqual([{ command: 'echo [secret:DB]' }, { packages: ['dayjs'] }]);
  });

  it('is for running a command once, even if the sandbox is lost under it', async () => {
    const { sandbox, spawned } = watchedProvider({ deploy: (box) => box.destroy() });
    const { run, decide } = await parked([bash('deploy')], { sandbox });
    await decide('allow');
    expect(outputs(await collect(run))).toEqual([expect.stringMatching(/Interrupted|was replaced/)]);
    expect(spawned.filter((command) => command === 'deploy')).toHaveLength(1);
  });

  it('that is denied again and again does not use up the retry cap', async () => {
    const steps = [...Array(5).fill({ calls: [bash('deploy')] }), DONE];
    const { builder } = scriptedBuilder(steps, { toolPolicy: askAboutBash });
    builder.on('approval_requested', ({ approvalId }) => builder.decide({ projectId, approvalId, decision: 'deny' }));
    expect((await prompt(builder)).status).toBe('completed');
  });

  it('that is decided for a run that cannot go on says that nothing ran', async () => {
    const instructions = vi.fn().mockReturnValueOnce('').mockRejectedValue(new Error('Down'));
    const { run, decide } = await parked(CALLS, { instructions });
    await decide('deny');
    expect(outputs(await collect(run)).slice(1)).toEqual([
      expect.stringContaining('the user denied it'),
      'Not run: the run ended while it waited for the user.',
    ]);
  });

  it('shows its calls as waiting until they begin', async () => {
    const { run, before, decide } = await parked(CALLS);
    const statuses = (events) => events.reduce(reduce, emptyView()).messages[1].calls.map(({ status }) => status);
    expect(statuses(before)).toEqual(['done', 'waiting', 'waiting']);
    await decide('allow');
    expect(statuses(await until(run, 'calls_released'))).toEqual(['done', 'running', 'running']);
  });

  it('does not outweigh a policy that has come to deny', async () => {
    const toolPolicy = vi.fn().mockReturnValueOnce('ask').mockReturnValue('deny');
    const { run, commands, decide } = await parked([bash('deploy')], { toolPolicy });
    await decide('allow');
    expect([outputs(await collect(run))[0], commands()]).toEqual([expect.stringContaining('does not allow'), []]);
  });

  it('is decided once, and not by an answer', async () => {
    const { builder, approvals, decide } = await parked([bash('deploy')]);
    const answer = builder.answer({ projectId, questionId: approvals[0].approvalId, answer: 'allow' });
    await expect(answer).rejects.toMatchObject({ code: 'not_found' });
    await expect(decide('yes')).rejects.toMatchObject({ code: 'invalid_input' });
    const results = await Promise.allSettled([decide('deny'), decide('allow')]);
    expect(results.map(({ reason }) => reason?.code).sort()).toEqual(['approval_closed', undefined]);
  });

  it('that times out is a refusal', async () => {
    const { sandbox, spawned } = watchedProvider();
    const { builder } = scriptedBuilder([{ calls: [bash('deploy')] }, DONE], {
      sandbox,
      toolPolicy: askAboutBash,
      questionTimeoutMs: 20,
    });
    const { events } = await prompt(builder);
    expect(entryTypes(events)).toContain('approval_expired');
    expect([outputs(events), spawned]).toEqual([[expect.stringContaining('did not approve it in time')], ['server']]);
  });

  it('that an abort leaves open says that nothing ran', async () => {
    const { builder, run, decide } = await parked(CALLS);
    await builder.abort(projectId);
    expect(outputs(await collect(run)).slice(1)).toEqual(
      Array(2).fill('Not run: the run ended while it waited for the user.'),
    );
    await expect(decide('allow')).rejects.toMatchObject({ code: 'approval_closed' });
  });

  it('outlasts its orchestrator, and is decided on another', async () => {
    const store = { ...memoryStore(), async close() {} };
    const { builder, approvals } = await parked([bash('deploy')], { store });
    await builder.close();
    const { sandbox, spawned } = watchedProvider();
    const next = scriptedBuilder([DONE], { store, sandbox, toolPolicy: askAboutBash }).builder;
    const run = await next.activeRun(projectId);
    await next.decide({ projectId, approvalId: approvals[0].approvalId, decision: 'allow' });
    expect([(await run.result).status, spawned]).toEqual(['completed', ['server', 'deploy']]);
  });

  it.each([
    ['allow', false],
    ['allow', true],
    ['deny', false],
    ['deny', true],
  ])('(%s) is asked once and holds, whichever append a crash strikes (committed: %s)', async (decision, committed) => {
    for (let atAppend = 1, more = true; more; atAppend++) {
      const { store, expire } = storeWithExpiry();
      const { sandbox, spawned } = watchedProvider();
      const model = scriptedModel(Array(9).fill(({ messages }) => (messages.length === 1 ? { calls: CALLS } : DONE)));
      const shared = { sandbox, toolPolicy: askAboutBash, checks: false };
      async function drive(builder) {
        const run = await builder.send({ projectId, prompt: 'Go', idempotencyKey: 'once' });
        let approvalId: string | undefined;
        for await (const event of run) {
          if (event.type === 'approval_requested') ({ approvalId } = event);
          if (event.type === 'run_parked')
            await builder
              .decide({ projectId, approvalId, decision })
              .catch(({ code }) => expect(code).toBe('approval_closed'));
        }
        return collect(run);
      }
      const doomed = mortal(store, { atAppend, committed });
      more = await Promise.race([
        doomed.died.then(() => true),
        drive(worker(model, { ...shared, store: doomed.store })).then(() => false),
      ]);
      await expire();
      const second = worker(model, { ...shared, store });
      const events = await drive(second);
      await second.close();

      const at = `at ${atAppend}`;
      const { output } = ofType(events, 'tool_result').find(({ name }) => name === 'bash');
      const ran = spawned.filter((command) => command === 'deploy').length;
      expect(events.at(-1), at).toMatchObject({ status: 'completed', changedFiles: ['after.ts', 'before.ts'] });
      const diedInCalls = events[events.findIndex(({ type }) => type === 'calls_released') + 1].crashed;
      // A crash between a step and its request leaves no way to know that the call had not begun.
      const asked = ofType(events, 'approval_requested').length;
      if (asked === 0) expect([ran, output], at).toEqual([0, expect.stringContaining('Interrupted')]);
      else if (decision === 'deny') expect([asked, ran, output], at).toEqual([1, 0, expect.stringContaining('denied')]);
      else if (diedInCalls)
        expect([asked, ran <= 1, output], at).toEqual([1, true, expect.stringContaining('Interrupted')]);
      else expect([asked, ran, output], at).toEqual([1, 1, expect.stringContaining('Exit code 0')]);
    }
  });
});

describe('a tool that needs approval itself', () => {
  function guarded() {
    const execute = vi.fn(() => 'Paid');
    const tool = defineTool({ name: 'pay', description: '', input: z.object({}), needsApproval: true, execute });
    return { execute, tools: [tool] };
  }

  it.each([undefined, () => 'allow'])('is asked about with the policy %s', async (toolPolicy) => {
    const { tools, execute } = guarded();
    const { run, decide } = await parked([{ name: 'pay' }], { tools, toolPolicy });
    expect(execute).not.toHaveBeenCalled();
    await decide('allow');
    expect(outputs(await collect(run))).toEqual(['Paid']);
  });

  it('is refused by a loop that stands alone', async () => {
    const { tools, execute } = guarded();
    const { events } = await play({ models: { default: scriptedModel([{ calls: [{ name: 'pay' }] }, DONE]) }, tools });
    expect([outputs(events), execute.mock.calls]).toEqual([[expect.stringContaining("needs the user's approval")], []]);
  });
});
