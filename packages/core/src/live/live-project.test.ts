import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { file, projectId, prompt, stored, textIn } from '../../test/projects.js';
import { lastWords, scriptedBuilder, write } from '../../test/runs.js';
import { gate, settle } from '../../test/tool-harness.js';
import { memoryStore, type Sandbox } from '../index.js';
import { memorySandbox } from '../testing/index.js';

const TITLE = 'src/title.ts';
const manifest = (...names: string[]) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });

/** A stand-in whose installs and builds each wait for the test. A build gives the title as it was at its start and end. */
function slowProvider() {
  const waiting: { seen: string[]; finish(): void }[] = [];
  let latest: Sandbox;
  const sandbox = memorySandbox({
    async onCommand(command, { kind, sandbox }) {
      latest = sandbox;
      if (kind === 'server') return undefined;
      const folder = /node_modules\/.buildloop-build-[\w-]+/.exec(command)?.[0];
      const watched = folder ? TITLE : 'package.json';
      const { opened, open } = gate();
      const seen = [await textIn(sandbox, watched)];
      waiting.push({ seen, finish: open });
      await opened;
      seen.push(await textIn(sandbox, watched));
      if (folder) await sandbox.writeFiles([file(`${folder}/titles`, seen.join())]);
      return { exitCode: 0 };
    },
  });
  const begun = async (count: number) => {
    await expect.poll(() => waiting.length).toBe(count);
    return waiting[count - 1];
  };
  return { sandbox, begun, inSandbox: (path: string) => textIn(latest, path), current: () => latest };
}

const titlesIn = ([{ bytes }]) => Buffer.from(bytes).toString();

it('a build holds one checkpoint, and the edit and the run that come during it follow in their order', async () => {
  const { sandbox, begun, inSandbox } = slowProvider();
  const { builder, model, errors } = scriptedBuilder([{ calls: [write('later.ts')] }, DONE], { sandbox });
  await builder.projects.create({ projectId, files: { [TITLE]: 'Soup' } });
  const preview = await builder.projects.openPreview(projectId);
  const building = builder.projects.build(projectId);
  const build = await begun(1);

  await builder.files.write(projectId, TITLE, 'Stew');
  expect(await builder.projects.openPreview(projectId)).toEqual(preview);
  const running = prompt(builder);
  await expect.poll(async () => (await builder.projects.get(projectId)).activeRunId).not.toBeNull();
  await settle();
  expect([await stored(builder, TITLE), await inSandbox(TITLE), model.requests]).toEqual(['Stew', 'Soup', []]);

  build.finish();
  expect(titlesIn(await building)).toBe('Soup,Soup');
  expect(await running).toMatchObject({ status: 'completed', changedFiles: ['later.ts'] });
  expect([await inSandbox(TITLE), errors]).toEqual(['Stew', []]);
});

async function versionsOf(builder, path: string) {
  const saved = (await builder.checkpoints.list(projectId)).filter(({ changes }) =>
    changes.some((one) => one.path === path),
  );
  return Promise.all(
    saved.map(async ({ checkpointId }) =>
      Buffer.from(await builder.files.read(projectId, path, { checkpointId })).toString(),
    ),
  );
}

it.each([
  ['', ['Soup', 'By hand']],
  [', and then through the store,', ['Soup', 'Stew', 'By hand', 'Stew']],
])(
  'a file that is edited by hand during a build%s is saved, and built again as a checkpoint',
  async (later, versions) => {
    const { sandbox, begun, current } = slowProvider();
    const { builder } = scriptedBuilder([], { sandbox });
    await builder.projects.create({ projectId, files: { [TITLE]: 'Soup' } });
    const building = builder.projects.build(projectId);
    const first = await begun(1);
    await current().writeFiles([file(TITLE, 'By hand')]);
    if (later) await builder.files.write(projectId, TITLE, 'Stew');
    first.finish();
    (await begun(2)).finish();

    expect(titlesIn(await building)).toBe(`${versions.at(-1)},${versions.at(-1)}`);
    expect(await versionsOf(builder, TITLE)).toEqual(versions);
  },
);

