import assert from 'node:assert/strict';
import {
  assertHolds,
  blob,
  type Checks,
  create,
  logOf,
  note,
  RIVALS,
  race,
  times,
} from './store-conformance-fixtures.js';

export const siteChecks: Checks = {
  async 'gives a slug with an append, and frees it for a new one or a deletion'(store) {
    const ownerOf = async (slug: string): Promise<unknown> => (await store.getProjectBySlug(slug))?.id;
    await create(store, 'a', 'b');
    await store.append('a', [note('one')], { slug: 'shop' });
    await store.append('a', [note('two')], { slug: 'shop' });
    await store.append('a', [note('three')]);
    assert.equal(await store.append('a', [note('late')], { slug: 'late', ifSeq: 0 }), undefined);
    assert.deepEqual(await store.getProjectBySlug('shop'), await store.getProject('a'));
    assert.equal(await ownerOf('late'), undefined);

    await store.append('b', [], { slug: 'cafe' });
    await assert.rejects(store.append('b', [note('mine')], { slug: 'shop' }), { code: 'already_exists' });
    assert.deepEqual([await logOf(store, 'b'), await ownerOf('cafe')], [[], 'b']);

    await store.append('a', [], { slug: 'store' });
    await store.append('b', [], { slug: 'shop' });
    assert.deepEqual(await Promise.all(['store', 'shop', 'cafe'].map(ownerOf)), ['a', 'b', undefined]);
    await store.deleteProject('a', { ifSeq: 3 });
    await create(store, 'a');
    assert.equal(await ownerOf('store'), undefined);
  },

  async 'gives a slug to one of the projects that race for it'(store) {
    await create(store, ...times(RIVALS, String));
    const outcomes = await race(store, (index) =>
      store.append(String(index), [note('mine')], { slug: 'shop' }).catch(({ code }) => code),
    );
    assert.equal(outcomes.filter((outcome) => outcome === 'already_exists').length, RIVALS - 1);
    assert.equal((await store.getProjectBySlug('shop'))?.id, String(outcomes.indexOf(1)));
  },

  async "drops a release's blobs, but for those that a release, its project or another still holds"(store) {
    await create(store, 'a', 'b');
    const [own, inNext, inSource, inOther] = [blob('own'), blob('next'), blob('source'), blob('other')];
    await store.putBlobs('a', [own, inNext, inSource, inOther], { releaseId: 'one' });
    await store.putBlobs('a', [inNext], { releaseId: 'two' });
    await store.putBlobs('a', [inSource]);
    await store.putBlobs('b', [inOther, inSource], { releaseId: 'one' });
    await assertHolds(store, 'a', [own, inNext, inSource, inOther]);
    assert.deepEqual((await store.releasesWithBlobs('a')).sort(), ['one', 'two']);

    for (const releaseId of ['one', 'one', 'none']) await store.dropReleaseBlobs('a', releaseId);
    assert.deepEqual(await store.getBlobs('a', [own.hash, inOther.hash]), [undefined, undefined]);
    assert.deepEqual(await store.releasesWithBlobs('a'), ['two']);
    await assertHolds(store, 'a', [inNext, inSource]);

    await store.deleteProject('a', { ifSeq: 0 });
    await create(store, 'a');
    assert.deepEqual([await store.releasesWithBlobs('a'), await store.getBlobs('a', [inNext.hash])], [[], [undefined]]);
    await assertHolds(store, 'b', [inOther, inSource]);
  },

  async "keeps the last lines of a site's log, in order, until its project goes"(store) {
    await create(store, 'a', 'b');
    const lines = times(5, (at) => ({ at, releaseId: 'one', text: `line ${at} \0 é` }));
    await store.addToSiteLog('a', lines.slice(0, 2), { keep: 3 });
    await store.addToSiteLog('a', lines.slice(2, 4), { keep: 3 });
    await race(store, () => store.addToSiteLog('b', lines, { keep: 100 }));
    assert.deepEqual(await store.readSiteLog('a'), lines.slice(1, 4));
    assert.deepEqual(await store.readSiteLog('b'), times(RIVALS, () => lines).flat());

    await store.deleteProject('a', { ifSeq: 0 });
    await assert.rejects(store.addToSiteLog('a', lines, { keep: 3 }), { code: 'not_found' });
    assert.deepEqual(await store.readSiteLog('a'), []);
  },
};
