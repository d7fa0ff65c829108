import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, projectId, prompt, read, stored, storedPaths, watchedProvider } from '../../test/projects.js';
import { lastWords, ofType, scriptedBuilder } from '../../test/runs.js';

const SHOT = 'public/Screenshot 2026-05-01 at 9.41.00\u202fAM.png';
const TYPED = SHOT.replace('\u202f', ' ');

it('a write and a delete find a folder whose accents were saved apart', async () => {
  const apart = 'café'.normalize('NFD');
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({ projectId, files: { 'package.json': '{}', [`${apart}/thé.txt`]: 'old' } });
  await builder.files.write(projectId, 'café/thé.txt', 'new');
  await builder.files.write(projectId, 'café/crème/a.txt', 'x');

  expect(await storedPaths(builder)).toEqual([`${apart}/crème/a.txt`, `${apart}/thé.txt`, 'package.json']);
  expect(await stored(builder, 'café/thé.txt')).toBe('new');
  await builder.files.delete(projectId, 'café');
  expect(await storedPaths(builder)).toEqual(['package.json']);
});

it('a write goes through a link to a file or a folder, and not out of the project', async () => {
  const links = [
    ['CLAUDE.md', 'AGENTS.md'],
    ['assets', 'src'],
    ['out', '../elsewhere'],
    ['round', 'round'],
  ];
  const link = (box) => box.writeLinks(links.map(([path, target]) => ({ path, target })));
  const { sandbox } = watchedProvider({ link }, { files: { 'AGENTS.md': 'old' } });
  const { builder } = scriptedBuilder([{ calls: [bash('link')] }, DONE], { sandbox, checks: false });
  await prompt(builder);
  await builder.files.write(projectId, 'CLAUDE.md', 'new');
  await builder.files.write(projectId, 'assets/a.txt', 'inside');

  expect([await stored(builder, 'AGENTS.md'), await stored(builder, 'src/a.txt')]).toEqual(['new', 'inside']);
  expect((await builder.files.list(projectId)).filter(({ link }) => link)).toHaveLength(links.length);
  await expect(builder.files.write(projectId, 'out', 'x')).rejects.toMatchObject({ code: 'outside_project' });
  await expect(builder.files.write(projectId, 'round', 'x')).rejects.toThrow('circle');
});

it("a screenshot's name that is typed with a plain space gets a suggestion", async () => {
  const { builder } = scriptedBuilder([
    { calls: [read(TYPED), { name: 'delete_file', input: { path: TYPED } }] },
    DONE,
  ]);
  await builder.projects.create({ projectId, files: { [SHOT]: 'x' } });
  const hint = `Did you mean ${SHOT}? One of the spaces in that name is U+202F.`;

  await expect(builder.files.read(projectId, TYPED)).rejects.toThrow(hint);
  await expect(builder.files.delete(projectId, TYPED)).rejects.toThrow(hint);
  const results = ofType((await prompt(builder)).events, 'tool_result');
  expect(results.map(({ output }) => output.endsWith(hint))).toEqual([true, true]);
});

it.each(['latin1', 'utf16le'])(
  'the model is told that an AGENTS.md in %s is not UTF-8, and gets none of it',
  async (encoding) => {
    const { builder, model } = scriptedBuilder([DONE]);
    await builder.projects.create({ projectId, files: { 'AGENTS.md': Buffer.from('Réponds en français', encoding) } });
    await prompt(builder);

    expect(lastWords(model.requests[0])).toContain(
      '[AGENTS.md is not UTF-8 text, so it cannot be shown. Tell the user',
    );
    expect(lastWords(model.requests[0])).not.toMatch(/ponds|\uFFFD/);
  },
);

it('apply makes one checkpoint, and with a base refuses only if one of its own files has changed', async () => {
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({ projectId, files: { 'package.json': '{}', a: '1', b: '1', c: '1' } });
  const [{ checkpointId: base }] = await builder.checkpoints.list(projectId);
  await builder.files.write(projectId, 'a', 'theirs');

  await expect(builder.files.apply(projectId, { a: 'mine', b: null }, { base })).rejects.toMatchObject({
    code: 'conflict',
    paths: ['a'],
  });
  expect(await storedPaths(builder)).toEqual(['a', 'b', 'c', 'package.json']);
  await builder.files.apply(projectId, { b: null, 'b/in': { content: 'x', mode: 0o755 }, c: '2' }, { base });
  expect((await builder.checkpoints.list(projectId)).slice(2)).toMatchObject([
    { changes: [{ path: 'b', file: null }, { path: 'b/in', file: { mode: 0o755 } }, { path: 'c' }] },
  ]);

  await builder.files.apply(projectId, { b: null });
  expect(await storedPaths(builder)).toEqual(['a', 'c', 'package.json']);

  const { checkpointId } = await builder.files.write(projectId, 'c', '3');
  const both = ['x', 'y'].map((text) => builder.files.apply(projectId, { c: text }, { base: checkpointId }));
  expect((await Promise.allSettled(both)).map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});
