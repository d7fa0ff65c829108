import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, file, projectId, prompt, read, stored, textIn, watchedProvider } from '../../test/projects.js';
import { lastWords, ofType, scriptedBuilder, write } from '../../test/runs.js';

const edit = { name: 'edit_file', input: { path: 'src/title.ts', old_string: 'one', new_string: 'two' } };

it('the model cannot overwrite an edit that came after its read, until it has been told and has read again', async () => {
  const { sandbox, made } = watchedProvider({}, { files: { 'src/title.ts': 'one' } });
  const overwrite = write('./src/title.ts', 'mine');
  async function editedMeanwhile() {
    await builder.files.write(projectId, 'src/title.ts', 'one, theirs');
    expect(await textIn(made[0], 'src/title.ts')).toBe('one, theirs');
    return { calls: [overwrite, { name: 'delete_file', input: { path: 'src' } }] };
  }
  const steps = [
    { calls: [read('src/title.ts')] },
    editedMeanwhile,
    { calls: [read('src/title.ts'), overwrite] },
    { calls: [overwrite] },
    DONE,
  ];
  const { builder, model } = scriptedBuilder(steps, { sandbox });
  const { events } = await prompt(builder);

  model.assertDone();
  expect(ofType(events, 'tool_result').map(({ output }) => output.slice(0, 29))).toEqual([
    ...['1\tone', 'Not run: the user has changed', 'Not run: the user has changed', '1\tone, theirs'],
    ...['Not run: the user has changed', 'Replaced ./src/title.ts (1 li'],
  ]);
  expect(lastWords(model.requests[2])).toMatch(/^<user_edits>.*user changed or uploaded.*src\/title\.ts/s);
  expect(await stored(builder, 'src/title.ts')).toBe('mine');
});

it('an edit between runs is told once, stays guarded in later runs, and survives an edit_file', async () => {
  const { builder, model } = scriptedBuilder([
    DONE,
    { calls: [write('src/title.ts'), edit, write('index.html')] },
    DONE,
  ]);
  await builder.projects.create({ projectId });
  await builder.files.write(projectId, 'src/title.ts', 'one, theirs');
  await builder.files.delete(projectId, 'index.html');
  await prompt(builder);
  const { events } = await prompt(builder);

  expect(lastWords(model.requests[0])).toMatch(/src\/title\.ts \(new\)\nindex\.html \(deleted\)\n<\/user_edits>/);
  expect(lastWords(model.requests[1])).not.toContain('user_edits');
  expect(ofType(events, 'tool_result').map(({ isError }) => isError)).toEqual([true, false, false]);
  expect(await stored(builder, 'src/title.ts')).toBe('two, theirs');
});

it('an edit that lands while a step is changing the same file stands, in the store and in the sandbox', async () => {
  async function slow(box) {
    await builder.files.write(projectId, 'a.ts', 'theirs');
    await box.writeFiles([file('a.ts', 'mine'), file('b.ts')]);
  }
  const { sandbox, made } = watchedProvider({ slow });
  const { builder, model } = scriptedBuilder([{ calls: [bash('slow')] }, DONE], { sandbox });

  expect((await prompt(builder)).changedFiles).toEqual(['b.ts']);
  expect([await stored(builder, 'a.ts'), await textIn(made[0], 'a.ts')]).toEqual(['theirs', 'theirs']);
  expect(lastWords(model.requests[1])).toContain('<user_edits>');
});

it.each([
  ['a command that names it', [bash('echo mine > src/a.ts')], true],
  ['a command that names a longer name', [bash('cat src/data.ts a.tsx')], false],
  [
    'a write after a read of one line',
    [{ name: 'read_file', input: { path: 'src/a.ts', end_line: 1 } }, write('src/a.ts')],
    true,
  ],
  ['a write after a read by its absolute path', [read('/app/src/a.ts'), write('src/a.ts')], false],
  [
    'the deletion of a binary file after trying to read it',
    [read('b.png'), { name: 'delete_file', input: { path: 'b.png' } }],
    false,
  ],
])('with an edit unread, %s', async (_, calls, isRefused) => {
  const { builder, model } = scriptedBuilder([...calls.map((call) => ({ calls: [call] })), DONE]);
  await builder.projects.create({ projectId });
  await builder.files.write(projectId, 'src/a.ts', 'one\ntwo\n');
  await builder.files.write(projectId, 'b.png', new Uint8Array([0, 255, 0]));
  await prompt(builder);

  expect(lastWords(model.requests.at(-1)).startsWith('Not run: the user has changed')).toBe(isRefused);
});

