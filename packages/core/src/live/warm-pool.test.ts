import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, projectId, prompt, stored, textIn, watchedProvider } from '../../test/projects.js';
import { ofType, scriptedBuilder, write } from '../../test/runs.js';
import { BuildloopError, memoryStore, webProject } from '../index.js';
import { memorySandbox } from '../testing/index.js';

afterEach(() => vi.useRealTimers());

const urlOf = ({ id }) => `http://${id}.invalid`;
const isUp = (sandbox) => sandbox.fetchPreview('/', {}).then(Boolean, () => false);
const exists = (sandbox) =>
  sandbox.keepAlive(1).then(
    () => true,
    () => false,
  );
const previewsOf = ({ events }) => ofType(events, 'preview_url').map(({ url }) => url);
/** A probe's pause is the last thing that a start waits for. */
const settled = () => new Promise((resolve) => setTimeout(resolve, 50));

async function warmed(steps, options = {}, size = 1) {
  const { sandbox, made, spawned } = watchedProvider();
  const built = scriptedBuilder(steps, { sandbox, checks: false, warmPool: { web: size }, ...options });
  await vi.waitFor(async () => expect(await isUp(made[size - 1])).toBe(true), { timeout: 20_000 });
  await settled();
  return { ...built, made, spawned };
}

it('gives each new project a sandbox of its own whose server is up, and makes more', async () => {
  const { builder, made, errors } = await warmed([{ calls: [write('a.ts', 'Mine')] }, DONE, DONE], {}, 2);
  const runs = [await prompt(builder), await prompt(builder, { projectId: 'other' })];

  expect(runs.map(previewsOf)).toEqual([[urlOf(made[0])], [urlOf(made[1])]]);
  expect(runs.flatMap(({ events }) => events.filter(({ phase }) => phase === 'starting_preview'))).toEqual([]);
  expect([await stored(builder, 'a.ts'), await textIn(made[1], 'a.ts')]).toEqual(['Mine', 'missing']);
  expect(await stored(builder, 'src/App.tsx', 'other')).toContain('Your app');
  await vi.waitFor(() => expect(made).toHaveLength(4), { timeout: 20_000 });
  expect(errors).toEqual([]);
});

it("reports a taken sandbox's preview to its project", async () => {
  const { builder } = await warmed([DONE], { idleTimeoutMs: 10 });
  await prompt(builder);
  await expect.poll(() => builder.projects.history(projectId, { types: ['preview_stopped'] })).toHaveLength(1);
});

it.each([
  ['has files', (builder) => builder.projects.create({ projectId, files: { 'index.html': 'Mine' } }), {}],
  ['is of another type', () => {}, { type: 'mobile' }],
])('keeps its sandbox from a project that %s', async (_what, prepare, request) => {
  const { builder, made } = await warmed([DONE]);
  await prepare(builder);
  expect(previewsOf(await prompt(builder, request))).toEqual([urlOf(made[1])]);
  expect(await isUp(made[0])).toBe(true);
});

it('gives one to a project that was created with nothing but its template', async () => {
  const { builder, made } = await warmed([{ calls: [write('a.ts', 'Mine')] }, DONE]);
  await builder.projects.create({ projectId });
  const run = await prompt(builder);
  expect([previewsOf(run), run.changedFiles]).toEqual([[urlOf(made[0])], ['a.ts']]);
});

it('passes over a sandbox whose server has stopped answering', async () => {
  const { builder, made } = await warmed([DONE]);
  vi.spyOn(made[0], 'fetchPreview').mockReturnValue(new Promise(() => {}));
  const previews = previewsOf(await prompt(builder));
  // The pool may have made its next one during the wait.
  const given = made.slice(1).filter((sandbox) => previews.includes(urlOf(sandbox)));
  expect([previews, await isUp(given[0])]).toEqual([given.map(urlOf), true]);
  await expect.poll(() => exists(made[0])).toBe(false);
});

it('fills one type while another cannot be made', async () => {
  const { sandbox, made } = watchedProvider();
  const isMobile = ({ files }) => files.some(({ path }) => path === 'app.json');
  const create = (options) =>
    isMobile(options.template) ? Promise.reject(new Error('No room')) : sandbox.create(options);
  const { errors } = scriptedBuilder([], { sandbox: { ...sandbox, create }, warmPool: { mobile: 1, web: 2 } });
  await vi.waitFor(() => expect(made).toHaveLength(2), { timeout: 20_000 });
  expect(errors).toMatchObject([{ message: 'No room' }]);
});

