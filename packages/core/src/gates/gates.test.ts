import { afterEach, describe, expect, it, vi } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, projectId, prompt, read, stored, storedPaths, watchedProvider } from '../../test/projects.js';
import { lastWords, never, ofType, scriptedBuilder, write } from '../../test/runs.js';
import { budgetGate, creditGate, entitlementGate } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const paid = (costUsd, calls = [write('a.ts')]) => ({
  calls,
  usage: { inputTokens: 1_000, outputTokens: 100, costUsd },
});
const research = { name: 'spawn_subagent', input: { tasks: ['Look'] } };

afterEach(() => vi.useRealTimers());

describe('rule 16: a gate ends a run as blocked', () => {
  it.each([
    [creditGate({ balance: () => 0 }), 'no_credit', /no credit/],
    [creditGate({ balance: () => undefined }), 'no_credit', /no credit/],
    [budgetGate({ project: { usd: 0 } }), 'over_budget', /budget of \$0/],
    [entitlementGate({ models: ['other'] }), 'not_entitled', /model "scripted"/],
    [entitlementGate(async () => ({ projectTypes: ['mobile'] })), 'not_entitled', /project type "web"/],
    [{ check: () => ({ allow: false, reason: 'Not on Sundays.' }) }, 'blocked', /^Not on Sundays\.$/],
    [
      { check: () => Promise.reject(new Error('db password wrong')) },
      'blocked',
      /could not check whether it is allowed/,
    ],
    [{ check: () => true }, 'blocked', /could not check whether it is allowed/],
    [
      { check: ({ action }) => (action === 'use_tool' ? undefined : { allow: true }) },
      'blocked',
      /could not check whether it is allowed/,
    ],
  ])('before any sandbox or model is touched (%#)', async (gate, code, message) => {
    const { sandbox, made } = watchedProvider();
    const { builder, model, errors } = scriptedBuilder([], {
      sandbox,
      gates: [{ check: () => ({ allow: true }) }, gate],
    });
    expect(await prompt(builder)).toMatchObject({
      status: 'blocked',
      error: { code, message: expect.stringMatching(message) },
    });
    expect([made, model.requests, errors.length > 0]).toEqual([[], [], message.source.includes('could not')]);
  });

  it('when it never answers', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const check = vi.fn(never);
    const result = prompt(scriptedBuilder([], { gates: [{ check }] }).builder);
    while (check.mock.calls.length === 0) await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(30_000);
    expect((await result).status).toBe('blocked');
  });

  it("in mid-run when the actor's credit runs out, with the work so far kept, and goes on after a top-up", async () => {
    const balances = { team: 1 };
    const gates = [creditGate({ balance: ({ actor }) => balances[actor.id] })];
    const { builder, model } = scriptedBuilder([paid(0.5), paid(0.5, [write('b.ts')]), DONE], { gates });
    builder.on('usage', ({ usage }) => Object.assign(balances, { team: balances.team - (usage.costUsd ?? 0) }));

    expect(await prompt(builder, { actor: { id: 'team' } })).toMatchObject({
      status: 'blocked',
      changedFiles: ['a.ts', 'b.ts'],
    });
    balances.team = 5;
    expect((await prompt(builder, { actor: { id: 'team' } })).status).toBe('completed');
    model.assertDone();
  });

  it.each([
    [{ run: { usd: 1.01 } }, 'completed', 'completed'],
    [{ run: { usd: 1 } }, 'blocked', 'completed'],
    [{ project: { usd: 1.2 } }, 'completed', 'blocked'],
    [{ run: { tokens: 2_201 } }, 'completed', 'completed'],
    [{ run: { tokens: 2_200 } }, 'blocked', 'completed'],
  ])('with the budget %j: %s, then %s', async (budgets, ...expected) => {
    const last = paid(0.25, []);
    const { builder } = scriptedBuilder([paid(0.5), paid(0.5), { ...last, ...DONE }, { ...last, ...DONE }], {
      gates: [budgetGate(budgets)],
    });
    expect([(await prompt(builder)).status, (await prompt(builder)).status]).toEqual(expected);
  });

  it('when a budget in dollars meets a model with no price', async () => {
    const { builder } = scriptedBuilder([paid(undefined)], { gates: [budgetGate({ run: { usd: 5 } })] });
    expect((await prompt(builder)).error.message).toContain('no price');
  });

  it("but an earlier run's unpriced call does not block the project for good", async () => {
    const gates = [budgetGate({ project: { usd: 5 } })];
    const { builder } = scriptedBuilder([paid(undefined), { ...paid(1, []), ...DONE }], { gates });
    expect([(await prompt(builder)).status, (await prompt(builder)).status]).toEqual(['blocked', 'completed']);
  });

  it.each([
    ['research', [{ calls: [research] }]],
    ['compaction', [{ calls: [write('a.ts')] }, { calls: [write('b.ts')], usage: { inputTokens: 190_000 } }]],
  ])('before a call for %s', async (denied, steps) => {
    let broke = false;
    const check = ({ purpose }) => {
      broke ||= purpose === denied;
      return broke ? { allow: false, reason: 'No.' } : { allow: true };
    };
    const { builder, model } = scriptedBuilder(steps, { gates: [{ check }] });
    expect((await prompt(builder)).status).toBe('blocked');
    model.assertDone();
  });

  it('and a project that never had a sandbox can still be edited', async () => {
    const { builder } = scriptedBuilder([], { gates: [creditGate({ balance: () => 0 })] });
    await prompt(builder);
    await builder.files.write(projectId, 'a.ts', 'mine');
    expect([await stored(builder, 'a.ts'), await storedPaths(builder)]).toEqual([
      'mine',
      expect.arrayContaining(['package.json']),
    ]);
  });
});

