import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { DONE } from '../../test/loops.js';
import { bash, file, projectId, prompt, stored, storedPaths, textIn, watchedProvider } from '../../test/projects.js';
import { entryTypes, lastWords, ofType, scriptedBuilder, write } from '../../test/runs.js';
import { defineTool, memoryStore } from '../index.js';

const everything = { under: ['.'], skip: ['node_modules'], maxFiles: 999 };
const listing = async (sandbox) =>
  (await sandbox.scan(everything)).map(({ version, ...info }) => info).sort((a, b) => (a.path < b.path ? -1 : 1));

describe('checkpoints', () => {
  it('commit with the results of each step that changes files, and of no other', async () => {
    const store = memoryStore();
    const append = vi.spyOn(store, 'append');
    const { sandbox } = watchedProvider({ make: (box) => box.writeFiles([file('b.ts')]) });
    const steps = [[write('a.ts')], [bash('make')], [bash('make')], [write('a.ts')]].map((calls) => ({ calls }));
    const { events, changedFiles } = await prompt(scriptedBuilder([...steps, DONE], { store, sandbox }).builder);

    expect(
      append.mock.calls
        .map(([, entries]) => entries.map(({ type }) => type).join())
        .filter((types) => /tool_result/.test(types)),
    ).toEqual([...['checkpoint,tool_result', 'checkpoint,tool_result', 'tool_result', 'tool_result']]);
    expect(ofType(events, 'checkpoint').slice(1)).toMatchObject([
      { changes: [{ path: 'a.ts' }] },
      { changes: [{ path: 'b.ts' }] },
    ]);
    expect(changedFiles).toEqual(['a.ts', 'b.ts']);
  });

  it('bring bytes, modes, links and deletions to a new sandbox, with .env and the memory but nothing else ignored', async () => {
    const binary = Uint8Array.from({ length: 256 }, (_, index) => index);
    const ignored = ['dist/a.js', 'dist/.env', 'node_modules/x/.env', 'debug.log', '.mana/scratch.md'];
    async function make(box) {
      await box.writeFiles([
        file('logo é.png', binary),
        file('run.sh', '#!', 0o755),
        file('.gitignore', 'dist\n*.log\n.env*\n.mana'),
      ]);
      await box.writeFiles(['.env', 'api/.env.local', '.mana/memory.md', ...ignored].map((path) => file(path)));
      await box.writeLinks([{ path: 'start', target: 'run.sh' }]);
      await box.deleteFiles(['index.html']);
    }
    const { sandbox, made } = watchedProvider({ make });
    const { builder, model } = scriptedBuilder([{ calls: [bash('make')] }, DONE, DONE], { sandbox });
    await prompt(builder);
    const before = (await listing(made[0])).filter(({ path }) => !ignored.includes(path));
    await made[0].destroy();
    const second = await prompt(builder);

    expect(await listing(made[1])).toEqual(before);
    expect((await made[1].readFiles(['logo é.png'], { maxBytes: 999 }))[0].bytes).toEqual(binary);
    expect(await stored(builder, 'start')).toBe('#!');
    expect([second.changedFiles, ofType(second.events, 'preview_url').at(-1).url]).toEqual([
      [],
      'http://memory-2.invalid',
    ]);
    expect(lastWords(model.requests[2])).not.toMatch(/lost|user_edits|preview_down/);
  });

  it('cost what changed: a write neither scans the project nor reads or stores any other file', async () => {
    const store = memoryStore();
    const files = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`data/${index}.json`, `${index}`]));
    const { sandbox, made } = watchedProvider({ touch: (box) => box.writeFiles([file('data/7.json')]) }, { files });
    const seen = [];
    let spies = [];
    const measured = (step) => () => {
      seen.push(JSON.stringify(spies.map((spy) => spy.mock.calls.splice(0))));
      if (spies.length === 0)
        spies = [vi.spyOn(made[0], 'scan'), vi.spyOn(made[0], 'readFiles'), vi.spyOn(store, 'putBlobs')];
      return step;
    };
    await prompt(
      scriptedBuilder([{ calls: [write('a.ts')] }, { calls: [bash('touch')] }, DONE].map(measured), { store, sandbox })
        .builder,
    );

    expect(seen[1]).toMatch(/"under":\["a\.ts"\]/);
    expect(seen[1]).not.toMatch(/data\/|"under":\["\."\]/);
    expect([seen[2].match(/data\/\d+/g), seen[2].match(/"hash"/g)]).toEqual([['data/7'], ['"hash"']]);
  });

  it('report a file past the limit to the host and the model, keep its last version, and do not write that over it', async () => {
    const { sandbox, made } = watchedProvider({
      grow: (box) => box.writeFiles([file('a.ts', new Uint8Array(50_000_001)), file('b.ts')]),
    });
    const { builder, model } = scriptedBuilder(
      [{ calls: [write('a.ts', 'small')] }, { calls: [bash('grow')] }, DONE, DONE],
      { sandbox },
    );
    const { events, changedFiles } = await prompt(builder);
    await prompt(builder);

    expect(ofType(events, 'checkpoint').at(-1).skipped).toEqual([
      { path: 'a.ts', reason: expect.stringContaining('50000000') },
    ]);
    expect(lastWords(model.requests[2])).toContain('Not saved');
    expect([changedFiles, await stored(builder, 'a.ts'), await textIn(made[0], 'a.ts')]).toEqual([
      ['a.ts', 'b.ts'],
      'small',
      'too_large',
    ]);
  });

  it('leave a file out of changedFiles when the run has put it back', async () => {
    const remove = { name: 'delete_file', input: { path: 'a.ts' } };
    expect(
      (await prompt(scriptedBuilder([{ calls: [write('a.ts')] }, { calls: [remove] }, DONE]).builder)).changedFiles,
    ).toEqual([]);
  });
});

