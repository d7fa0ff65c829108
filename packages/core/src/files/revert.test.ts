import { describe, expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, file, projectId, prompt, stored, storedPaths, textIn, watchedProvider } from '../../test/projects.js';
import { scriptedBuilder, write } from '../../test/runs.js';

const SOUND = { pages: [{ path: '/', errors: [] }] };
const BLANK = { pages: [{ path: '/', errors: [], fault: 'blank' }] };
const firstOf = async (builder) => (await builder.checkpoints.list(projectId))[0].checkpointId;

describe('a revert', () => {
  it('keeps env files, and what the app saved between runs and during one', async () => {
    const { sandbox, made } = watchedProvider();
    const appSaves = () => made[0].writeFiles([file('uploads/during.png')]).then(() => ({ calls: [bash('true')] }));
    const calls = [write('.env', 'KEY=1'), write('.env.example'), write('data/db.json', '[]'), write('notes.txt')];
    const { builder } = scriptedBuilder([{ calls }, appSaves, DONE], { sandbox });
    const { changedFiles } = await prompt(builder);
    await made[0].writeFiles([file('data/db.json', '["tea"]'), file('uploads/after.png'), file('src/ByHand.tsx')]);

    const { discarded } = await builder.checkpoints.revert(projectId, await firstOf(builder));

    const paths = [
      '.env',
      'data/db.json',
      'uploads/during.png',
      'uploads/after.png',
      '.env.example',
      'notes.txt',
      'src/ByHand.tsx',
    ];
    expect(await Promise.all(paths.map((path) => textIn(made[0], path)))).toEqual([
      ...['KEY=1', '["tea"]', 'x', 'x', 'missing', 'missing', 'missing'],
    ]);
    expect(discarded).toEqual(['src/ByHand.tsx']);
    expect(changedFiles).not.toContain('uploads/during.png');
  });

  it("keeps today's key over an older one, and brings back an env file that is gone", async () => {
    const { builder } = scriptedBuilder([]);
    await builder.projects.create({ projectId, files: { '.env': 'KEY=old', 'api/.env.local': 'KEY=api' } });
    await builder.files.write(projectId, '.env', 'KEY=new');
    await builder.files.delete(projectId, 'api');
    await builder.checkpoints.revert(projectId, await firstOf(builder));

    expect([await stored(builder, '.env'), await stored(builder, 'api/.env.local')]).toEqual(['KEY=new', 'KEY=api']);
  });

  it("names the uploads and AGENTS.md that go, and none of the model's files", async () => {
    const { builder } = scriptedBuilder([{ calls: [write('a.ts'), write('AGENTS.md', 'Use teal')] }, DONE]);
    await prompt(builder);
    await builder.files.write(projectId, 'public/logo.png', new Uint8Array([1]));

    expect(await builder.checkpoints.revert(projectId, await firstOf(builder))).toEqual({
      checkpointId: expect.any(String),
      discarded: ['AGENTS.md', 'public/logo.png'],
      kept: [],
    });
  });
});

it('a revert keeps data that the app saved during a command, and names an upload that it cannot tell from the command', async () => {
  const saves = (box) => box.writeFiles([file('data/db.json', '[1,2]'), file('uploads/new.png')]);
  const { sandbox, made } = watchedProvider({ saves });
  const { builder } = scriptedBuilder([DONE, { calls: [bash('saves')] }, DONE], { sandbox });
  await prompt(builder);
  await made[0].writeFiles([file('data/db.json', '[1]')]);
  await prompt(builder);

  const result = await builder.checkpoints.revert(projectId, await firstOf(builder));
  expect([result.kept, result.discarded, await stored(builder, 'data/db.json')]).toEqual([
    ['data/db.json'],
    ['uploads/new.png'],
    '[1,2]',
  ]);
});

it('a revert undoes edits by hand to files that are no data, and names an upload that the model has changed or moved', async () => {
  const paths = ['db/schema.sql', 'docs/a.md', 'locales/en.json', 'public/logo.svg', 'server/app.py'];
  const move = (box) => box.deleteFiles(['a.png']).then(() => box.writeFiles([file('public/b.png', 'pixels')]));
  const { sandbox, made } = watchedProvider({ move });
  const edit = { name: 'edit_file', input: { path: 'menu.txt', old_string: 'Tea', new_string: 'Cake' } };
  const { builder } = scriptedBuilder([{ calls: [edit, bash('move')] }, DONE], { sandbox });
  await builder.projects.create({ projectId, files: Object.fromEntries(paths.map((path) => [path, 'old'])) });
  await builder.files.write(projectId, 'menu.txt', 'Tea');
  await builder.files.write(projectId, 'a.png', 'pixels');
  await prompt(builder);
  await made[0].writeFiles(paths.map((path) => file(path, 'by hand')));

  const { discarded, kept } = await builder.checkpoints.revert(projectId, await firstOf(builder));
  expect([discarded, kept]).toEqual([[...paths, 'menu.txt', 'public/b.png'].sort(), []]);
});

it("revertIfBroken undoes only the run's changes", async () => {
  let rendering = SOUND;
  const { sandbox, made } = watchedProvider();
  const browser = { render: async () => rendering, tools: [], async close() {} };
  async function savedMeanwhile() {
    await builder.files.write(projectId, 'b.txt', 'theirs, during');
    await builder.files.write(projectId, 'during.txt', 'theirs');
    await made[0].writeFiles([file('src/Mine.tsx', 'by hand')]);
    return { calls: [write('c.txt', 'bad')] };
  }
  const steps = [
    { calls: [write('a.txt', 'good')] },
    DONE,
    { calls: [write('a.txt', 'bad'), write('b.txt', 'bad')] },
    savedMeanwhile,
  ];
  const { builder } = scriptedBuilder(steps, { sandbox, browser, revertIfBroken: true, maxTurns: 2 });
  expect((await prompt(builder)).verdict.status).toBe('working');
  await builder.files.write(projectId, 'public/logo.png', 'theirs');
  rendering = BLANK;
  await prompt(builder);

  const kept = await Promise.all(
    ['a.txt', 'b.txt', 'during.txt', 'public/logo.png'].map((path) => stored(builder, path)),
  );
  expect(kept).toEqual(['good', 'theirs, during', 'theirs', 'theirs']);
  expect(await storedPaths(builder)).not.toContain('c.txt');
  expect(await stored(builder, 'src/Mine.tsx')).toBe('by hand');
  // It is not the version that was checked, so it has no verdict.
  const last = (await builder.checkpoints.list(projectId)).at(-1);
  expect([last.reason, last.revertedTo, last.verdict]).toEqual(['revert', undefined, undefined]);
});
