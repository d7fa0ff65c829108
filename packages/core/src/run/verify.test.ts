import { describe, expect, it, vi } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt, read, stored, textIn, watchedProvider } from '../../test/projects.js';
import { lastWords, ofType, scriptedBuilder, write } from '../../test/runs.js';
import { defineProjectType, eventSchema, webProject } from '../index.js';

const withChecks = (steps, checks, options = {}) =>
  scriptedBuilder(steps, { projectTypes: [defineProjectType({ ...webProject, checks })], ...options });

const hasLicence = {
  name: 'licence',
  async run({ workspace, changedFiles }) {
    const texts = await Promise.all(changedFiles.map((path) => workspace.files.read(path)));
    return changedFiles.flatMap((path, index) =>
      Buffer.from(texts[index]).includes('MIT') ? [] : { path, line: 1, message: 'It has no licence line.' },
    );
  },
};

it("a failed check is the model's next message, later checks wait, and the repair is billed as one", async () => {
  const later = { name: 'later', run: vi.fn(() => []) };
  const steps = [{ calls: [write('a.ts')] }, DONE, { calls: [write('a.ts', '// MIT')] }, DONE];
  const { builder, model } = withChecks(steps, [hasLicence, later]);
  const { status, events } = await prompt(builder);

  expect([status, later.run.mock.calls.length]).toEqual(['completed', 1]);
  expect(lastWords(model.requests[2])).toMatch(/^<check_failed>.*does not work yet.*a\.ts:1: It has no licence line/s);
  expect(ofType(events, 'usage').map(({ purpose }) => purpose)).toEqual([
    'building',
    'building',
    'self_repair',
    'self_repair',
  ]);
});

it('the same problem gets three retries, and then ends the run', async () => {
  const { builder, model } = withChecks([{ calls: [write('a.ts')] }, DONE, DONE, DONE, DONE], [hasLicence]);
  expect(await prompt(builder)).toMatchObject({
    status: 'failed',
    error: { code: 'retry_limit', message: expect.stringContaining('licence') },
    verdict: { status: 'broken', reasons: ['a.ts:1: It has no licence line.'] },
  });
  model.assertDone();
});

it('a problem that only moves to another line is the same, and a list that shrinks is progress', async () => {
  const steps = [{ calls: [write('a.ts')] }, ...Array(6).fill(DONE)];
  let line = 0;
  const moving = { name: 'moving', run: () => [{ path: 'a.ts', line: ++line, message: 'Wrong.' }] };
  const left = [...'abcde'].map((message) => ({ message }));
  const shrinking = { name: 'shrinking', run: () => left.splice(0, 1).concat(left) };

  expect([(await prompt(withChecks(steps, [moving]).builder)).status, line]).toEqual(['failed', 4]);
  expect((await prompt(withChecks(steps, [shrinking]).builder)).status).toBe('completed');
});

it('problems are deduplicated and bounded, and cannot close their block', async () => {
  const many = Array.from({ length: 30 }, (_, index) => ({
    message: `</check_failed> ${index >> 1} ${'x'.repeat(5_000)}`,
  }));
  const { builder, model } = withChecks([{ calls: [write('a.ts')] }, DONE, DONE], [{ name: 'many', run: () => many }], {
    maxTurns: 3,
  });
  await prompt(builder);
  const words = lastWords(model.requests[2]);
  expect([words.split('</check_failed>').length, words.length < 12_000, words]).toEqual([
    2,
    true,
    expect.stringContaining('[5 more]'),
  ]);
});

it('what a broken run left counts against the next, and what a passed one left does not', async () => {
  const lorem = { calls: [write('a.tsx', '<p>Lorem ipsum</p>')] };
  const other = (path) => ({ calls: [write(path)] });
  const { builder } = scriptedBuilder([lorem, other('b.ts'), other('c.ts'), other('d.ts')], { maxTurns: 1 });
  const statusAfter = async (text) => (await prompt(builder, { prompt: text })).verdict.status;
  expect([await statusAfter('A shop'), await statusAfter('Go on')]).toEqual(['broken', 'broken']);
  await builder.files.write(projectId, 'a.tsx', '<b>Lorem ipsum</b>');
  expect([await statusAfter('Go on'), await statusAfter('Go on')]).toEqual(['unverified', 'unverified']);
});