describe.each([
  ['still open', 'loses', {}],
  ['found again', 'gets back', { idleTimeoutMs: 0 }],
])('a sandbox that is %s', (_, fate, options) => {
  it(`${fate} a file that it lacks, and has an edit made straight in it saved and told`, async () => {
    const { sandbox, made } = watchedProvider();
    const { builder, model } = scriptedBuilder([{ calls: [write('a.ts'), write('b.ts')] }, DONE, DONE], {
      sandbox,
      ...options,
    });
    await prompt(builder);
    await new Promise((resolve) => setTimeout(resolve, 20));
    await made[0].deleteFiles(['index.html']);
    await made[0].writeFiles([file('a.ts', 'by hand')]);
    await builder.files.write(projectId, 'b.ts', 'through the store');
    await prompt(builder);

    expect(made).toHaveLength(1);
    expect((await textIn(made[0], 'index.html')) === 'missing').toBe(fate === 'loses');
    expect([await stored(builder, 'a.ts'), await textIn(made[0], 'b.ts')]).toEqual(['by hand', 'through the store']);
    expect(
      lastWords(model.requests[2])
        .match(/<user_edits>\n.*\n([^<]*)/)[1]
        .split('\n')
        .sort(),
    ).toEqual(['', 'a.ts', 'b.ts', ...(fate === 'loses' ? ['index.html (deleted)'] : [])]);
  });
});

