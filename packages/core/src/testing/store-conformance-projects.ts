import assert from 'node:assert/strict';
import {
  acquire,
  blob,
  type Checks,
  create,
  eventually,
  HOUR_MS,
  logOf,
  note,
  race,
  times,
} from './store-conformance-fixtures.js';

/** In the order of their UTF-8 bytes, which is neither a language's nor JavaScript's. */
const ODD_IDS = [
  ' a',
  '"; --',
  '%',
  "'",
  '../x',
  '007',
  '7',
  '7.0',
  'A',
  'B',
  '\\',
  '_',
  '__proto__',
  'a',
  'a ',
  'e\u0301',
  'null',
  'z'.repeat(200),
  '\u00e9',
  '\uff5e',
  '😀',
];

export const projectChecks: Checks = {
  async 'creates an empty project'(store) {
    assert.equal(await store.getProject('a'), undefined);
    const project = await store.createProject({ id: 'a', type: 'web' });
    const { createdAt, previewKey } = project;
    assert.deepEqual(project, {
      id: 'a',
      type: 'web',
      title: null,
      metadata: {},
      seq: 0,
      activeRunId: null,
      sandboxId: null,
      previewKey,
      createdAt,
      updatedAt: createdAt,
      usedAt: createdAt,
    });
    assert.ok(
      typeof createdAt === 'number' && Math.abs(createdAt - Date.now()) < HOUR_MS,
      'Times are in milliseconds.',
    );
    assert.deepEqual(await store.getProject('a'), project);
  },

  async 'returns an existing project unchanged, to parallel creators too'(store) {
    const created = await race(store, (index) => store.createProject({ id: 'a', type: `type-${index}` }));
    for (const project of created) assert.deepEqual(project, created[0]);
    await store.append('a', [note('x')], { activeRunId: 'run' });
    const before = await store.getProject('a');
    assert.deepEqual(await store.createProject({ id: 'a', type: 'other' }), before);
    assert.deepEqual(await store.getProject('a'), before);
  },

  async 'finds a project by its preview key, which no other project has or had'(store) {
    const [a, b] = [
      await store.createProject({ id: 'a', type: 'web' }),
      await store.createProject({ id: 'b', type: 'web' }),
    ];
    assert.match(a.previewKey, /^[0-9a-f]{32}$/);
    assert.deepEqual(await store.getProjectByPreviewKey(a.previewKey), a);
    assert.deepEqual(await store.getProjectByPreviewKey(b.previewKey), b);
    await store.deleteProject('a', { ifSeq: 0 });
    await store.createProject({ id: 'a', type: 'web' });
    assert.equal(await store.getProjectByPreviewKey(a.previewKey), undefined);
  },

  async 'rotates a preview key, and changes nothing else'(store) {
    const before = await store.createProject({ id: 'a', type: 'web' });
    await store.rotatePreviewKey('a');
    const { previewKey = '' } = (await store.getProject('a')) ?? {};
    assert.match(previewKey, /^[0-9a-f]{32}$/);
    assert.equal(await store.getProjectByPreviewKey(before.previewKey), undefined);
    assert.deepEqual(await store.getProjectByPreviewKey(previewKey), { ...before, previewKey });
    await assert.rejects(store.rotatePreviewKey('b'), { code: 'not_found' });
  },

  async 'copies records out'(store) {
    const records = [
      await store.createProject({ id: 'a', type: 'web' }),
      await store.getProject('a'),
      ...(await store.listProjects({ limit: 1 })),
    ];
    for (const record of records) Object.assign(record ?? {}, { type: 'changed' });
    assert.equal((await store.getProject('a'))?.type, 'web');
  },

  async 'moves updatedAt with an append, and with nothing else'(store) {
    const { createdAt } = await store.createProject({ id: 'a', type: 'web' });
    await create(store, 'b');
    await eventually('updatedAt to move', async () => {
      await store.append('a', [note('x')]);
      return Number((await store.getProject('a'))?.updatedAt) > createdAt;
    });
    const before = await store.getProject('a');
    assert.equal(before?.createdAt, createdAt);

    await eventually('the clock to move', async () => {
      await store.append('b', [note('x')]);
      return Number((await store.getProject('b'))?.updatedAt) > before.updatedAt;
    });
    await store.setSandbox('a', 'box', { ifWas: null });
    await store.putBlobs('a', [blob('x')]);
    await store.releaseLease(await acquire(store, 'a'));
    await store.append('a', [note('refused')], { ifSeq: 0 });
    assert.deepEqual(await store.getProject('a'), { ...before, sandboxId: 'box' });
  },

  async 'sets a title and metadata with an append, and keeps them through others'(store) {
    await create(store, 'a');
    const details = { title: "Café 😀 '%", metadata: { plan: { seats: [1, null] }, odd: '\0\ud800' } };
    await store.append('a', [note('x')], details);
    await store.append('a', [note('refused')], { title: 'Other', metadata: {}, ifSeq: 0 });
    await store.append('a', [note('y')]);
    Object.assign((await store.getProject('a'))?.metadata ?? {}, { plan: 'changed' });
    const { title, metadata } = (await store.getProject('a')) ?? {};
    assert.deepEqual({ title, metadata }, details);
  },

  async 'lists the most recently used under a prefix, in pages'(store) {
    await create(store, 'b', 'a%', 'a%1', 'a%😀', 'a%2', 'a1', 'A%1');
    const usedAt = async (id: string): Promise<number> => Number((await store.getProject(id))?.usedAt);
    const created = await usedAt('A%1');
    await eventually('usedAt to move', async () => {
      await store.append('a%1', [note('x')], { isUse: true });
      return (await usedAt('a%1')) > created;
    });
    await store.append('a%2', [note('x')]);

    const all = await store.recentProjects({ prefix: 'a%', limit: 100 });
    assert.deepEqual(all[0], await store.getProject('a%1'));
    assert.deepEqual(all.map(({ id }) => id).sort(), ['a%', 'a%1', 'a%2', 'a%😀']);
    assert.ok((await usedAt('a%2')) <= created, 'An append without isUse must leave usedAt alone.');
    for (const [index, after] of all.entries()) {
      assert.deepEqual(await store.recentProjects({ prefix: 'a%', after, limit: 1 }), all.slice(index + 1, index + 2));
    }
    const [tied] = await store.recentProjects({
      prefix: '',
      after: { id: 'a', usedAt: await usedAt('a%1') },
      limit: 1,
    });
    assert.equal(tied?.id, 'a%1');
  },

  async 'keeps odd ids apart, and lists them in pages by their UTF-8 bytes'(store) {
    await create(store, ...ODD_IDS.toReversed());
    for (const id of ODD_IDS) await store.append(id, [note(id)]);
    for (const id of ODD_IDS) assert.deepEqual(await logOf(store, id), [{ ...note(id), seq: 1 }]);

    const idsIn = async (range: { after?: string; limit: number }): Promise<string[]> =>
      (await store.listProjects(range)).map(({ id }) => id);
    assert.deepEqual(
      await store.listProjects({ limit: 100 }),
      await Promise.all(ODD_IDS.map((id) => store.getProject(id))),
    );
    for (let start = 0; start <= ODD_IDS.length; start++) {
      assert.deepEqual(await idsIn({ after: ODD_IDS[start - 1], limit: 3 }), ODD_IDS.slice(start, start + 3));
    }
    assert.deepEqual(await idsIn({ after: 'no such id', limit: 1 }), ['null']);
  },

  async 'sets the sandbox only if it is still the one expected'(store) {
    await create(store, 'a');
    assert.equal(await store.setSandbox('a', 'two', { ifWas: 'one' }), false);
    assert.equal(await store.setSandbox('a', 'one', { ifWas: null }), true);
    assert.equal(await store.setSandbox('a', 'two', { ifWas: null }), false);
    assert.equal(await store.setSandbox('a', 'one', { ifWas: 'one' }), true);
    assert.equal((await store.getProject('a'))?.sandboxId, 'one');
    assert.equal(await store.setSandbox('a', null, { ifWas: 'one' }), true);
    assert.equal((await store.getProject('a'))?.sandboxId, null);
  },

  async 'lets one of many set the sandbox'(store) {
    await create(store, 'a');
    const won = await race(store, (index) => store.setSandbox('a', `box-${index}`, { ifWas: null }));
    assert.equal(won.filter(Boolean).length, 1);
    assert.equal((await store.getProject('a'))?.sandboxId, `box-${won.indexOf(true)}`);
  },

  async 'deletes a project only at the expected number, and all that was its own'(store) {
    await create(store, 'a', 'b');
    await store.append('b', [note('kept')]);
    await store.append('a', [note('x')], { activeRunId: 'run', dueAt: 0 });
    await store.setSandbox('a', 'box', { ifWas: null });
    await acquire(store, 'a');
    assert.equal(await store.deleteProject('a', { ifSeq: 0 }), false);
    assert.equal((await logOf(store, 'a')).length, 1);

    assert.equal((await race(store, () => store.deleteProject('a', { ifSeq: 1 }))).filter(Boolean).length, 1);
    assert.equal(await store.getProject('a'), undefined);
    assert.deepEqual(await store.listProjects({ limit: 10 }), [await store.getProject('b')]);
    assert.equal((await logOf(store, 'b')).length, 1);

    const { type, seq, activeRunId, sandboxId } = await store.createProject({ id: 'a', type: 'mobile' });
    assert.deepEqual([type, seq, activeRunId, sandboxId], ['mobile', 0, null, null]);
    assert.deepEqual(await logOf(store, 'a'), []);
    assert.deepEqual(await store.dueProjects(10), []);
    assert.equal((await acquire(store, 'a')).tookOver, false);
  },

  async 'lets either a deletion or an append win, never both'(store) {
    for (const id of times(20, String)) {
      await create(store, id);
      const [deleted, appended] = await Promise.all([
        store.deleteProject(id, { ifSeq: 0 }),
        store.append(id, [note('x')]).catch((error) => assert.equal(error.code, 'not_found')),
      ]);
      assert.equal(appended, deleted ? undefined : 1);
      assert.equal((await logOf(store, id)).length, deleted ? 0 : 1);
    }
  },

  async 'throws not_found on a write to an unknown project, and reads nothing from one'(store) {
    await create(store, 'a');
    const content = blob('x');
    await store.putBlobs('a', [content]);
    for (const write of [
      () => store.append('unknown', [note('x')]),
      () => store.setSandbox('unknown', 'box', { ifWas: null }),
      () => store.putBlobs('unknown', [content]),
      () => store.putBlobs('unknown', []),
      () => store.shareBlobs('a', 'unknown', [content.hash]),
      () => store.shareBlobs('unknown', 'a', [content.hash]),
      () => store.acquireLease('unknown', HOUR_MS),
    ]) {
      await assert.rejects(write, { name: 'BuildloopError', code: 'not_found' });
    }
    assert.equal(await store.getProject('unknown'), undefined);
    assert.deepEqual(await logOf(store, 'unknown'), []);
    assert.deepEqual(await store.getBlobs('unknown', [content.hash]), [undefined]);
  },
};