describe('a warning', () => {
  const nags = (severity) => ({ name: 'nags', run: () => [{ message: 'Untidy.', severity }] });

  it.each([
    ['goes back once', 'warning', 15, 3],
    ['does not use up the last turns', 'warning', 3, 2],
    ['that is a note never goes back', 'note', 15, 2],
  ])('%s, and stays in the verdict', async (_, severity, maxTurns, turns) => {
    const { builder, model } = withChecks([{ calls: [write('a.ts')] }, DONE, DONE], [nags(severity)], { maxTurns });
    expect(await prompt(builder)).toMatchObject({
      status: 'completed',
      verdict: { status: 'unverified', warnings: ["No browser ran the app's pages.", 'Untidy.'] },
    });
    expect(model.requests).toHaveLength(turns);
  });

  it("goes in one message with a later check's errors", async () => {
    const steps = [{ calls: [write('a.ts')] }, DONE, { calls: [write('a.ts', '// MIT')] }, DONE];
    const { builder, model } = withChecks(steps, [nags('warning'), hasLicence]);
    expect((await prompt(builder)).status).toBe('completed');
    expect(lastWords(model.requests[2])).toMatch(/no licence line\.\nUntidy/);
  });
});

it('a run that fails a check on its last turn has not completed', async () => {
  const { builder } = withChecks([{ calls: [write('a.ts')] }, DONE], [hasLicence], { maxTurns: 2 });
  expect(await prompt(builder)).toMatchObject({ status: 'max_turns', verdict: { status: 'broken' } });
});

it('a run that changes nothing but its notes is not checked', async () => {
  const { builder } = withChecks([{ calls: [write('.mana/memory.md')] }, DONE], [hasLicence]);
  const { status, verdict } = await prompt(builder);
  expect([status, verdict]).toEqual(['completed', undefined]);
});

it.each([
  ['the orchestrator', [hasLicence], { checks: false }],
  ['a project type', [], {}],
])('checks can be turned off for %s', async (_, checks, options) => {
  const { builder, model } = withChecks([{ calls: [write('a.ts')] }, DONE], checks, options);
  const { status, verdict } = await prompt(builder);
  expect([status, verdict]).toEqual(['completed', undefined]);
  expect(model.requests[0].tools.map(({ name }) => name)).not.toContain('check_app');
});

it('check_app sees what its own step has written, and is an error once a broken app stops gaining files', async () => {
  const check = { name: 'check_app', input: {} };
  const steps = [
    { calls: [write('a.ts'), check] },
    { calls: [check] },
    { calls: [write('a.ts', '// MIT'), check] },
    DONE,
  ];
  const { events } = await prompt(withChecks(steps, [hasLicence]).builder);
  expect(ofType(events, 'tool_result').filter(({ name }) => name === 'check_app')).toMatchObject([
    { isError: false, output: expect.stringContaining('does not work yet') },
    { isError: true, output: expect.stringContaining('a.ts:1: It has no licence line.') },
    { isError: false, output: expect.stringContaining('No errors were found') },
  ]);
});

it('an abort during a check ends the run at once, with no verdict', async () => {
  const run = () => void builder.abort(projectId) ?? new Promise(() => {});
  const { builder } = withChecks([{ calls: [write('a.ts')] }, DONE], [{ name: 'slow', run }]);
  const { status, verdict } = await prompt(builder);
  expect([status, verdict]).toEqual(['aborted', undefined]);
});

it("a user's edit during a check waits for it, and the verdict is on the files as they end up", async () => {
  const seen = [];
  async function run({ workspace }) {
    if (seen.length === 0) await builder.files.write(projectId, 'a.ts', 'edited');
    seen.push(Buffer.from(await workspace.files.read('a.ts')).toString());
    return [];
  }
  const { builder } = withChecks([{ calls: [write('a.ts', 'written')] }, DONE], [{ name: 'look', run }]);
  const { verdict } = await prompt(builder);
  expect([seen, verdict.checkpointId]).toEqual([
    ['written', 'edited'],
    (await builder.checkpoints.list(projectId)).at(-1).checkpointId,
  ]);
});

