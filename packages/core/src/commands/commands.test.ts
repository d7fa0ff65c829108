import { once } from 'node:events';
import { unzipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { DONE, seen } from '../../test/loops.js';
import { file, projectId, prompt, stored, storedPaths, textIn, watchedProvider } from '../../test/projects.js';
import { collect, lastWords, never, scriptedBuilder, write } from '../../test/runs.js';
import { memorySandbox } from '../testing/index.js';

const own = { 'package.json': '{}', 'src/Café.ts': '\uFEFFone\r\n', 'logo.png': new Uint8Array([0, 255]) };

async function withVersions(more = []) {
  const provider = watchedProvider();
  const steps = [
    { calls: [write('a.ts', 'one\n')] },
    { calls: [write('a.ts', 'two\n'), write('b.ts')] },
    DONE,
    ...more,
  ];
  const fixture = scriptedBuilder(steps, { sandbox: provider.sandbox });
  await prompt(fixture.builder);
  const [created, one, two] = (await fixture.builder.checkpoints.list(projectId)).map(
    ({ checkpointId }) => checkpointId,
  );
  return { ...fixture, ...provider, created, one, two };
}

describe('with no sandbox', () => {
  it('a project can be created, listed, read, edited, compared, reverted, forked, exported and deleted', async () => {
    const { sandbox, made } = watchedProvider();
    const { projects, files, checkpoints } = scriptedBuilder([], { sandbox }).builder;
    expect(await projects.create({ projectId, files: own })).toMatchObject({
      id: projectId,
      type: 'web',
      activeRunId: null,
    });
    const [{ checkpointId: from }] = await checkpoints.list(projectId);
    await files.write(projectId, 'src/Café.ts'.normalize('NFD'), '\uFEFFtwo\r\n');
    await files.delete(projectId, 'logo.png');

    expect(await checkpoints.diff(projectId, { from })).toEqual([
      { path: 'logo.png', change: 'deleted' },
      { path: 'src/Café.ts', change: 'modified', patch: expect.stringContaining('-\uFEFFone\r\n+\uFEFFtwo\r\n') },
    ]);
    await checkpoints.revert(projectId, from);
    await projects.fork(projectId, { projectId: 'copy' });
    await projects.delete(projectId);

    expect((await projects.list()).map(({ id }) => id)).toEqual(['copy']);
    const unzipped = Object.entries(unzipSync(await projects.exportZip('copy'))).map(([path, bytes]) => [
      path,
      Buffer.from(bytes),
    ]);
    expect(Object.fromEntries(unzipped)).toEqual({
      ...Object.fromEntries(Object.entries(own).map(([path, content]) => [path, Buffer.from(content)])),
      'README.md': expect.any(Buffer),
    });
    expect(made).toEqual([]);
  });

  it('files with no package.json go on top of the template, and those with one replace it in the sandbox too', async () => {
    const { sandbox, made } = watchedProvider();
    const { builder } = scriptedBuilder([], { sandbox });
    await builder.projects.create({ projectId: 'on top', files: { 'src/App.tsx': 'mine' } });
    await builder.projects.create({ projectId, files: own });

    expect([await stored(builder, 'src/App.tsx', 'on top'), await storedPaths(builder, 'on top')]).toEqual([
      'mine',
      expect.arrayContaining(['index.html']),
    ]);
    expect(await builder.projects.openPreview(projectId)).toEqual({ url: 'http://memory-1.invalid' });
    expect(await textIn(made[0], 'index.html')).toBe('missing');
  });

  it('projects and history come a page at a time', async () => {
    const { builder } = await withVersions();
    for (const id of ['b', 'a', 'c']) await builder.projects.create({ projectId: id });
    expect((await builder.projects.list({ after: 'a', limit: 2 })).map(({ id }) => id)).toEqual(['b', 'c']);
    expect((await builder.projects.history(projectId, { after: 2, limit: 2 })).map(({ seq }) => seq)).toEqual([3, 4]);
    expect(await builder.projects.history(projectId, { types: ['usage'] })).toHaveLength(3);
  });
});

describe('revert', () => {
  it('changes the open sandbox, tells the model, and can be undone', async () => {
    const { builder, model, made, one, two } = await withVersions([DONE]);
    await builder.checkpoints.revert(projectId, one);
    expect([await textIn(made[0], 'a.ts'), await textIn(made[0], 'b.ts')]).toEqual(['one\n', 'missing']);
    await prompt(builder);
    expect(lastWords(model.requests.at(-1))).toMatch(/reverted.*a\.ts\nb\.ts \(deleted\)/s);

    await builder.checkpoints.revert(projectId, two);
    expect(await textIn(made[0], 'a.ts')).toBe('two\n');
    expect(
      (await builder.checkpoints.list(projectId))
        .map(({ reason, revertedTo, runId }) => [reason, revertedTo, Boolean(runId)])
        .slice(2),
    ).toEqual([
      ['step', undefined, true],
      ['revert', one, false],
      ['revert', two, false],
    ]);
  });

  it('first saves an edit made straight in the sandbox, so that it is undone but not lost', async () => {
    const { builder, made, two } = await withVersions();
    await made[0].writeFiles([file('a.ts', 'by hand')]);
    await builder.checkpoints.revert(projectId, two);
    const { checkpointId } = (await builder.checkpoints.list(projectId)).at(-2);
    expect([
      await textIn(made[0], 'a.ts'),
      `${Buffer.from(await builder.files.read(projectId, 'a.ts', { checkpointId }))}`,
    ]).toEqual(['two\n', 'by hand']);
  });
});

describe('a fork', () => {
  it('has the files and the conversation as of its checkpoint, none of the spend, and a life of its own', async () => {
    const { builder, model, made, one } = await withVersions([{ calls: [write('c.ts')] }, DONE]);
    await builder.projects.fork(projectId, { projectId: 'copy', checkpointId: one });
    expect(await builder.projects.history('copy', { types: ['usage'] })).toEqual([]);
    await prompt(builder, { projectId: 'copy' });

    model.assertDone();
    expect(seen(model.requests[3].messages)).toMatch(/Created a\.ts/);
    expect(seen(model.requests[3].messages)).not.toContain('b.ts');
    expect([await textIn(made[1], 'a.ts'), await storedPaths(builder)]).toEqual([
      'one\n',
      expect.not.arrayContaining(['c.ts']),
    ]);
  });
});

describe('delete', () => {
  it('destroys the sandbox, ends the readers, and frees the id', async () => {
    const { builder, made } = await withVersions([DONE]);
    const watched = collect(builder.events(projectId));
    await builder.projects.delete(projectId);
    await watched;
    await expect(textIn(made[0], 'a.ts')).rejects.toMatchObject({ code: 'sandbox_lost' });
    await prompt(builder);
    expect(await storedPaths(builder)).not.toContain('a.ts');
  });
});

describe('build and openPreview', () => {
  it('build gives the files that the build made, and leaves nothing behind', async () => {
    const onCommand = (command, { kind, sandbox }) =>
      kind === 'command'
        ? sandbox.writeFiles([file(`${/node_modules\/[\w.-]+/.exec(command)}/assets/a.js`, 'built')]).then(() => ({}))
        : undefined;
    const { builder } = scriptedBuilder([], { sandbox: memorySandbox({ onCommand }) });
    await builder.projects.create({ projectId });
    expect((await builder.projects.build(projectId)).map(({ path, bytes }) => [path, `${Buffer.from(bytes)}`])).toEqual(
      [
        ['assets/a.js', 'built'],
        ['README.md', expect.stringContaining('static host')],
      ],
    );
    expect(await builder.checkpoints.list(projectId)).toHaveLength(1);
  });

  it.each([
    ['build', 'build_failed'],
    ['openPreview', 'preview_failed'],
  ])("%s throws %s with the log's tail", async (command, code) => {
    const { builder } = scriptedBuilder([], {
      sandbox: memorySandbox({ onCommand: () => ({ output: 'Bad config', exitCode: 1 }) }),
    });
    await builder.projects.create({ projectId });
    await expect(builder.projects[command](projectId)).rejects.toMatchObject({
      code,
      message: expect.stringContaining('Bad config'),
    });
  });
});

describe('refusals', () => {
  it('during a run, revert, delete and build are busy, while the preview and the files are there', async () => {
    const { builder, model, one } = await withVersions([never]);
    await builder.send({ projectId, prompt: 'More' });
    await expect.poll(() => model.requests.length).toBe(4);
    const refused = [
      builder.checkpoints.revert(projectId, one),
      builder.projects.delete(projectId),
      builder.projects.build(projectId),
    ];
    expect((await Promise.allSettled(refused)).map(({ reason }) => reason?.code)).toEqual(['busy', 'busy', 'busy']);
    expect([await builder.projects.openPreview(projectId), await stored(builder, 'a.ts')]).toEqual([
      { url: 'http://memory-1.invalid' },
      'two\n',
    ]);
  });

  it.each([
    [(b) => b.files.write(projectId, '../x', ''), 'outside_project'],
    [(b) => b.files.write(projectId, '/etc/x', ''), 'outside_project'],
    [(b) => b.files.write(projectId, 'node_modules/x', ''), 'invalid_input'],
    [(b) => b.files.write(projectId, 'src', ''), 'invalid_input'],
    [(b) => b.files.write(projectId, 'a.ts/x', ''), 'invalid_input'],
    [(b) => b.files.write(projectId, 'src\\x', ''), 'invalid_input'],
    [(b) => b.files.write(projectId, 'x'.repeat(256), ''), 'invalid_input'],
    [(b) => b.files.write(projectId, 'x', { text: '' }), 'invalid_input'],
    [(b) => b.files.write(projectId, 'x', new Uint8Array(50_000_001)), 'too_large'],
    [(b) => b.files.write('other', 'x', ''), 'not_found'],
    [(b) => b.files.delete(projectId, '.'), 'not_found'],
    [(b) => b.files.list(projectId, { checkpointId: 'other' }), 'not_found'],
    [(b) => b.checkpoints.revert(projectId), 'invalid_input'],
    [(b) => b.projects.create({ projectId }), 'already_exists'],
    [(b) => b.projects.fork(projectId, { projectId }), 'already_exists'],
    [(b) => b.projects.create({ projectId: 'other', files: { a: '', 'a/b': '' } }), 'invalid_input'],
    [(b) => b.projects.delete('other'), 'not_found'],
  ])('%s is refused as %s, and changes nothing', async (command, code) => {
    const { builder } = await withVersions();
    const before = await builder.projects.list();
    await expect(command(builder)).rejects.toMatchObject({ code });
    expect(await builder.projects.list()).toEqual(before);
  });
});

it('deletes a project without waiting for a sandbox that is still being made, and destroys that when it comes', async () => {
  const { sandbox, made } = watchedProvider();
  const installed = new AbortController();
  const create = vi.fn((request) => once(installed.signal, 'abort').then(() => sandbox.create(request)));
  const { builder } = scriptedBuilder([], { sandbox: { ...sandbox, create } });
  const run = await builder.send({ projectId, prompt: 'Go' });
  await expect.poll(() => create.mock.calls.length).toBe(1);
  run.abort();
  await run.result;

  await builder.projects.delete(projectId);
  installed.abort();
  await expect.poll(async () => [made.length, await sandbox.connect('memory-1')]).toEqual([1, undefined]);
});

it('refuses a project of too many files before it looks at any', async () => {
  const files = Object.fromEntries(Array.from({ length: 50_001 }, (_, index) => [index ? `f${index}` : '../f', '']));
  await expect(scriptedBuilder([]).builder.projects.create({ projectId, files })).rejects.toMatchObject({
    code: 'too_large',
    message: expect.stringContaining('50000 files'),
  });
});

it('names only the first twenty faults of an input', async () => {
  const files = Object.fromEntries(Array.from({ length: 1_000 }, (_, index) => [`f${index}`, 0]));
  const { message } = await scriptedBuilder([])
    .builder.projects.create({ projectId, files })
    .catch((error) => error);
  expect(message.split('\n').slice(19)).toEqual([
    expect.stringContaining('files.f19:'),
    expect.stringContaining('More'),
  ]);
});