describe('a sandbox lost in mid-tool', () => {
  const times = (count) => {
    let left = count;
    return (box) => (left-- > 0 ? box.destroy() : box.writeFiles([file('built.js')]));
  };

  const building = { calls: [write('a.ts'), bash('build')] };

  it('is replaced, reinstalled and restarted. Writes are made again, and the model is told of the command', async () => {
    const { sandbox, made, spawned } = watchedProvider({ build: times(1) });
    const steps = [{ calls: [write('package.json', '{"dependencies":{"clsx":"2"}}')] }, building, DONE];
    const { builder, model } = scriptedBuilder(steps, { sandbox });
    const { status, events, changedFiles } = await prompt(builder);

    expect([status, changedFiles, await textIn(made[1], 'a.ts')]).toEqual([
      'completed',
      ['a.ts', 'package.json'],
      'export {};\n',
    ]);
    expect(spawned.slice(-3)).toEqual(['build', 'install', 'server']);
    expect(ofType(events, 'preview_url').at(-1).url).toBe('http://memory-2.invalid');
    expect(lastWords(model.requests[2])).toMatch(/^Created a\.ts \(1 line\)\.\nInterrupted by a fault of the system/);
  });

  it('does not run a finished command again, and says that its files are gone', async () => {
    const { sandbox, spawned } = watchedProvider({ migrate: () => 'Migrated', build: times(1) });
    const { builder, model } = scriptedBuilder([{ calls: [bash('migrate'), bash('build')] }, DONE], { sandbox });
    await prompt(builder);

    expect(spawned).toEqual(['server', 'migrate', 'build', 'server']);
    expect(lastWords(model.requests[1])).toMatch(/^Migrated.*any files that it wrote are gone.*Interrupted/s);
  });

  it('is replaced before a command, with the model none the wiser, if it went during the reply', async () => {
    const { sandbox, made, spawned } = watchedProvider();
    const { builder, model } = scriptedBuilder([() => made[0].destroy().then(() => building), DONE], { sandbox });
    await prompt(builder);

    expect([spawned, lastWords(model.requests[1])]).toEqual([
      ['server', 'server', 'build'],
      'Created a.ts (1 line).\n[Exit code 0.]',
    ]);
  });

  it('fails the run the fourth time, with no claim of a write, and the next prompt works', async () => {
    const { sandbox } = watchedProvider({ build: times(4) });
    const again = { calls: [bash('build')] };
    const { builder } = scriptedBuilder([again, again, again, building, DONE], { sandbox });
    const { error, events } = await prompt(builder);

    expect([error.code, ofType(events, 'tool_result').every(({ isError }) => isError)]).toEqual(['sandbox_lost', true]);
    expect((await prompt(builder)).status).toBe('completed');
    expect(await storedPaths(builder)).not.toContain('a.ts');
  });

  it('does not make a tool with outside effects run twice', async () => {
    const execute = vi.fn(() => 'Sent.');
    const tools = [defineTool({ name: 'email', description: '', input: z.object({}), execute })];
    const { sandbox } = watchedProvider({ build: times(1) });
    const { builder, model } = scriptedBuilder([{ calls: [{ name: 'email' }, bash('build')] }, DONE], {
      sandbox,
      tools,
    });
    await prompt(builder);
    expect([execute.mock.calls.length, lastWords(model.requests[1]).startsWith('Sent.')]).toEqual([1, true]);
  });

  it('is replaced too if it goes during the last reply, so that the run ends with a preview', async () => {
    const { sandbox, made } = watchedProvider();
    const { status, events } = await prompt(
      scriptedBuilder([() => made[0].destroy().then(() => DONE)], { sandbox }).builder,
    );
    expect([status, ...entryTypes(events).slice(-2), made.length]).toEqual([
      'completed',
      'preview_url',
      'run_finished',
      2,
    ]);
  });
});