const part = (input: object) => ({ name: 'read_file', input: { path: 'long.ts', ...input } });
const LONG = Array.from({ length: 3_001 }, (_, index) => `const line${index} = 1;\n`).join('');
const WIDE = `${'w'.repeat(40_000)}\n`;

it.each([
  ['its first page', LONG, [{}], true],
  [
    'all but a line in the middle',
    LONG,
    [{ end_line: 1_000 }, { start_line: 1_002, end_line: 2_000 }, { start_line: 2_001 }],
    true,
  ],
  [
    'every page, in any order',
    LONG,
    [{ start_line: 2_001 }, { end_line: 1_000 }, { start_line: 1_001, end_line: 2_000 }],
    false,
  ],
  ['all of it, with an end_line', 'one\ntwo\n', [{ start_line: 1, end_line: 50 }], false],
  ['nothing, for a start_line past its end', 'one\ntwo\n', [{ start_line: 9 }], true],
  ['the start of a very long line', WIDE, [{}], true],
  ['both parts of a very long line', WIDE, [{}, { start_column: 31_801 }], false],
])("the guard goes by what was shown of the user's file: %s", async (_, content, reads, isRefused) => {
  const steps = [...reads.map(part), write('long.ts')].map((call) => ({ calls: [call] }));
  const { builder } = scriptedBuilder([...steps, DONE]);
  await builder.projects.create({ projectId });
  await builder.files.write(projectId, 'long.ts', content);
  await prompt(builder);

  expect(await stored(builder, 'long.ts')).toBe(isRefused ? content : 'export {};\n');
});

it("a command's result names the user's unread files that it deleted or changed", async () => {
  async function wipe(box) {
    await box.deleteFiles(['src']);
    await box.writeFiles([file('menu.txt', 'mine')]);
  }
  const { sandbox } = watchedProvider({ 'rm -rf src && ./reset': wipe });
  const steps = [{ calls: [read('src/seen.ts')] }, { calls: [bash('rm -rf src && ./reset')] }, DONE];
  const { builder } = scriptedBuilder(steps, { sandbox, checks: false });
  await builder.projects.create({ projectId });
  for (const path of ['src/logo.png', 'src/seen.ts', 'menu.txt', 'safe.txt'])
    await builder.files.write(projectId, path, 'theirs');

  const { output } = ofType((await prompt(builder)).events, 'tool_result').at(-1);
  expect(output).toMatch(/had not read\..*\nsrc\/logo\.png \(deleted\)\nmenu\.txt \(changed\)\n<\/user_edits>/);
});

it("a save by hand during a run is the user's edit too, and what the app saves is not", async () => {
  const { sandbox, made } = watchedProvider({}, { files: { 'src/a.ts': 'old' } });
  async function savedMeanwhile() {
    await made[0].writeFiles([file('src/a.ts', 'by hand'), file('data/db.json')]);
    return { calls: [write('src/a.ts')] };
  }
  const { builder, model } = scriptedBuilder([savedMeanwhile, { calls: [bash('cat data/db.json')] }, DONE], {
    sandbox,
  });
  const { events, changedFiles } = await prompt(builder);

  expect(ofType(events, 'tool_result').map(({ output }) => output.slice(0, 14))).toEqual([
    'Not run: the u',
    '[Exit code 0.]',
  ]);
  expect([await stored(builder, 'src/a.ts'), changedFiles]).toEqual(['by hand', []]);
  expect(lastWords(model.requests[1])).toMatch(/replace it\.\nsrc\/a\.ts\n<\/user_edits>/);
});
