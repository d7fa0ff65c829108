import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { DONE } from '../../test/loops.js';
import { projectId, prompt, stored, watchedProvider } from '../../test/projects.js';
import { lastWords, never, ofType, scriptedBuilder, write } from '../../test/runs.js';
import { defineTool, eventSchema } from '../index.js';
import { memorySandbox } from '../testing/index.js';

const call = (name, input = {}) => ({ name, input });
const click = (target) => ({ action: 'click', target });
const sees = (target) => ({ action: 'expect', target });
const flow = (name, ...steps) => write(`.mana/flows/${name}.json`, JSON.stringify({ steps }));
const change = (content = crypto.randomUUID()) => write('a.txt', content);
const PRESS = { path: '/', errors: [], label: 'button "Add"', after: [], status: 'responded' };

/** A builder with a stand-in for the browser, on whose page only the targets in `shown` can be found. */
function withStandIn(steps, { presses = [], shown = ['Add', 'Milk'], ...options } = {}) {
  const failedIn = (given) => given.findIndex(({ target }) => !shown.includes(target));
  const tryIt = defineTool({
    name: 'try_it',
    description: 'Stands in for use_app.',
    input: z.object({ steps: z.array(z.any()), name: z.string().optional() }),
    access: 'exclusive',
    async execute({ steps, name }, { app }) {
      const index = failedIn(steps);
      await app.noteTrial({ name, steps, failedAt: index < 0 ? undefined : index });
      return name && index < 0 ? app.saveFlow(name, steps) : 'Tried.';
    },
  });
  const browser = {
    tools: [tryIt],
    render: vi.fn(async () => ({ pages: [{ path: '/', errors: [] }], presses })),
    replay: vi.fn(async (_app, given) => ({
      status: Array.isArray(given) && failedIn(given) < 0 ? 'passed' : 'failed',
      reason: 'It does not show.',
      errors: [],
      blocked: [],
    })),
    async close() {},
  };
  return { ...scriptedBuilder(steps, { browser, ...options }), browser, shown };
}