describe('a file that vanishes', () => {
  it("while no tool runs is a deletion, and is not the run's if it was the app's data", async () => {
    const { sandbox, made } = watchedProvider();
    const vanish = () => made[0].deleteFiles(['uploads']).then(() => DONE);
    const { builder } = scriptedBuilder([DONE, vanish], { sandbox });
    await prompt(builder);
    await made[0].writeFiles([file('uploads/cat.png')]);

    expect((await prompt(builder)).changedFiles).toEqual([]);
    expect([
      await textIn(made[0], 'uploads/cat.png'),
      (await storedPaths(builder)).includes('uploads/cat.png'),
    ]).toEqual(['missing', false]);
  });

  it('during a command, because its sandbox is being deleted bit by bit, is no deletion either', async () => {
    let scans = 0;
    async function doomed(box) {
      if (box !== made[0]) return;
      await box.writeFiles([1, 2, 3, 4].map((index) => file(`node_modules/${index}`)));
      await box.deleteFiles(['src']);
      const { scan } = box;
      box.scan = async (options) => {
        if (options.under.length > 0) await (++scans > 4 ? box.destroy() : box.deleteFiles([`node_modules/${scans}`]));
        return scan(options);
      };
    }
    const { sandbox, made } = watchedProvider({ doomed });
    const { builder } = scriptedBuilder([{ calls: [bash('doomed')] }, DONE], { sandbox });

    expect(await prompt(builder)).toMatchObject({ status: 'completed', changedFiles: [] });
    expect(await textIn(made[1], 'src/App.tsx')).toBe(await stored(builder, 'src/App.tsx'));
  });
});

describe('with two engines on one store and one sandbox', () => {
  function engines(...scripts) {
    const { sandbox, made } = watchedProvider();
    const shared = { sandbox: { ...sandbox, async close() {} }, store: { ...memoryStore(), async close() {} } };
    return { made, builders: scripts.map((steps) => scriptedBuilder(steps, shared).builder) };
  }
  const writes = (content) => [{ calls: [write('a.ts', content)] }, DONE];

  it.each(['three', 'one'])("what the other's run left there is no edit, so the user's %j stands", async (content) => {
    const { builders, made } = engines(writes('one'), writes('two'));
    for (const builder of builders) await prompt(builder);
    await builders[0].files.write(projectId, 'a.ts', content);

    expect([await stored(builders[0], 'a.ts'), await textIn(made[0], 'a.ts')]).toEqual([content, content]);
  });

  it('edits by hand are saved at a close, and by the next engine even when they bring back old content', async () => {
    const { builders, made } = engines([...writes('one'), ...writes('two')], []);
    await prompt(builders[0]);
    await prompt(builders[0]);
    await made[0].writeFiles([file('new.ts', 'by hand')]);
    await builders[0].close();
    expect(await stored(builders[1], 'new.ts')).toBe('by hand');

    await made[0].writeFiles([file('a.ts', 'one')]);
    await builders[1].projects.openPreview(projectId);
    expect(await stored(builders[1], 'a.ts')).toBe('one');
  });

  it.each(['a.ts', 'b.ts'])('an edit by hand after a close is saved before a write to %s', async (path) => {
    const { builders, made } = engines(writes('one'), []);
    await prompt(builders[0]);
    await builders[0].close();
    await made[0].writeFiles([file('a.ts', 'by hand')]);
    await builders[1].files.write(projectId, path, 'later');

    const { checkpointId } = (await builders[1].checkpoints.list(projectId)).at(-2);
    expect(Buffer.from(await builders[1].files.read(projectId, 'a.ts', { checkpointId })).toString()).toBe('by hand');
    expect([await stored(builders[1], path), made.length]).toEqual(['later', 1]);
  });

  it('an edit by hand is saved before a later one through the store, which stands', async () => {
    const { builders, made } = engines(writes('one'));
    const [builder] = builders;
    await prompt(builder);
    await made[0].writeFiles([file('a.ts', 'by hand')]);
    await builder.files.write(projectId, 'a.ts', 'later');

    const { checkpointId } = (await builder.checkpoints.list(projectId)).at(-2);
    expect(Buffer.from(await builder.files.read(projectId, 'a.ts', { checkpointId })).toString()).toBe('by hand');
    expect([await stored(builder, 'a.ts'), await textIn(made[0], 'a.ts')]).toEqual(['later', 'later']);
  });
});
