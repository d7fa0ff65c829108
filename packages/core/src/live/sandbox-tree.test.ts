import { describe, expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, file, projectId, prompt, storedPaths, textIn, watchedProvider } from '../../test/projects.js';
import { ofType, scriptedBuilder, write } from '../../test/runs.js';

const LIST = 'src/features/logs/List.tsx';

describe('a file that .gitignore names', () => {
  const files = { '.gitignore': 'logs\ndist\n' };

  it('is kept if a file tool wrote it, and is then listed, searched and restored', async () => {
    const { sandbox, made } = watchedProvider({ build: (box) => box.writeFiles([file('dist/a.js')]) }, { files });
    const calls = [write(LIST, 'entries'), write('node_modules/x/a.js'), write('.mana/output/a.txt'), bash('build')];
    const search = [{ name: 'list_files' }, { name: 'grep', input: { pattern: 'entries' } }];
    const { builder } = scriptedBuilder([{ calls }, { calls: search }, DONE], { sandbox, checks: false });
    const { changedFiles, events } = await prompt(builder);
    await made[0].destroy();
    await builder.projects.openPreview(projectId);

    expect([changedFiles, await textIn(made[1], LIST)]).toEqual([[LIST], 'entries']);
    for (const { output } of ofType(events, 'tool_result').slice(-2)) expect(output).toContain(LIST);
  });

  it('is kept if a command moved a stored file there, and not if it only has the same size', async () => {
    async function move(box) {
      await box.deleteFiles(['src/List.tsx']);
      await box.writeFiles([file(LIST, 'entries'), file('logs/today', 'private')]);
    }
    const { sandbox } = watchedProvider({ move }, { files: { ...files, 'src/List.tsx': 'entries' } });
    const { builder } = scriptedBuilder([{ calls: [bash('move')] }, DONE], { sandbox, checks: false });

    expect((await prompt(builder)).changedFiles).toEqual(['src/List.tsx', LIST]);
  });
});

it.each(['between runs', 'while a command runs'])(
  'ignored data that the app saves %s outlasts a revert and the sandbox, and build output and caches do not',
  async (when) => {
    const data = ['.data/kv.json', 'app.db', 'app.db-wal', 'data/todos.json', 'public/uploads/cat.png', 'src/app.db'];
    const rest = ['dist/data/a.json', '.next/static/media/a.png', 'data/cache/a', 'data/a.log', 'node_modules/x/a.db'];
    const save = (box) => box.writeFiles([...data, ...rest].map((path) => file(path, 'saved')));
    const files = { '.gitignore': '*.db*\n.data\ndata/\nuploads/\ndist\n.next\n' };
    const { sandbox, made } = watchedProvider({ save }, { files });
    const calls = [write('a.ts'), ...(when === 'between runs' ? [] : [bash('save')])];
    const { builder } = scriptedBuilder([DONE, { calls }, DONE], { sandbox, checks: false });
    await prompt(builder);
    const [{ checkpointId }] = await builder.projects.history(projectId, { types: ['checkpoint'] });
    if (when === 'between runs') await save(made[0]);

    expect((await prompt(builder)).changedFiles).toEqual(['a.ts']);
    expect((await builder.checkpoints.revert(projectId, checkpointId)).kept).toEqual(data);
    await made[0].destroy();
    await builder.projects.openPreview(projectId);
    for (const path of [...data, ...rest])
      expect(await textIn(made[1], path), path).toBe(data.includes(path) ? 'saved' : 'missing');
  },
);

it('an upload that the running app deletes stays deleted', async () => {
  const { sandbox, made } = watchedProvider();
  const { builder } = scriptedBuilder([DONE, DONE, DONE], { sandbox });
  await prompt(builder);
  await made[0].writeFiles([file('uploads/cat.png')]);
  await prompt(builder);
  expect(await storedPaths(builder)).toContain('uploads/cat.png');

  await made[0].deleteFiles(['uploads/cat.png']);
  await prompt(builder);
  expect(await storedPaths(builder)).not.toContain('uploads/cat.png');
  expect(await textIn(made[0], 'uploads/cat.png')).toBe('missing');
});
