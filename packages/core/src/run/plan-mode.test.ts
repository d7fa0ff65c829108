import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { DONE, seen } from '../../test/loops.js';
import { bash, projectId, prompt, read, stored, storedPaths, watchedProvider } from '../../test/projects.js';
import { collect, entryTypes, lastWords, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { builtinTools, defineTool, ToolRegistry } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const PLAN = { text: '1. A list of habits\n2. Streaks' };
const plan = (builder, options = {}) => prompt(builder, { mode: 'plan', ...options });
const call = (name: string, input = {}) => ({ name, input });

describe('in plan mode', () => {
  it('every tool that could change something is refused, and the others run', async () => {
    const deploy = vi.fn();
    const tools = [defineTool({ name: 'deploy', description: '', input: z.object({}), execute: deploy })];
    const changing = [
      write('a.ts'),
      call('edit_file', { path: 'src/App.tsx', old_string: 'Your app', new_string: 'Mine' }),
      call('delete_file', { path: 'src/App.tsx' }),
      bash('touch b.ts'),
      call('install_packages', { packages: ['dayjs'] }),
      call('restart_preview'),
      call('deploy'),
    ];
    const reading = [read('src/App.tsx'), call('list_files'), call('grep', { pattern: 'App' }), call('read_logs')];
    const { sandbox, spawned } = watchedProvider();
    const { builder } = scriptedBuilder([{ calls: [...changing, ...reading] }, PLAN], { sandbox, tools });
    const { status, changedFiles, verdict, events } = await plan(builder);

    const refused = ofType(events, 'tool_result').filter(({ isError }) => isError);
    expect(refused.map(({ name }) => name)).toEqual(changing.map(({ name }) => name));
    for (const { output } of refused) expect(output).toContain('in plan mode you can only read and ask');
    expect([status, changedFiles, verdict, deploy.mock.calls, spawned]).toEqual([
      'completed',
      [],
      undefined,
      [],
      ['server'],
    ]);
    expect(await stored(builder, 'src/App.tsx')).toContain('Your app');
  });

  it('the model can ask and send researchers, and the mode outlasts the wait', async () => {
    const asking = [call('spawn_subagent', { tasks: ['Look'] }), call('ask_user', { question: 'Dark?' })];
    const { builder } = scriptedBuilder([{ calls: asking }, { text: 'Found.' }, { calls: [write('a.ts')] }, PLAN]);
    const run = await builder.send({ projectId, prompt: 'Go', mode: 'plan' });
    const [{ questionId }] = ofType(await until(run, 'run_parked'), 'question');
    await builder.answer({ projectId, questionId, answer: 'Yes' });

    expect(ofType(await collect(run), 'tool_result').map(({ isError }) => isError)).toEqual([false, false, true]);
    expect(await storedPaths(builder)).not.toContain('a.ts');
  });

  it('a tool set of the host’s own never gets a call that is refused', async () => {
    const execute = vi.fn(async (calls) => calls.map(({ callId, name }) => ({ callId, name, output: 'ok' })));
    const spec = (name: string, more = {}) => ({ name, description: '', inputSchema: { type: 'object' }, ...more });
    const tools = { specs: () => [spec('look', { readOnly: true }), spec('wipe')], execute };
    const { builder } = scriptedBuilder([{ calls: [call('wipe'), call('unlisted'), call('look')] }, PLAN], { tools });
    await plan(builder);
    expect(execute.mock.calls.flatMap(([calls]) => calls.map(({ name }) => name))).toEqual(['look']);
  });

  it('a registry refuses by itself', async () => {
    const calls = [{ type: 'tool_call' as const, callId: 'a', ...bash('ls') }];
    const [{ output }] = await new ToolRegistry(builtinTools).execute(calls, { mode: 'plan' });
    expect(output).toContain('in plan mode');
  });

  it('a plan with code in it is not sent back to be written', async () => {
    const code = `\`\`\`tsx\n${'export const App = () => <main>Habits</main>;\n'.repeat(30)}\`\`\``;
    const { builder } = scriptedBuilder([{ text: code }]);
    expect((await plan(builder, { prompt: 'Build a habit tracker' })).plan.text).toBe(code);
  });

  it('a summary says that the mode still holds', async () => {
    const full = { calls: [read('src/App.tsx')], usage: { inputTokens: 190_000 } };
    const model = scriptedModel([full, PLAN], { summary: { text: 'Notes.' } });
    const { builder } = scriptedBuilder([], { models: { default: model } });
    expect(entryTypes((await plan(builder)).events)).toContain('context_compacted');
    expect(seen(model.requests.at(-1).messages)).toContain('you can only read and ask');
  });
});

describe('a plan', () => {
  it('is the last reply, whole, and one call builds it', async () => {
    const steps = [
      { text: 'Looking.', calls: [read('src/App.tsx')] },
      { text: '1. A list of hab', finish: 'length' as const },
      { text: 'its\n2. Streaks' },
      { calls: [write('src/habits.ts')] },
      DONE,
    ];
    const { builder, model } = scriptedBuilder(steps, { checks: false });
    const planned = await plan(builder);
    const { planId } = planned.plan;
    expect(ofType(planned.events, 'plan')).toMatchObject([{ planId, ...PLAN }]);

    const run = await builder.approvePlan({ projectId, planId, actor: { id: 'team' } });
    const result = await run.result;
    expect([result.status, result.changedFiles, result.plan]).toEqual(['completed', ['src/habits.ts'], undefined]);
    expect((await collect(run))[0]).toMatchObject({ type: 'run_started', planId, actor: { id: 'team' } });
    expect(lastWords(model.requests[3])).toContain(`I approve this plan. Build it.\n\n${PLAN.text}`);
  });

  it('comes only from a run that completed', async () => {
    const { builder } = scriptedBuilder([{ text: 'First', calls: [read('index.html')] }], { maxTurns: 1 });
    const { status, plan: none, events } = await plan(builder);
    expect([status, none, ofType(events, 'plan')]).toEqual(['max_turns', undefined, []]);
  });

  it('is not made up for a loop that took no step', async () => {
    const loop = { run: () => ({ result: Promise.resolve({ status: 'completed' as const }) }) };
    expect((await plan(scriptedBuilder([], { loop }).builder)).plan).toBeUndefined();
  });

  it('is offered again if its build takes no step, and not if it takes one', async () => {
    let allow = true;
    const gates = [{ check: () => ({ allow, reason: 'No credit' }) }];
    const { builder } = scriptedBuilder([PLAN, { calls: [write('a.ts')] }, { fault: 'auth' }], { gates });
    const { planId } = (await plan(builder)).plan;
    const build = async () => collect(await builder.approvePlan({ projectId, planId }));
    allow = false;
    expect((await build()).slice(-2)).toMatchObject([{ type: 'plan', planId, ...PLAN }, { status: 'blocked' }]);
    allow = true;
    expect((await build()).at(-1)).toMatchObject({ status: 'failed', changedFiles: ['a.ts'] });
    await expect(build()).rejects.toMatchObject({ code: 'plan_closed' });
  });

  it('is approved once, and not after another run', async () => {
    const { builder } = scriptedBuilder([PLAN, { text: 'A better plan' }, DONE]);
    const [first, second] = [(await plan(builder)).plan, (await plan(builder)).plan];
    const approve = ({ planId }, idempotencyKey?) => builder.approvePlan({ projectId, planId, idempotencyKey });
    await expect(approve(first)).rejects.toMatchObject({ code: 'plan_closed' });
    await expect(approve({ planId: 'none' })).rejects.toMatchObject({ code: 'not_found' });

    const [one, other] = await Promise.allSettled([approve(second, 'a'), approve(second, 'b')]);
    expect([one.status, other.reason?.code]).toEqual(['fulfilled', 'plan_closed']);
    await one.value.result;
    expect((await approve(second, 'a')).id).toBe(one.value.id);
  });
});

it('each request extends the one before, byte for byte, from plan to build and back', async () => {
  const signed = (reply) => ({ thinking: 'Hm.', ...reply });
  const steps = [{ calls: [read('index.html'), write('a.ts')] }, PLAN, { calls: [write('a.ts')] }, DONE, DONE, PLAN];
  const { builder, model } = scriptedBuilder(steps.map(signed), { checks: false, instructions: 'Be brief.' });
  const { planId } = (await plan(builder)).plan;
  await (await builder.approvePlan({ projectId, planId })).result;
  await prompt(builder);
  await plan(builder);
  model.assertDone();

  const wire = model.requests.map(({ system, tools, messages }) =>
    JSON.stringify([system, tools, messages]).slice(0, -2),
  );
  for (const [index, request] of wire.slice(1).entries())
    expect(request.slice(0, wire[index].length)).toBe(wire[index]);
  const told = [0, 2, 4, 5].map(
    (index) => /<plan_mode>\s*(The user wants|It is over)/.exec(lastWords(model.requests[index]))?.[1],
  );
  expect(told).toEqual(['The user wants', 'It is over', undefined, 'The user wants']);
});

it('a replacement loop can read the project in plan mode, and change it by no route', async () => {
  let codes: unknown[];
  async function plan({ workspace, journal, signal }) {
    const { files, preview } = workspace;
    const attempts = [
      files.read('package.json'),
      files.write('a.ts', 'x'),
      files.delete('src'),
      workspace.run('touch a.ts', { signal, timeoutMs: 1_000 }),
      workspace.addPackages(['clsx'], { signal, dev: false }),
      preview.restart(),
      journal.record({
        type: 'checkpoint',
        checkpointId: 'x',
        reason: 'step',
        changes: [{ path: 'index.html', file: null }],
      }),
    ];
    codes = (await Promise.allSettled(attempts)).map(({ reason }) => reason?.code);
    return { status: 'completed' };
  }
  const { builder } = scriptedBuilder([], { loop: { run: (options) => ({ result: plan(options) }) } });

  expect((await prompt(builder, { mode: 'plan' })).changedFiles).toEqual([]);
  expect(codes).toEqual([undefined, ...Array(5).fill('forbidden'), 'invalid_input']);
});
