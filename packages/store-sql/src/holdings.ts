// Who holds a blob: a project for good, or a project for as long as one of its releases is kept.
import { type RawBuilder, sql } from 'kysely';
import { batches } from './batches.js';
import type { Database } from './database.js';

export async function hold({ db }: Database, id: string, hashes: string[], releaseId?: string): Promise<void> {
  for (const batch of batches(hashes.map((hash) => ({ project_id: id, hash, release_id: releaseId })))) {
    await db
      .insertInto(releaseId === undefined ? 'buildloop_holdings' : 'buildloop_release_holdings')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** A condition on `buildloop_blobs`: that it has a holding of either kind which meets the condition for that kind. */
function isHeldBy(project: RawBuilder<unknown>, release: RawBuilder<unknown> = project): RawBuilder<boolean> {
  return sql`(exists (select 1 from buildloop_holdings where hash = buildloop_blobs.hash and ${project})
    or exists (select 1 from buildloop_release_holdings where hash = buildloop_blobs.hash and ${release}))`;
}

export function isHeldByProject(id: string): RawBuilder<boolean> {
  return isHeldBy(sql`project_id = ${id}`);
}

export async function releasesWithBlobs({ db }: Database, id: string): Promise<string[]> {
  const query = db.selectFrom('buildloop_release_holdings').select('release_id').where('project_id', '=', id);
  return (await query.distinct().execute()).map(({ release_id }) => release_id);
}

export async function dropReleaseBlobs({ db, lock }: Database, id: string, releaseId: string): Promise<void> {
  await lock(db, 'blobs', 'exclusive');
  const isOwn = sql`project_id = ${id} and release_id = ${releaseId}`;
  await sql`delete from buildloop_blobs where hash in (select hash from buildloop_release_holdings where ${isOwn})
    and not ${isHeldBy(sql`true`, sql`not (${isOwn})`)}`.execute(db);
  await sql`delete from buildloop_release_holdings where ${isOwn}`.execute(db);
}

/** Deletes the blobs that no other project holds. The caller has the lock on blobs. */
export async function deleteContent({ db }: Database, id: string): Promise<void> {
  for (const table of ['buildloop_holdings', 'buildloop_release_holdings'])
    await sql`delete from buildloop_blobs where hash in (select hash from ${sql.table(table)} where project_id = ${id})
      and not ${isHeldBy(sql`project_id != ${id}`)}`.execute(db);
}