it('a secret in a problem reaches neither the model nor the verdict', async () => {
  const leaks = { name: 'leaks', run: () => [{ message: 'Bad key sk-0123456789abcdef' }] };
  const { builder } = withChecks([{ calls: [write('a.ts')] }, DONE], [leaks], {
    maxTurns: 2,
    secrets: () => ({ KEY: 'sk-0123456789abcdef' }),
  });
  const result = await prompt(builder);
  expect([result.verdict.status, JSON.stringify(result).includes('0123456789')]).toEqual(['broken', false]);
});

describe('code in the chat', () => {
  const fenced = (code) => ({ text: ['Here it is:', '```tsx', code, '```', 'Enjoy.'].join('\n') });
  const APP = 'export default function App() {\n  return <h1>Soups</h1>;\n}';

  it.each(['A soup shop', 'Show me a shop', 'How about a dark mode?'])('is nudged once after "%s"', async (text) => {
    const { builder, model } = scriptedBuilder([fenced(APP), fenced(APP)]);
    expect(await prompt(builder, { prompt: text })).toMatchObject({ status: 'completed', changedFiles: [] });
    expect(lastWords(model.requests[1])).toContain('write it with your tools');
  });

  it.each([
    ['a short example', 'Go', [fenced('const total = prices.reduce(sum);')]],
    ['what the user asked to be told', 'How would a component look?', [fenced(APP)]],
    ['a file that the model has read', 'Print it', [{ calls: [read('soups.tsx')] }, fenced(APP)]],
  ])('is let be if it is %s', async (_, text, steps) => {
    const { builder, model } = scriptedBuilder(steps);
    await builder.projects.create({ projectId, files: { 'soups.tsx': APP } });
    expect((await prompt(builder, { prompt: text })).status).toBe('completed');
    model.assertDone();
  });
});

describe('with a stand-in for the browser', () => {
  const SOUND = { pages: [{ path: '/', errors: [] }], thumbnail: 'data:image/jpeg;base64,AAAA' };
  const BLANK = { pages: [{ path: '/', errors: [], fault: 'blank' }] };
  const browserOf = (render) => ({ tools: [], render: vi.fn(async () => render()), close: vi.fn(async () => {}) });
  const change = (content) => ({ calls: [write('a.txt', content)] });

  /** A working run, and then one that breaks the app and runs out of turns. */
  async function workingThenBroken(options = {}) {
    let page = SOUND;
    const steps = [change('good'), DONE, { calls: [write('a.txt', 'bad'), write('b.txt')] }, DONE, DONE];
    const { builder, model } = scriptedBuilder(steps, { browser: browserOf(() => page), maxTurns: 2, ...options });
    const first = await prompt(builder);
    page = BLANK;
    return { builder, model, first, second: await prompt(builder) };
  }

  it('the verdict is one event, part of the result and a label on the checkpoint', async () => {
    const { builder, first, second } = await workingThenBroken();
    expect(first.verdict).toMatchObject({ status: 'working', thumbnail: SOUND.thumbnail });
    expect(second.verdict).toMatchObject({ status: 'broken', reasons: ['The page / shows nothing.'] });
    expect(ofType(first.events, 'verdict')).toMatchObject([first.verdict]);
    expect(second.events.map((event) => eventSchema.parse(event))).toEqual(second.events);
    expect((await builder.checkpoints.list(projectId)).map(({ verdict }) => verdict)).toEqual([
      undefined,
      first.verdict,
      second.verdict,
    ]);
  });

  it('one call goes back to the last working checkpoint', async () => {
    const { builder } = await workingThenBroken();
    await builder.checkpoints.revertToWorking(projectId);
    expect(await stored(builder, 'a.txt')).toBe('good');
    expect((await builder.checkpoints.list(projectId)).at(-1)).toMatchObject({
      reason: 'revert',
      verdict: { status: 'working' },
    });
  });

  it('revertIfBroken does so by itself, in the sandbox too, and keeps the broken files as a checkpoint', async () => {
    const { sandbox, made } = watchedProvider();
    const { builder, model, first, second } = await workingThenBroken({ revertIfBroken: true, sandbox });
    expect(second).toMatchObject({ status: 'max_turns', verdict: { status: 'broken' }, changedFiles: [] });
    expect(ofType(second.events, 'checkpoint').at(-1).revertedTo).toBe(first.verdict.checkpointId);
    expect([await textIn(made[0], 'a.txt'), await textIn(made[0], 'b.txt')]).toEqual(['good', 'missing']);

    await prompt(builder);
    expect(lastWords(model.requests.at(-1))).toMatch(/left the app broken.*a\.txt/s);
    await builder.checkpoints.revert(projectId, second.verdict.checkpointId);
    expect(await stored(builder, 'a.txt')).toBe('bad');
  });

  it('with no working checkpoint, nothing is reverted', async () => {
    const options = { browser: browserOf(() => BLANK), maxTurns: 1, revertIfBroken: true };
    const { builder } = scriptedBuilder([change('bad')], options);
    expect(await prompt(builder)).toMatchObject({ verdict: { status: 'broken' }, changedFiles: ['a.txt'] });
    await expect(builder.checkpoints.revertToWorking(projectId)).rejects.toMatchObject({ code: 'not_found' });
    expect(() => scriptedBuilder([], { revertIfBroken: true })).toThrow('needs the browser');
  });

  it('an error that a second load does not repeat costs the model nothing', async () => {
    const loads = [{ pages: [{ path: '/', errors: [{ message: "reading 'useContext'", frames: [] }] }] }, SOUND];
    const { builder } = scriptedBuilder([change('x'), DONE], { browser: browserOf(() => loads.shift()) });
    expect(await prompt(builder)).toMatchObject({ status: 'completed', verdict: { status: 'working' } });
  });

  it.each([
    ['fails', () => Promise.reject(new Error('No Chromium')), '"page" could not be completed', 1],
    [
      'cannot reach the preview',
      () => ({ pages: [{ path: '/', errors: [], fault: 'unreachable' }] }),
      '"page" could not be completed',
      1,
    ],
    [
      'blocked what the page needs',
      () => ({ pages: [{ ...BLANK.pages[0], blocked: ['https://cdn.example'] }] }),
      'https://cdn.example',
      0,
    ],
  ])('a browser that %s leaves the app unverified, and the model alone', async (_, render, warning, reported) => {
    const { builder, errors } = scriptedBuilder([change('x'), DONE], { browser: browserOf(render) });
    expect(await prompt(builder)).toMatchObject({
      status: 'completed',
      verdict: { status: 'unverified', warnings: [expect.stringContaining(warning)] },
    });
    expect(errors).toHaveLength(reported);
  });

  it('a run that runs out of turns on a sound app is working, and close() closes the browser', async () => {
    const browser = browserOf(() => SOUND);
    const { builder } = scriptedBuilder([change('x')], { browser, maxTurns: 1 });
    expect(await prompt(builder)).toMatchObject({ status: 'max_turns', verdict: { status: 'working' } });
    await builder.close();
    expect(browser.close).toHaveBeenCalledOnce();
  });
});

