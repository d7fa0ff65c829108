import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt, stored, storedPaths } from '../../test/projects.js';
import { scriptedBuilder } from '../../test/runs.js';
import { emptyView, reduce } from '../client/index.js';
import { titleFromPrompt } from '../index.js';

it.each([
  ['\uFEFF  A café\tmenu\r\nwith prices', 'A café menu'],
  [`${'word '.repeat(15)}unfinished, and more`, `${'word '.repeat(15).trim()}…`],
  ['😀'.repeat(300), `${'😀'.repeat(80)}…`],
  ['a\0b\ud800', 'a b'],
])('the title from %j', (text, title) => expect(titleFromPrompt(text)).toBe(title));

it('the first prompt gives the title, unless one was given, and the view agrees', async () => {
  const { builder } = scriptedBuilder([DONE, DONE, DONE]);
  const titles = async (id) => [
    (await builder.projects.get(id)).title,
    (await builder.projects.history(id)).reduce(reduce, emptyView()).title,
  ];
  await prompt(builder, { prompt: 'A habit tracker' });
  await prompt(builder, { prompt: 'Make it blue' });
  await builder.projects.create({ projectId: 'named', title: 'Mine' });
  await prompt(builder, { projectId: 'named' });
  expect([await titles(projectId), await titles('named')]).toEqual([
    Array(2).fill('A habit tracker'),
    ['Mine', 'Mine'],
  ]);

  await builder.projects.update(projectId, { title: ' Tend ' });
  expect(await titles(projectId)).toEqual(['Tend', 'Tend']);
});

it('metadata is merged by key, by rivals too, and is not forked', async () => {
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({ projectId, metadata: { owner: 'ana', draft: true } });
  await Promise.all(
    [{ a: 1 }, { b: [2] }, { draft: null }].map((metadata) => builder.projects.update(projectId, { metadata })),
  );
  expect((await builder.projects.get(projectId)).metadata).toEqual({ owner: 'ana', a: 1, b: [2] });
  expect((await builder.projects.fork(projectId, { projectId: 'copy' })).metadata).toEqual({});
});

const circle = {};
circle.self = circle;
it.each([
  [{ title: ' ' }, /title: must not be blank/],
  [{ title: 'a\nb' }, /title: must be one line/],
  [{ metadata: { when: new Date() } }, /metadata: must be JSON/],
  [{ metadata: circle }, /16 levels/],
  [{ metadata: { long: 'x'.repeat(16_000) } }, /16000 bytes/],
  [{ name: 'Tend' }, /name/],
])('update() refuses bad details: %#', async (details, words) => {
  const { builder } = scriptedBuilder([]);
  const before = await builder.projects.create({ projectId });
  await expect(builder.projects.update(projectId, details)).rejects.toThrow(words);
  expect(await builder.projects.get(projectId)).toEqual(before);
});

it('lists by what the user last did, with a search, in pages that outlast a deletion', async () => {
  const { builder } = scriptedBuilder([DONE]);
  const ids = async (options) =>
    (await builder.projects.list({ order: 'recent', prefix: 'a:', ...options })).map(({ id }) => id);
  const steps = [
    ...Object.entries({ 'a:1': 'Café menu', 'a:2': 'Tea MENU', 'a:3': 'Plants', 'b:1': 'Menu' }).map(
      ([id, title]) =>
        () =>
          builder.projects.create({ projectId: id, title }),
    ),
    () => prompt(builder, { projectId: 'a:2' }),
    () => builder.files.write('a:1', 'a.txt', 'x'),
    () => builder.projects.update('a:3', { metadata: { billed: true } }),
    () => builder.projects.rotatePreviewKey('a:3'),
  ];
  for (const step of steps) await sleep(3).then(step);

  expect(await ids()).toEqual(['a:1', 'a:2', 'a:3']);
  expect([await ids({ search: 'menu' }), await ids({ search: ' MENU cafe' }), await ids({ search: '%' })]).toEqual([
    ['a:1', 'a:2'],
    ['a:1'],
    [],
  ]);
  expect(await ids({ order: 'id', search: 'plant', limit: 1 })).toEqual(['a:3']);
  const after = await builder.projects.get('a:1');
  await builder.projects.delete('a:1');
  expect(await ids({ after, limit: 1 })).toEqual(['a:2']);
});

it('tells of each creation and deletion once', async () => {
  const { builder } = scriptedBuilder([DONE, DONE]);
  const heard = [];
  for (const type of ['project_created', 'project_deleted'])
    builder.on(type, (event, source) => heard.push({ ...event, ...source }));
  const actor = { id: 'ana' };
  await prompt(builder, { actor });
  await prompt(builder);
  await builder.projects.fork(projectId, { projectId: 'copy', actor });
  await builder.projects.create({ projectId: 'new' });
  await builder.projects.create({ projectId: 'new' }).catch(() => {});
  await builder.projects.delete('copy');

  expect(heard).toEqual([
    { type: 'project_created', projectId, actor },
    { type: 'project_created', projectId: 'copy', actor },
    { type: 'project_created', projectId: 'new' },
    { type: 'project_deleted', projectId: 'copy' },
  ]);
});

it('each entry has its time, the same for a listener as in the log', async () => {
  const { builder } = scriptedBuilder([DONE]);
  const heard = [];
  builder.on('run_finished', (event) => heard.push(event));
  const from = Date.now();
  await prompt(builder);
  const entries = await builder.projects.history(projectId);
  expect(entries.filter(({ at }) => !(at >= from && at <= Date.now()))).toEqual([]);
  expect(heard).toEqual([entries.at(-1)]);
});

it('files.restore() brings back modes and links, and previewRevert() says what revert() then does', async () => {
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({
    projectId,
    files: { 'run.sh': { content: 'go', mode: 0o755 }, link: { link: 'run.sh' }, '.env': 'A=1' },
  });
  const [{ checkpointId }] = await builder.checkpoints.list(projectId);
  const before = await builder.files.list(projectId);
  await builder.files.apply(projectId, { 'run.sh': null, link: null, 'new.txt': 'x' });
  await builder.files.restore(projectId, ['run.sh', 'link', 'new.txt'], { checkpointId });
  expect(await builder.files.list(projectId)).toEqual(before);

  const edited = await builder.files.apply(projectId, { 'run.sh': 'stop', '.env': 'A=2', 'b.txt': 'b' });
  const { changes, discarded, kept } = await builder.checkpoints.previewRevert(projectId, checkpointId);
  expect([await stored(builder, 'run.sh'), await storedPaths(builder)]).toEqual([
    'stop',
    expect.arrayContaining(['b.txt']),
  ]);
  expect(await builder.checkpoints.revert(projectId, checkpointId)).toMatchObject({ discarded, kept });
  expect(changes).toEqual(await builder.checkpoints.diff(projectId, { from: edited.checkpointId }));
  expect([changes.map(({ path }) => path), kept]).toEqual([['b.txt', 'run.sh'], ['.env']]);
});