describe('saved flows', () => {
  it('are replayed after each change, and one that fails sends the model back', async () => {
    const save = call('try_it', { name: 'Käse add', steps: [click('Add'), { ...sees('Milk'), role: '' }] });
    const repair = () => void shown.push('Milk') ?? { calls: [change()] };
    const { builder, model, shown } = withStandIn([
      { calls: [change(), save] },
      DONE,
      { calls: [change()] },
      DONE,
      repair,
      DONE,
    ]);
    expect((await prompt(builder)).verdict.flows).toEqual([{ name: 'Käse add', status: 'passed' }]);
    expect(JSON.parse(await stored(builder, '.mana/flows/Käse add.json'))).toEqual({
      steps: [click('Add'), sees('Milk')],
    });

    shown.pop();
    const { verdict, events } = await prompt(builder);
    expect(lastWords(model.requests[4])).toContain('The saved flow "Käse add" fails. It does not show.');
    expect(verdict).toMatchObject({ status: 'working', flows: [{ status: 'passed' }] });
    expect(events.map((event) => eventSchema.parse(event))).toEqual(events);
  });

  it('are listed as changed or removed, whatever did it, also when nothing else changed or the run was aborted', async () => {
    const { sandbox } = watchedProvider({
      tidy: (sandbox) => sandbox.deleteFiles(['.mana/flows/b.json']).then(() => ''),
    });
    const abort = () => void builder.abort(projectId) ?? never();
    const { builder } = withStandIn(
      [
        ...[{ calls: [...'abcd'].map((name) => flow(name, sees('Milk'))) }, DONE],
        ...[{ calls: [flow('a', sees('Add')), call('bash', { command: 'tidy' }), flow('c', sees('Milk'))] }, DONE],
        ...[{ calls: [call('delete_file', { path: '.mana/flows/d.json' })] }, abort],
        ...[{ calls: [change()] }, DONE],
      ],
      { sandbox },
    );
    const statuses = async () => (await prompt(builder)).verdict?.flows.map(({ name, status }) => `${name} ${status}`);
    expect([await statuses(), await statuses(), await statuses(), await statuses()]).toEqual([
      ['a passed', 'b passed', 'c passed', 'd passed'],
      ['a changed', 'b removed', 'c passed', 'd passed'],
      undefined,
      ['a passed', 'c passed', 'd removed'],
    ]);
  });

  it('are read with a BOM and CRLF, and one that is not valid has failed', async () => {
    const { builder } = withStandIn([]);
    const files = {
      '.mana/flows/café au lait.json': '\uFEFF{\r\n"steps": [{ "action": "expect", "target": "Milk" }]\r\n}',
      '.mana/flows/b.json': '{',
      '.mana/flows/c.json': '[]',
    };
    await builder.projects.create({ projectId, files: { ...files, '.mana/flows/README.md': 'Ours' } });
    expect(await builder.projects.check(projectId)).toMatchObject({
      status: 'broken',
      flows: ['failed', 'failed', 'passed'].map((status) => ({ status })),
      reasons: [
        expect.stringMatching(/^\.mana\/flows\/b\.json: .*not valid: .*JSON/),
        expect.stringContaining('it must be { "steps"'),
      ],
    });
  });

  it.each([
    ['runs out of time', { status: 'slow', blocked: [] }],
    ['fails for want of a blocked origin', { status: 'failed', blocked: ['https://api.example'] }],
  ])('one that %s leaves the app unverified', async (_, replay) => {
    const { builder, browser } = withStandIn([{ calls: [flow('a', sees('Milk'))] }], { maxTurns: 1 });
    browser.replay.mockResolvedValue({ errors: [], ...replay });
    expect((await prompt(builder)).verdict).toMatchObject({
      status: 'unverified',
      flows: [],
      warnings: [expect.stringContaining('"a" could not be finished')],
    });
  });

  it('one that has passed without a blocked origin has failed when it fails without it', async () => {
    const blocked = ['https://stats.example'];
    const { builder, browser } = withStandIn([{ calls: [flow('a', sees('Milk'))] }, { calls: [change()] }], {
      maxTurns: 1,
    });
    browser.render.mockResolvedValue({ pages: [{ path: '/', errors: [], blocked }] });
    await prompt(builder);
    browser.replay.mockResolvedValue({ status: 'failed', errors: [], blocked });
    expect((await prompt(builder)).verdict).toMatchObject({ status: 'broken', flows: [{ status: 'failed' }] });
  });

  it('vouch for a control that seemed idle and for the routes behind a sign-in, unless they expect nothing', async () => {
    const { builder, browser } = withStandIn(
      [{ calls: [flow('a', click('Add'))] }, { calls: [flow('a', click('Add'), sees('Milk'))] }],
      { maxTurns: 1 },
    );
    const routes = { opened: ['/'], notReached: ['/desk', '/desk/:id'] };
    browser.render.mockResolvedValue({
      pages: [{ path: '/', errors: [] }],
      presses: [{ ...PRESS, status: 'no_effect' }],
      routes,
      isLocked: true,
    });
    browser.replay.mockResolvedValue({ status: 'passed', errors: [], blocked: [], opened: ['/desk'] });
    expect((await prompt(builder)).verdict.warnings).toEqual(
      [/no expect step/, /Nothing has opened \/desk,/, /does nothing/].map((words) => expect.stringMatching(words)),
    );
    expect((await prompt(builder)).verdict).toMatchObject({
      status: 'working',
      evidence: { routes: { opened: ['/', '/desk'], notReached: ['/desk/:id'] } },
    });
  });

  it('an app with controls and none gets one warning, in its first run', async () => {
    const { builder, model } = withStandIn([{ calls: [change()] }, DONE, DONE, { calls: [change()] }, DONE], {
      presses: [PRESS],
    });
    const warned = { status: 'working', warnings: [expect.stringContaining('no saved flow')] };
    expect([(await prompt(builder)).verdict, (await prompt(builder)).verdict]).toMatchObject([warned, warned]);
    model.assertDone();
  });

  it('with none, an app whose requests were held back is unverified', async () => {
    const { builder } = withStandIn([{ calls: [change()] }], { presses: [{ ...PRESS, status: 'held' }], maxTurns: 1 });
    expect((await prompt(builder)).verdict.status).toBe('unverified');
  });
});

