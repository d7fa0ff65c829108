import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { serialize } from 'node:v8';
import { build } from 'esbuild';
import { describe, expect, it, vi } from 'vitest';
import { projectId, prompt, stored } from '../../test/projects.js';
import { scriptedBuilder, write } from '../../test/runs.js';
import { memoryStore, type Store } from '../index.js';
import { FOLDING_CODE, SNAPSHOT_EVERY } from './snapshots.js';

it('names the code that folds, so that no snapshot outlives a change to it', async () => {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from './views.js'; export * from './recap.js';`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    ...{ bundle: true, packages: 'external', format: 'esm', minifyWhitespace: true, write: false },
    external: ['*/snapshots.js'],
  });
  const digest = createHash('sha256').update(outputFiles[0].text).digest('hex').slice(0, 16);
  expect(FOLDING_CODE, `Set FOLDING_CODE in snapshots.ts to '${digest}'`).toBe(digest);
});

describe('a project of many runs', () => {
  const edit = (number: number) => [{ calls: [write(`notes/${number}.txt`, `${number}`)] }, { text: 'Done.' }];
  const edits = (count: number) => Array.from({ length: count }, (_, number) => edit(number)).flat();

  async function withRuns(count: number, store: Store = memoryStore()) {
    const { builder, model, errors } = scriptedBuilder(edits(count + 1), { store });
    for (let number = 0; number < count; number++) await prompt(builder, { idempotencyKey: `key ${number}` });
    return { builder, model, errors, store };
  }

  /** What the model is asked at one more prompt. */
  async function nextRequest(store: Store, spoil: () => unknown = () => {}) {
    const { builder, model, errors } = await withRuns(25, store);
    await spoil();
    expect(await prompt(builder)).toMatchObject({ status: 'completed', changedFiles: ['notes/25.txt'] });
    expect(errors).toEqual([]);
    return JSON.stringify(model.requests.at(-1).messages, (key, value) => (/id$/i.test(key) ? undefined : value));
  }
  const forgetful = (): Store => ({ ...memoryStore(), getSnapshot: async () => undefined });

  it('is read from its latest entries alone', async () => {
    const { builder, store } = await withRuns(80);
    const commands = {
      prompt: () => prompt(builder, { idempotencyKey: 'another' }),
      read: () => builder.readFile(projectId, 'notes/0.txt'),
      write: () => builder.files.write(projectId, 'notes/own.txt', `${Math.random()}`),
      recap: () => builder.projects.recap(projectId),
    };
    // The first reader of a view stores its snapshot.
    for (const command of [commands.read, commands.write, commands.recap]) await command();
    const { seq } = await store.getProject(projectId);
    expect(seq).toBeGreaterThan(8 * SNAPSHOT_EVERY);

    const read = vi.spyOn(store, 'read');
    for (const [name, command] of Object.entries(commands)) {
      await command();
      const earliest = Math.min(...read.mock.calls.map(([, { after }]) => after));
      expect(seq - earliest, name).toBeLessThan(3 * SNAPSHOT_EVERY);
    }
  });

  it('still knows the idempotency key of its first prompt, and its first files', async () => {
    const { builder } = await withRuns(25);
    const [first] = await builder.projects.history(projectId, { types: ['run_started'], limit: 1 });
    expect((await builder.send({ projectId, prompt: 'Go', idempotencyKey: 'key 0' })).id).toBe(first.runId);
    expect(await stored(builder, 'notes/0.txt')).toBe('0');
    expect(await builder.files.list(projectId, (await builder.checkpoints.list(projectId))[1])).not.toContainEqual(
      expect.objectContaining({ path: 'notes/1.txt' }),
    );
  });

  it('asks the model the same with snapshots as without', async () => {
    const store = memoryStore();
    expect(await nextRequest(store)).toBe(await nextRequest(forgetful()));
    expect(await store.getSnapshot(projectId, 'whole-log')).toBeDefined();
  });

  it.each([
    ['that other code made', serialize({ code: 'other', state: {} })],
    ['that cannot be read', new Uint8Array([255, 99, 0])],
  ])('passes over a snapshot %s', async (_, bytes) => {
    const store = memoryStore();
    const spoil = async () => {
      const { seq, createdAt: ifCreatedAt } = await store.getProject(projectId);
      await store.putSnapshot(projectId, 'whole-log', { seq, bytes }, { ifCreatedAt });
    };
    expect(await nextRequest(store, spoil)).toBe(await nextRequest(forgetful()));
  });

  it('goes on when no snapshot can be stored', async () => {
    const putSnapshot = vi.fn().mockRejectedValue(new Error('The disk is full.'));
    await nextRequest({ ...memoryStore(), putSnapshot });
    expect(putSnapshot).toHaveBeenCalled();
  });
});