it('an edit by hand stands over an earlier one through the store, even once node_modules has been emptied', async () => {
  const { sandbox, current } = slowProvider();
  const { builder } = scriptedBuilder([DONE], { sandbox });
  await builder.projects.create({ projectId });
  await builder.projects.openPreview(projectId);
  await builder.files.write(projectId, TITLE, 'Stew');
  await current().deleteFiles(['node_modules/.buildloop-checkpoint']);
  await current().writeFiles([file(TITLE, 'By hand')]);
  await prompt(builder);

  expect(await versionsOf(builder, TITLE)).toEqual(['Stew', 'By hand']);
});

it("an install is stamped with the manifest that it began with, and what it writes is not the user's edit", async () => {
  const { sandbox, begun, current } = slowProvider();
  const { builder, model } = scriptedBuilder([DONE], { sandbox });
  await builder.projects.create({ projectId });
  await builder.projects.openPreview(projectId);
  await builder.files.write(projectId, 'package.json', manifest('clsx'));
  const first = await begun(1);
  await current().writeFiles([
    file('package.json', manifest('clsx', 'zod')),
    file('package-lock.json', 'clsx'),
    file('src/generated.ts'),
  ]);
  first.finish();
  const running = prompt(builder);
  const second = await begun(2);
  second.finish();
  await running;

  expect(second.seen[0]).toBe(manifest('clsx', 'zod'));
  expect((await builder.checkpoints.list(projectId)).find(({ reason }) => reason === 'install').changes).toMatchObject([
    { path: 'package-lock.json' },
    { path: 'src/generated.ts' },
  ]);
  expect(/<user_edits>\n.*\n([^<]*)/.exec(lastWords(model.requests[0]))[1]).toBe('package.json\n');
});

it('a revert waits for the install before it, and then has its own', async () => {
  const { sandbox, begun } = slowProvider();
  const { builder, errors } = scriptedBuilder([], { sandbox });
  await builder.projects.create({ projectId });
  const [{ checkpointId }] = await builder.checkpoints.list(projectId);
  const original = await stored(builder, 'package.json');
  await builder.projects.openPreview(projectId);

  await builder.files.write(projectId, 'package.json', manifest('clsx'));
  const first = await begun(1);
  await builder.checkpoints.revert(projectId, checkpointId);
  first.finish();
  const second = await begun(2);
  second.finish();

  await expect.poll(() => second.seen).toEqual([original, original]);
  expect([first.seen, errors]).toEqual([[manifest('clsx'), manifest('clsx')], []]);
});

it.each([
  ['an edit', (other) => other.files.write(projectId, TITLE, 'Stew')],
  ['a run', (other) => prompt(other)],
])('a build is refused if %s of another process reaches its sandbox', async (_, disturb) => {
  const { sandbox, begun } = slowProvider();
  const shared = { sandbox, store: memoryStore() };
  const { builder } = scriptedBuilder([], shared);
  const { builder: other } = scriptedBuilder([{ calls: [write('later.ts')] }, DONE], shared);
  await builder.projects.create({ projectId, files: { [TITLE]: 'Soup' } });
  await other.projects.openPreview(projectId);
  const building = builder.projects.build(projectId);
  const build = await begun(1);

  await disturb(other);
  build.finish();

  await expect(building).rejects.toMatchObject({ code: 'busy', retryable: true });
});

it('a loop that calls a tool after its run has ended does not keep the project from going on', async () => {
  const { sandbox, inSandbox } = slowProvider();
  let late: () => Promise<unknown>;
  const run = ({ tools, signal }) => {
    late = () => tools.execute([{ type: 'tool_call', callId: 'late', ...write('late.ts') }], { signal, emit() {} });
    return { result: Promise.resolve({ status: 'completed' }) };
  };
  const { builder } = scriptedBuilder([], { sandbox, loop: { run } });
  await prompt(builder);

  await expect(late()).rejects.toMatchObject({ code: 'closed' });
  await builder.files.write(projectId, TITLE, 'Stew');
  expect([await inSandbox(TITLE), await inSandbox('late.ts')]).toEqual(['Stew', 'missing']);
});