describe('a use of the app that failed', () => {
  const failing = call('try_it', { steps: [click('Add'), sees('Eggs')] });

  it.each([
    ['nothing', [], 'unverified'],
    ['another flow', [call('try_it', { steps: [sees('Milk')] })], 'unverified'],
    [
      'a longer flow that begins alike',
      [call('try_it', { steps: [click('Add'), sees('Milk'), sees('Add')] })],
      'unverified',
    ],
    ['the same steps without the one that failed', [call('try_it', { steps: [click('Add')] })], 'unverified'],
    ['the same steps with that one put right', [call('try_it', { steps: [click('Add'), sees('Milk')] })], 'working'],
  ])('and is followed by %s leaves the app as it should', async (_, after, status) => {
    const { builder } = withStandIn([{ calls: [change(), failing, ...after] }], { maxTurns: 1 });
    expect((await prompt(builder)).verdict.status).toBe(status);
  });

  it('under a name stands from run to run, until that name passes', async () => {
    const named = (name, target) => ({ calls: [change(), call('try_it', { name, steps: [sees(target)] })] });
    const { builder } = withStandIn([named('eggs', 'Eggs'), named('milk', 'Milk'), named('eggs', 'Add')], {
      maxTurns: 1,
    });
    const next = async () => (await prompt(builder)).verdict.status;
    expect([await next(), await next(), await next()]).toEqual(['unverified', 'unverified', 'working']);
  });

  it('is cured by a fix alone', async () => {
    const fix = () => void shown.push('Eggs') ?? { calls: [change()] };
    const { builder, shown } = withStandIn([{ calls: [change(), failing] }, fix, DONE]);
    expect((await prompt(builder)).verdict.status).toBe('working');
  });

  it('goes back once, outlasts a question, and ends with its request', async () => {
    const ask = call('ask_user', { question: 'Go on?' });
    const { builder, model } = withStandIn([
      { calls: [change(), failing] },
      { calls: [ask] },
      DONE,
      DONE,
      { calls: [change()] },
      DONE,
    ]);
    builder.on('run_parked', async () => {
      const [{ questionId }] = await builder.projects.history(projectId, { types: ['question'] });
      await builder.answer({ projectId, questionId, answer: 'Yes' });
    });
    expect((await prompt(builder)).verdict.status).toBe('unverified');
    expect(lastWords(model.requests[3])).toContain('A use_app call failed, and its steps still do.');
    expect([(await builder.projects.check(projectId)).status, (await prompt(builder)).verdict.status]).toEqual([
      'unverified',
      'working',
    ]);
  });
});

