import { BuildloopError, type StoredBlob } from '@buildloop/core';
import { batches } from './batches.js';
import type { Database } from './database.js';
import { hold, isHeldByProject } from './holdings.js';
import { getProject, noSuchProject } from './projects.js';

/** Writers that insert in one order cannot deadlock. */
const inOrder = (hashes: Iterable<string>): string[] => [...new Set(hashes)].sort();

export async function putBlobs(database: Database, id: string, blobs: StoredBlob[], releaseId?: string): Promise<void> {
  const { db } = database;
  await holdOffDeletion(database, [id]);
  const missing = new Map(blobs.map(({ hash, bytes }) => [hash, bytes]));
  const hashes = inOrder(missing.keys());
  for (const batch of batches(hashes)) {
    const stored = await db.selectFrom('buildloop_blobs').select('hash').where('hash', 'in', batch).execute();
    for (const { hash } of stored) missing.delete(hash);
  }
  const rows = hashes.flatMap((hash) => {
    const bytes = missing.get(hash);
    return bytes ? [{ hash, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) }] : [];
  });
  for (const batch of batches(rows, ({ bytes }) => bytes.length)) {
    await db
      .insertInto('buildloop_blobs')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  await hold(database, id, hashes, releaseId);
}

export async function getBlobs({ db }: Database, id: string, hashes: string[]): Promise<(Uint8Array | undefined)[]> {
  const found = new Map<string, Uint8Array>();
  for (const batch of batches(inOrder(hashes))) {
    const rows = await db
      .selectFrom('buildloop_blobs')
      .select(['hash', 'bytes'])
      .where('hash', 'in', batch)
      .where(isHeldByProject(id))
      .execute();
    for (const { hash, bytes } of rows) found.set(hash, new Uint8Array(bytes));
  }
  // A hash that is asked for twice gets two copies.
  return hashes.map((hash) => found.get(hash)?.slice());
}

export async function shareBlobs(database: Database, from: string, to: string, wanted: string[]): Promise<void> {
  await holdOffDeletion(database, [from, to]);
  const hashes = inOrder(wanted);
  const held = database.db.selectFrom('buildloop_holdings').select('hash').where('project_id', '=', from);
  for (const batch of batches(hashes)) {
    if ((await held.where('hash', 'in', batch).execute()).length === batch.length) continue;
    throw new BuildloopError(
      'not_found',
      `Project "${from}" does not have all of the file contents that were to be shared.`,
    );
  }
  await hold(database, to, hashes);
}

/** Until the transaction ends, these projects exist and no blob goes. */
async function holdOffDeletion(database: Database, ids: string[]): Promise<void> {
  await database.lock(database.db, 'blobs', 'shared');
  for (const id of ids) if (!(await getProject(database, 'id', id))) noSuchProject(id);
}