describe('entitlements', () => {
  it('rule 5: keep routing and failover off a model', async () => {
    const main = scriptedModel([{ ...paid(0), usage: { inputTokens: 160_000 } }, { fault: 'auth' }], { id: 'main' });
    const [large, spare] = ['large', 'spare'].map((id) => scriptedModel([], { id, contextWindow: 1e6 }));
    const models = { default: main, fallback: spare, available: [large] };
    const { error, events } = await prompt(
      scriptedBuilder([], { models, gates: [entitlementGate({ models: ['main'] })] }).builder,
    );
    expect([error.code, ofType(events, 'model_switched')]).toEqual(['model_auth', []]);
  });

  it('take a tool away, and refuse a call to it', async () => {
    const { sandbox, spawned } = watchedProvider();
    const { builder, model } = scriptedBuilder([{ calls: [bash('ls')] }, DONE], {
      sandbox,
      gates: [entitlementGate({ tools: ['read_file'] })],
    });
    await prompt(builder);
    expect([model.requests[0].tools.map(({ name }) => name), spawned]).toEqual([['read_file'], ['server']]);
    expect(lastWords(model.requests[1])).toContain('not available');
  });

  it('refuse a misspelt limit, which would otherwise allow everything', () => {
    expect(() => entitlementGate({ model: ['a'] })).toThrow('"model"');
    expect(() => budgetGate({ run: { dollars: 1 } })).toThrow('"dollars"');
  });
});

it('usage is recorded for each model call, with its purpose, and estimates are marked and priced', async () => {
  const counted = (step, inputTokens = 5_000) => ({
    ...step,
    usage: { inputTokens, cacheReadTokens: 4_000, costUsd: 1 },
  });
  const steps = [
    { fault: 'rate_limit' },
    { text: 'Let me', fault: 'dropped' },
    counted({ calls: [read('gone.ts')] }),
    counted({ calls: [research] }, 190_000),
    counted(DONE),
    DONE,
  ];
  const model = {
    ...scriptedModel(steps, { summary: counted(DONE) }),
    costOf: ({ inputTokens }) => Math.sign(inputTokens) / 4,
  };
  const { events, usage } = await prompt(
    scriptedBuilder([], { models: { default: model }, retry: { baseDelayMs: 0 } }).builder,
  );

  expect(ofType(events, 'usage').map(({ purpose, usage }) => [purpose, usage.costUsd, usage.estimated])).toEqual([
    ['lost', 0, undefined],
    ['lost', 0.25, true],
    ['building', 1, undefined],
    ['self_repair', 1, undefined],
    ['research', 1, undefined],
    ['compaction', 1, undefined],
    ['building', 0.25, true],
  ]);
  expect(usage).toMatchObject({ costUsd: 4.5, cacheReadTokens: 16_000 });
});