describe("an error in the user's own browser", () => {
  const runs = (count) => Array.from({ length: count }, () => [{ calls: [change()] }, DONE]).flat();

  it('stands until that page has loaded clean', async () => {
    const { builder } = withStandIn(runs(4));
    const next = async () => (await prompt(builder)).verdict;
    await next();
    await builder.projects.reportErrors(projectId, ['TypeError: no date'], { page: '/walks' });
    expect(await next()).toMatchObject({
      status: 'unverified',
      warnings: [expect.stringMatching(/\/walks threw.*no date/)],
    });
    await builder.projects.reportErrors(projectId, [], { page: '/' });
    expect((await next()).status).toBe('unverified');
    for (const _ of 'ab') await builder.projects.reportErrors(projectId, [], { page: '/walks' });
    expect((await next()).status).toBe('working');
    expect(await builder.projects.history(projectId, { types: ['preview_recovered'] })).toHaveLength(1);
  });

  it('that comes again after the fix sends the model back', async () => {
    const report = () => builder.projects.reportErrors(projectId, ['TypeError: no date'], { page: '/' });
    const { builder, model } = withStandIn([{ calls: [change()] }, () => report().then(() => DONE), DONE]);
    await builder.projects.create({ projectId });
    await report();
    expect((await prompt(builder)).verdict.status).toBe('unverified');
    expect(lastWords(model.requests[2])).toMatch(/throws in the user's own browser.*no date/);
  });

  it('that names no page stands for one run', async () => {
    const { builder } = withStandIn(runs(2));
    await builder.projects.create({ projectId });
    await builder.projects.reportErrors(projectId, ['TypeError: no date']);
    expect([(await prompt(builder)).verdict.status, (await prompt(builder)).verdict.status]).toEqual([
      'unverified',
      'working',
    ]);
  });
});

describe('check_app', () => {
  const check = call('check_app');

  it.each([
    ['nothing', [], 1],
    ['a note', [write('.mana/memory.md', 'Teal')], 1],
    ['an edit', [change()], 2],
    ['a new flow', [flow('a', sees('Milk'))], 2],
    ['a command', [call('bash', { command: 'true' })], 2],
    ['a restart', [call('restart_preview')], 2],
    ['a use that fails', [call('try_it', { steps: [sees('Eggs')] })], 2],
  ])('that is followed by %s is repeated at the finish only if need be', async (_, after, times) => {
    const { builder, browser } = withStandIn([{ calls: [change(), check, ...after] }, DONE], { maxTurns: 2 });
    const { verdict } = await prompt(builder);
    expect(browser.render).toHaveBeenCalledTimes(times);
    expect(verdict.checkpointId).toBe((await builder.checkpoints.list(projectId)).at(-1).checkpointId);
  });

  it('says what was tried, as the verdict does', async () => {
    const { builder } = withStandIn([{ calls: [change(), flow('add', sees('Milk')), check] }, DONE], {
      presses: [PRESS],
    });
    const { events, verdict } = await prompt(builder);
    expect(ofType(events, 'tool_result').at(-1).output).toMatch(
      /^No fault .*\nChecks run: modules, .*Routes opened: \/\. Controls pressed.*: 1\. Flows: add passed\.$/,
    );
    expect(verdict.evidence).toEqual({
      checks: ['modules', 'components', 'starter', 'placeholders', 'page', 'flows', 'controls'],
      routes: { opened: ['/'], notReached: [] },
      controls: { pressed: [{ path: '/', label: 'button "Add"', status: 'responded' }], notPressed: 0 },
    });
  });
});

describe('projects.check', () => {
  it('judges a hand edit with no model, and labels its checkpoint', async () => {
    const { builder, model } = withStandIn([{ calls: [flow('a', sees('Milk'))] }, DONE]);
    await prompt(builder);
    const { checkpointId } = await builder.files.write(
      projectId,
      '.mana/flows/a.json',
      JSON.stringify({ steps: [sees('Eggs')] }),
    );
    const verdicts = await Promise.all([builder.projects.check(projectId), builder.projects.check(projectId)]);

    expect(verdicts).toMatchObject(
      Array(2).fill({ status: 'broken', checkpointId, flows: [{ name: 'a', status: 'failed' }] }),
    );
    expect((await builder.checkpoints.list(projectId)).at(-1).verdict).toEqual(verdicts[1]);
    expect(model.requests).toHaveLength(2);
  });

  it('hides a secret that a control shows', async () => {
    const { builder } = withStandIn([], {
      presses: [{ ...PRESS, label: 'button "hunter2-hunter2"' }],
      secrets: () => ({ KEY: 'hunter2-hunter2' }),
    });
    await builder.projects.create({ projectId });
    expect((await builder.projects.check(projectId)).evidence.controls.pressed[0].label).toBe('button "[secret:KEY]"');
  });

  it('is refused during a run, by a gate, with checks off, and for no project', async () => {
    const codeOf = async (options, before = ({ projects }) => projects.create({ projectId })) => {
      const { builder } = withStandIn([never], options);
      await before(builder);
      return builder.projects.check(projectId).catch(({ code }) => code);
    };
    const gates = [{ check: () => ({ allow: false, reason: 'No.' }) }];
    expect([
      await codeOf({}, (builder) => builder.send({ projectId, prompt: 'Go' })),
      await codeOf({ gates }),
      await codeOf({ checks: false }),
      await codeOf({}, () => {}),
    ]).toEqual(['busy', 'blocked', 'invalid_input', 'not_found']);
  });
});

it.each([
  ['postcss.config.js', 2],
  ['.babelrc', 2],
  ['app.json', 2],
  ['.env', 2],
  ['vite.config.ts', 1],
  ['eslint.config.js', 1],
  ['src/theme.config.ts', 1],
])(
  'after a change to %s, by the model or the user, the dev server has started as often as it must',
  async (path, count) => {
    let starts = 0;
    const sandbox = memorySandbox({ onCommand: (_, { kind }) => void (kind === 'server' && starts++) });
    const { builder } = scriptedBuilder([{ calls: [write(path)] }, { calls: [change()] }, DONE], { sandbox });
    await prompt(builder);
    expect(starts).toBe(count);
    await builder.files.write(projectId, path, '{}');
    await builder.projects.check(projectId);
    expect(starts).toBe(2 * count - 1);
  },
);