it("starts the server again with the project's secrets", async () => {
  const { builder, made } = await warmed([DONE], { secrets: () => ({ TOKEN: 'sesame-sesame' }) });
  const spawn = vi.spyOn(made[0], 'spawn');
  await prompt(builder);
  expect(spawn.mock.calls).toMatchObject([[expect.any(String), { kind: 'server', env: { TOKEN: 'sesame-sesame' } }]]);
});

it('passes over any number of sandboxes that were lost while they waited', async () => {
  const { builder, made } = await warmed([DONE], {}, 5);
  await Promise.all(made.map((sandbox) => sandbox.destroy()));
  const run = await prompt(builder);
  expect([run.status, previewsOf(run)]).toEqual(['completed', [urlOf(made[5])]]);
});

it('destroys a sandbox whose template has changed since', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-pool-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await Promise.all([writeFile(join(folder, 'package.json'), '{}'), writeFile(join(folder, 'index.html'), 'Old')]);
  const { builder, made } = await warmed([DONE], { projectTypes: [{ ...webProject, template: { folder } }] });
  await writeFile(join(folder, 'index.html'), 'New');
  await prompt(builder);
  expect([await stored(builder, 'index.html'), await exists(made[0])]).toEqual(['New', false]);
});

it('destroys a sandbox that the store could not give to its project', async () => {
  const store = memoryStore();
  const { builder, made } = await warmed([], { store });
  vi.spyOn(store, 'setSandbox').mockRejectedValue(new BuildloopError('newer_format', 'Upgraded.'));
  expect((await prompt(builder)).status).toBe('failed');
  await expect.poll(() => exists(made[0])).toBe(false);
});

it('destroys at the close those that wait, and keeps the one that was taken', async () => {
  const { builder, made } = await warmed([DONE], {}, 2);
  await prompt(builder);
  await builder.close();
  expect(await Promise.all(made.map(exists))).toEqual(made.map((_, index) => index === 0));
});

it('destroys at the close one whose server is still starting', async () => {
  const { sandbox, made } = watchedProvider();
  const create = async (options) => Object.assign(await sandbox.create(options), { fetchPreview });
  const fetchPreview = vi.fn(() => new Promise(() => {}));
  const { builder, errors } = scriptedBuilder([], { sandbox: { ...sandbox, create }, warmPool: { web: 1 } });
  await vi.waitFor(() => expect(fetchPreview).toHaveBeenCalled(), { timeout: 20_000 });
  await builder.close();
  expect([await Promise.all(made.map(exists)), errors]).toEqual([[false], []]);
});

it('makes room for one of its sandboxes only once a run has it', async () => {
  const { sandbox, made } = watchedProvider({ wake: async () => String(await makeRoom()) });
  const create = vi.spyOn(sandbox, 'create');
  const makeRoom = () => create.mock.calls[0][0].makeRoom();
  const steps = [DONE, { calls: [bash('wake')] }, DONE];
  const { builder } = scriptedBuilder(steps, { sandbox, checks: false, warmPool: { web: 1 } });
  await vi.waitFor(async () => expect(await isUp(made[0])).toBe(true), { timeout: 20_000 });
  await prompt(builder, { projectId: 'idle', type: 'mobile' });
  expect([await makeRoom(), await isUp(made[0]), await isUp(made[1])]).toEqual([false, true, true]);

  const { events } = await prompt(builder);
  expect([ofType(events, 'tool_result')[0].output, await isUp(made[1])]).toEqual([
    expect.stringContaining('true'),
    false,
  ]);
});

it('tells onError why it cannot fill, and tries again a minute later', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const onCommand = vi.fn(() => ({ output: 'No such port', exitCode: 1 }));
  const { errors } = scriptedBuilder([], { sandbox: memorySandbox({ onCommand }), warmPool: { web: 3 } });
  await vi.waitFor(() => expect(errors).toHaveLength(1), { timeout: 20_000 });
  expect(errors[0].message).toMatch(/warm pool cannot start a dev server of type "web".*No such port/s);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(onCommand).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(30_000);
  await vi.waitFor(() => expect(errors).toHaveLength(2), { timeout: 20_000 });
});

it.each([
  [2, 'must give a count for each type'],
  [{ web: -1 }, 'warmPool.web'],
  [{ desktop: 1 }, 'no project type "desktop"'],
])('refuses %j', (warmPool, words) => {
  expect(() => scriptedBuilder([], { warmPool })).toThrow(words);
});