describe("a credit gate's charge", () => {
  const actor = { id: 'team' };

  it('is waited for, so a slow debit buys no extra call', async () => {
    let credit = 1;
    const charge = vi.fn(async ({ usage }) => {
      await new Promise((resolve) => setTimeout(resolve, 50));
      credit -= usage.costUsd;
    });
    const gates = [creditGate({ balance: () => credit, charge })];
    const { builder, model } = scriptedBuilder([paid(1), paid(1), DONE], { gates });
    const { error, events } = await prompt(builder, { actor });

    expect([error.code, credit, model.requests.length]).toEqual(['no_credit', 0, 1]);
    expect(charge.mock.calls).toEqual([[{ ...ofType(events, 'usage')[0], projectId, actor }]]);
  });

  it("is told once of each call, a researcher's, a lost one and the last included, before the run ends", async () => {
    const charged = [];
    const charge = (spend) => new Promise(setImmediate).then(() => charged.push(spend));
    const steps = [{ text: 'Hm', fault: 'dropped' }, { calls: [research] }, { text: 'Found.' }, DONE];
    const gates = [creditGate({ balance: () => 1, charge })];
    const { events } = await prompt(scriptedBuilder(steps, { gates, retry: { baseDelayMs: 0 } }).builder);

    expect(charged.map(({ purpose }) => purpose)).toEqual(['lost', 'building', 'research', 'building']);
    expect(charged.map(({ usageId }) => usageId)).toEqual(ofType(events, 'usage').map(({ usageId }) => usageId));
  });

  it('for a call that is aborted is waited for, beyond the time that a loop is given', async () => {
    const charged = [];
    const charge = (spend) => new Promise((resolve) => setTimeout(resolve, 2_000)).then(() => charged.push(spend));
    const gates = [creditGate({ balance: () => 1, charge })];
    const { builder } = scriptedBuilder([{ text: 'Let me', fault: 'stall' }], { gates });
    builder.on('text', () => builder.abort(projectId));
    expect((await prompt(builder)).status).toBe('aborted');
    expect(charged).toMatchObject([{ usage: { estimated: true } }]);
  });

  it("blocks the next call when it fails, keeps the step's work, and tells only the host why", async () => {
    const gates = [creditGate({ balance: () => 1, charge: () => Promise.reject(new Error('db password wrong')) })];
    const { builder, errors } = scriptedBuilder([paid(1), DONE], { gates });
    const { status, error, changedFiles } = await prompt(builder);
    expect([status, error.message, changedFiles]).toEqual([
      'blocked',
      expect.stringContaining('could not check whether it is allowed'),
      ['a.ts'],
    ]);
    // At once, before the next call, and at the end.
    expect(errors).toMatchObject(Array(3).fill({ message: 'db password wrong' }));
  });
});

describe("a command that runs the project's code", () => {
  it.each([
    [{ check: () => ({ allow: false, reason: 'No.' }) }, 'blocked'],
    [creditGate({ balance: () => 0 }), 'no_credit'],
    [entitlementGate({ projectTypes: ['mobile'] }), 'not_entitled'],
  ])('is put to the gates, so a blocked first prompt leaves no sandbox (%#)', async (gate, code) => {
    const { sandbox, made } = watchedProvider();
    const { builder } = scriptedBuilder([], { sandbox, gates: [gate] });
    await prompt(builder);
    await builder.files.write(projectId, 'a.ts', 'x');

    await expect(builder.projects.openPreview(projectId)).rejects.toMatchObject({ code });
    await expect(builder.projects.build(projectId)).rejects.toMatchObject({ code });
    expect(made).toEqual([]);
  });

  it('is put to them for the install that an edit calls for, which waits until they allow it', async () => {
    let allow = true;
    const { sandbox, spawned } = watchedProvider();
    const { builder, errors } = scriptedBuilder([], { sandbox, gates: [{ check: () => ({ allow, reason: 'No.' }) }] });
    await builder.projects.create({ projectId });
    await builder.projects.openPreview(projectId);
    allow = false;
    await builder.files.write(projectId, 'package.json', '{ "dependencies": { "clsx": "2" } }');
    expect([spawned, errors]).toEqual([['server'], []]);

    allow = true;
    await builder.projects.openPreview(projectId);
    await expect.poll(() => spawned).toEqual(['server', 'install', 'server']);
  });

  it("is asked about for its actor or the latest run's, and not for a preview that is up", async () => {
    const check = vi.fn(({ action }) =>
      /^(?:run|build)$/.test(action) ? { allow: false, reason: 'No.' } : { allow: true },
    );
    const { builder } = scriptedBuilder([], { gates: [{ check }] });
    await prompt(builder, { actor: { id: 'owner' } });
    await builder.projects.openPreview(projectId);
    await builder.projects.openPreview(projectId);
    await expect(builder.projects.build(projectId, { actor: { id: 'guest' } })).rejects.toThrow('No.');

    expect(check.mock.calls.map(([{ action, actor }]) => `${action} ${actor.id}`)).toEqual([
      'run owner',
      'open_preview owner',
      'build guest',
    ]);
  });
});
