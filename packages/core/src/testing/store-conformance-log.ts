import assert from 'node:assert/strict';
import type { ReadRange, Snapshot } from '../ports/store.js';
import type { EntryBody } from '../protocol/events.js';
import { type Checks, create, logOf, note, RIVALS, race, times } from './store-conformance-fixtures.js';

export const logChecks: Checks = {
  async 'keeps the last snapshot of each name, and none of a deleted project'(store) {
    const snapshot = (seq: number): Snapshot => ({ seq, bytes: new Uint8Array([9, seq, 0, 255]).subarray(1) });
    const { createdAt: ifCreatedAt } = await store.createProject({ id: 'a', type: 'web' });
    await create(store, 'b');
    await store.putSnapshot('a', 'tree', snapshot(1), { ifCreatedAt });
    await store.putSnapshot('a', 'inbox', snapshot(2), { ifCreatedAt });
    await store.putSnapshot('a', 'tree', snapshot(3), { ifCreatedAt });
    await store.putSnapshot('a', 'tree', snapshot(4), { ifCreatedAt: ifCreatedAt - 1 });
    assert.deepEqual(await store.getSnapshot('a', 'tree'), snapshot(3));
    assert.deepEqual(await store.getSnapshot('a', 'inbox'), snapshot(2));
    assert.equal(await store.getSnapshot('b', 'tree'), undefined);

    await store.deleteProject('a', { ifSeq: 0 });
    await store.putSnapshot('a', 'tree', snapshot(5), { ifCreatedAt });
    await create(store, 'a');
    assert.equal(await store.getSnapshot('a', 'tree'), undefined);
  },

  async "numbers each project's entries from 1"(store) {
    await create(store, 'a', 'b');
    assert.equal(await store.append('a', [note('1'), note('2')]), 2);
    assert.equal(await store.append('b', [note('other')]), 1);
    assert.equal(await store.append('a', [note('3')]), 3);
    assert.deepEqual(
      await logOf(store, 'a'),
      [1, 2, 3].map((seq) => ({ ...note(String(seq)), seq })),
    );
    assert.equal((await store.getProject('a'))?.seq, 3);
  },

  async 'reads after a number, up to a limit, and only the types asked for'(store) {
    await create(store, 'a');
    const cycle: EntryBody[] = [note('x'), { type: 'preview_stopped' }, { type: 'preview_url', url: 'x' }];
    await store.append('a', times(4, () => cycle).flat());
    const numbers = async (range: ReadRange): Promise<number[]> => (await store.read('a', range)).map(({ seq }) => seq);

    assert.deepEqual(await numbers({ after: 8, limit: 3 }), [9, 10, 11]);
    assert.deepEqual(await numbers({ after: 10, limit: Number.MAX_SAFE_INTEGER }), [11, 12]);
    assert.deepEqual(await numbers({ after: 12, limit: 3 }), []);
    assert.deepEqual(await numbers({ after: Number.MAX_SAFE_INTEGER, limit: 3 }), []);
    assert.deepEqual(await numbers({ after: 0, limit: 0 }), []);
    assert.deepEqual(await numbers({ after: 3, limit: 2, types: ['preview_url'] }), [6, 9]);
    assert.deepEqual(await numbers({ after: 0, limit: 4, types: ['user_message', 'preview_url'] }), [1, 3, 4, 6]);
    assert.deepEqual(await numbers({ after: 0, limit: 4, types: ['run_started'] }), []);
    assert.deepEqual(await numbers({ after: 0, limit: 4, types: [] }), []);
  },

  async 'keeps any text, and the order of keys'(store) {
    await create(store, 'a');
    const texts = ['', 'a\0b', '\\u0000', '\ud83d', 'x\ude00', '😀\u2028\uffff', `'"\\$1?`, 'é'.repeat(2_000_000)];
    await store.append('a', texts.map(note));
    const found = (await logOf(store, 'a')).map((entry) => entry.type === 'user_message' && entry.prompt);
    assert.deepEqual(
      texts.map((text, index) => found[index] === text),
      texts.map(() => true),
    );

    // A request must repeat the one before it byte for byte.
    const input = { zebra: [1.5, null, 1e21], 'a\0': { long: true, b: false } };
    const after = Number(await store.append('a', [{ type: 'tool_call', callId: 'call', name: 'tool', input }])) - 1;
    const [call] = await store.read('a', { after, limit: 1 });
    assert.equal(JSON.stringify(call?.type === 'tool_call' && call.input), JSON.stringify(input));
  },

  async 'copies entries in and out'(store) {
    await create(store, 'a');
    const entry = note('original');
    await store.append('a', [entry]);
    assert.deepEqual(entry, note('original'));
    for (const held of [entry, ...(await logOf(store, 'a'))]) Object.assign(held, { prompt: 'changed' });
    assert.deepEqual(await logOf(store, 'a'), [{ ...note('original'), seq: 1 }]);
  },

  async 'appends thousands of entries in one call'(store) {
    await create(store, 'a');
    const entries = times(20_000, (index) => note(String(index)));
    assert.equal(await store.append('a', entries), entries.length);
    assert.deepEqual(
      await logOf(store, 'a'),
      entries.map((entry, index) => ({ ...entry, seq: index + 1 })),
    );
  },

  async 'appends nothing if one entry cannot be stored'(store) {
    const before = await store.createProject({ id: 'a', type: 'web' });
    const input: Record<string, unknown> = {};
    input.itself = input;
    const entries: EntryBody[] = [
      ...times(2_000, () => note('x')),
      { type: 'tool_call', callId: 'call', name: 'tool', input },
    ];
    await assert.rejects(() => store.append('a', entries, { activeRunId: 'run', dueAt: 0 }));
    assert.deepEqual(await store.getProject('a'), before);
    assert.deepEqual(await logOf(store, 'a'), []);
    assert.deepEqual(await store.dueProjects(10), []);
    assert.equal(await store.append('a', [note('x')]), 1);
  },

  async 'keeps parallel appends whole and gapless, even to a reader meanwhile'(store) {
    await create(store, 'a');
    await race(store, async (writer) => {
      for (let round = 0; round < 4; round++) {
        const batch = times(3, (index) => note(`${writer}.${round}.${index}`));
        const last = Number(await store.append('a', batch));
        const log = await logOf(store, 'a');
        assert.deepEqual(
          log.map(({ seq }) => seq),
          times(log.length, (index) => index + 1),
        );
        assert.equal(log.length % 3, 0);
        assert.deepEqual(
          log.slice(last - 3, last),
          batch.map((entry, index) => ({ ...entry, seq: last - 2 + index })),
        );
      }
    });
    assert.equal((await store.getProject('a'))?.seq, RIVALS * 4 * 3);
  },

  async 'changes nothing when ifSeq does not hold'(store) {
    await create(store, 'a');
    assert.equal(await store.append('a', [note('x')], { ifSeq: 0 }), 1);
    const before = await store.getProject('a');
    for (const ifSeq of [0, 2]) {
      assert.equal(await store.append('a', [note('y')], { ifSeq, activeRunId: 'run', dueAt: 0 }), undefined);
    }
    assert.deepEqual(await store.getProject('a'), before);
    assert.equal((await logOf(store, 'a')).length, 1);
    assert.deepEqual(await store.dueProjects(10), []);
  },

  async 'lets one of many append at a number'(store) {
    await create(store, 'a');
    const results = await race(store, (index) =>
      store.append('a', [note(`run-${index}`)], { ifSeq: 0, activeRunId: `run-${index}` }),
    );
    assert.deepEqual(
      results.filter((seq) => seq !== undefined),
      [1],
    );
    const winner = `run-${results.indexOf(1)}`;
    assert.deepEqual(await logOf(store, 'a'), [{ ...note(winner), seq: 1 }]);
    assert.equal((await store.getProject('a'))?.activeRunId, winner);
  },

  async 'sets, keeps and clears the active run, with or without entries'(store) {
    await create(store, 'a');
    await store.append('a', [note('x')], { activeRunId: 'run' });
    await store.append('a', [note('x')], { activeRunId: undefined });
    assert.equal((await store.getProject('a'))?.activeRunId, 'run');
    assert.equal(await store.append('a', [], { activeRunId: null }), 2);
    assert.equal((await store.getProject('a'))?.activeRunId, null);
  },
};
