import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { assertHolds, blob, type Checks, create, RIVALS, race, times } from './store-conformance-fixtures.js';

export const blobChecks: Checks = {
  async 'keeps empty, binary and large blobs'(store) {
    await create(store, 'a');
    const everyByte = Uint8Array.from(times(256, (byte) => byte));
    const blobs = ['', '\\x00', everyByte, everyByte.subarray(100, 110), randomBytes(20_000_000)].map(blob);
    await store.putBlobs('a', blobs);
    await assertHolds(store, 'a', blobs);
  },

  async 'gives blobs in the order asked, and only to a project that holds them'(store) {
    await create(store, 'a', 'b');
    const [one, two, theirs] = [blob('one'), blob('two'), blob('theirs')];
    await store.putBlobs('a', [one, two, one]);
    await store.putBlobs('a', [two]);
    await store.putBlobs('a', []);
    await store.putBlobs('b', [theirs]);

    const found = await store.getBlobs(
      'a',
      [two, theirs, one, blob('nobody'), two].map(({ hash }) => hash),
    );
    assert.deepEqual(
      found.map((bytes) => bytes && new TextDecoder().decode(bytes)),
      ['two', undefined, 'one', undefined, 'two'],
    );
    assert.deepEqual(await store.getBlobs('a', []), []);
  },

  async 'copies blobs in and out'(store) {
    await create(store, 'a');
    const given = blob(Buffer.from('original'));
    await store.putBlobs('a', [given]);
    given.bytes.fill(0);
    const [first, second] = await store.getBlobs('a', [given.hash, given.hash]);
    first?.fill(0);
    assert.equal(new TextDecoder().decode(second), 'original');
    await assertHolds(store, 'a', [blob('original')]);
  },

  async 'puts, gets and shares thousands of blobs in one call'(store) {
    await create(store, 'a', 'b');
    const blobs = times(20_000, (index) => blob(String(index)));
    await store.putBlobs('a', blobs);
    await store.shareBlobs(
      'a',
      'b',
      blobs.map(({ hash }) => hash),
    );
    await assertHolds(store, 'b', blobs);
  },

  async 'shares only the blobs named, and none if the source lacks one'(store) {
    await create(store, 'a', 'b');
    const [one, two, own] = [blob('one'), blob('two'), blob('own')];
    const many = times(2_000, (index) => blob(String(index)));
    await store.putBlobs('a', [one, two, ...many]);
    await store.putBlobs('b', [own]);

    const hashes = many.map(({ hash }) => hash);
    for (const lacking of [own.hash, 'f'.repeat(64)]) {
      await assert.rejects(() => store.shareBlobs('a', 'b', [...hashes, lacking]), { code: 'not_found' });
    }
    assert.equal((await store.getBlobs('b', hashes)).filter(Boolean).length, 0);

    for (const shared of [[], [one.hash, one.hash], [one.hash]]) await store.shareBlobs('a', 'b', shared);
    await assertHolds(store, 'b', [one, own]);
    assert.deepEqual(await store.getBlobs('b', [two.hash]), [undefined]);
  },

  async 'keeps the blobs of a deleted project for the others that hold them'(store) {
    await create(store, 'a', 'fork', 'twin');
    const [shared, same, own] = [blob('shared'), blob('same'), blob('own')];
    await store.putBlobs('a', [shared, same, own]);
    await store.shareBlobs('a', 'fork', [shared.hash]);
    await store.putBlobs('twin', [same]);
    assert.equal(await store.deleteProject('a', { ifSeq: 1 }), false);
    await assertHolds(store, 'a', [shared, same, own]);

    await store.deleteProject('a', { ifSeq: 0 });
    await assertHolds(store, 'fork', [shared]);
    await assertHolds(store, 'twin', [same]);
    await create(store, 'a');
    assert.deepEqual(await store.getBlobs('a', [shared.hash, own.hash]), [undefined, undefined]);
    await store.putBlobs('a', [own]);
    await assertHolds(store, 'a', [own]);
  },

  async 'takes the same content from many projects at once, in any order'(store) {
    await create(store, ...times(RIVALS, String));
    const blobs = times(1_200, (index) => blob(String(index)));
    await race(store, async (index) => {
      await store.putBlobs(String(index), index % 2 ? blobs : blobs.toReversed());
      await assertHolds(store, String(index), blobs);
    });
  },

  async 'loses no blob that is put or shared while its last holder is deleted'(store) {
    for (let round = 0; round < 30; round++) {
      const [old, heir] = [`old-${round}`, `heir-${round}`];
      await create(store, old, heir);
      const blobs = times(50, (index) => blob(`${round}.${index}`));
      const hashes = blobs.map(({ hash }) => hash);
      await store.putBlobs(old, blobs);

      const isPut = round % 2 === 0;
      const taking = isPut ? store.putBlobs(heir, blobs) : store.shareBlobs(old, heir, hashes);
      const [refusal, deleted] = await Promise.all([
        taking.catch((error) => error),
        store.deleteProject(old, { ifSeq: 0 }),
      ]);
      assert.equal(deleted, true);
      if (!isPut && refusal?.code === 'not_found') {
        assert.equal((await store.getBlobs(heir, hashes)).filter(Boolean).length, 0);
      } else {
        assert.ifError(refusal);
        await assertHolds(store, heir, blobs);
      }
    }
  },
};