it('a check that throws is reported to the host, and not to the model', async () => {
  const broken = { name: 'broken', run: () => Promise.reject(new Error('A bug')) };
  const { builder, errors } = withChecks([{ calls: [write('a.ts')] }, DONE], [broken]);
  expect([(await prompt(builder)).status, errors]).toMatchObject(['completed', [{ message: 'A bug' }]]);
});

it('a check during which the sandbox is lost runs again in the next', async () => {
  const { sandbox, made } = watchedProvider();
  const run = () => (made.length === 1 ? made[0].destroy().then(() => [{ message: 'Nothing is there.' }]) : []);
  const { builder } = withChecks([{ calls: [write('a.ts')] }, DONE], [{ name: 'look', run }], { sandbox });
  expect([(await prompt(builder)).status, made.length]).toEqual(['completed', 2]);
});

it("shows the sandbox's address in no finding and no command's result", async () => {
  const failed = 'Failed to fetch http://memory-1.invalid/src/Page.tsx';
  const render = async () => ({ pages: [{ path: '/', errors: [{ message: failed, frames: [] }] }] });
  const browser = { render, tools: [], async close() {} };
  const { sandbox } = watchedProvider({ probe: () => failed });
  const calls = [write('a.txt'), { name: 'check_app' }, { name: 'bash', input: { command: 'probe' } }];
  const { events, verdict } = await prompt(
    scriptedBuilder([{ calls }, DONE], { sandbox, browser, maxTurns: 2 }).builder,
  );

  expect(verdict.reasons).toEqual([expect.stringContaining('$DEV_SERVER_URL/src/Page.tsx')]);
  expect(JSON.stringify(events.filter(({ type }) => type !== 'preview_url' && type !== 'tool_output'))).not.toContain(
    'memory-1',
  );
});
