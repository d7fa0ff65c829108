import { randomBytes } from 'node:crypto';
import { BuildloopError, type ProjectRecord, type RecentRange } from '@buildloop/core';
import type { Selectable } from 'kysely';
import { bounded } from './batches.js';
import type { Database, Tables } from './database.js';
import { deleteContent } from './holdings.js';

export type ProjectRow = Selectable<Tables['buildloop_projects']>;

const toRecord = (row: ProjectRow): ProjectRecord => ({
  id: row.id,
  type: row.type,
  title: row.title,
  metadata: JSON.parse(row.metadata),
  seq: Number(row.seq),
  activeRunId: row.active_run_id,
  sandboxId: row.sandbox_id,
  previewKey: row.preview_key,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
  usedAt: row.used_at,
});

/** No id sorts after it. Unlike `like`, a range uses the index and heeds case in both databases. */
const LAST_ID = '\u{10ffff}'.repeat(100);

const newPreviewKey = (): string => randomBytes(16).toString('hex');

export function noSuchProject(id: string): never {
  throw new BuildloopError('not_found', `There is no project "${id}".`);
}

/** Other writers of the project wait until the transaction ends. */
export function lockProject({ db, lockRows }: Database, id: string): Promise<ProjectRow | undefined> {
  return lockRows(db.selectFrom('buildloop_projects').selectAll().where('id', '=', id)).executeTakeFirst();
}

export async function createProject({ db, now }: Database, id: string, type: string): Promise<ProjectRecord> {
  const row = await db
    .insertInto('buildloop_projects')
    .values({
      id,
      type,
      preview_key: newPreviewKey(),
      metadata: '{}',
      seq: 0,
      epoch: 0,
      created_at: now,
      updated_at: now,
      used_at: now,
    })
    // An update that changes nothing returns the existing row, which a second query could find deleted.
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ type: (row) => row.ref('buildloop_projects.type') }))
    .returningAll()
    .executeTakeFirstOrThrow();
  return toRecord(row);
}

export async function getProject(
  { db }: Database,
  column: 'id' | 'preview_key',
  value: string,
): Promise<ProjectRecord | undefined> {
  const row = await db.selectFrom('buildloop_projects').selectAll().where(column, '=', value).executeTakeFirst();
  return row && toRecord(row);
}

export async function getProjectBySlug({ db }: Database, slug: string): Promise<ProjectRecord | undefined> {
  const owner = db.selectFrom('buildloop_slugs').select('project_id').where('slug', '=', slug);
  const row = await db.selectFrom('buildloop_projects').selectAll().where('id', '=', owner).executeTakeFirst();
  return row && toRecord(row);
}

/** The project must be locked. The old slug goes last, so that two projects that want each other's cannot deadlock. */
export async function setSlug({ db }: Database, id: string, slug: string): Promise<void> {
  await db
    .insertInto('buildloop_slugs')
    .values({ slug, project_id: id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const owner = await db.selectFrom('buildloop_slugs').select('project_id').where('slug', '=', slug).executeTakeFirst();
  if (owner?.project_id !== id) throw new BuildloopError('already_exists', `Another project has the slug "${slug}".`);
  await db.deleteFrom('buildloop_slugs').where('project_id', '=', id).where('slug', '!=', slug).execute();
}

export async function listProjects({ db }: Database, after: string, limit: number): Promise<ProjectRecord[]> {
  const query = db.selectFrom('buildloop_projects').selectAll().where('id', '>', after);
  return (await query.orderBy('id').limit(bounded(limit)).execute()).map(toRecord);
}

export async function recentProjects(
  { db }: Database,
  { prefix, after, limit }: RecentRange,
): Promise<ProjectRecord[]> {
  let query = db.selectFrom('buildloop_projects').selectAll();
  if (prefix) query = query.where('id', '>=', prefix).where('id', '<=', prefix + LAST_ID);
  if (after)
    query = query
      .where('used_at', '<=', after.usedAt)
      .where((where) => where('used_at', '<', after.usedAt).or('id', '>', after.id));
  return (await query.orderBy('used_at', 'desc').orderBy('id').limit(bounded(limit)).execute()).map(toRecord);
}

export async function deleteProject(database: Database, id: string, ifSeq: number): Promise<boolean> {
  const { db, lock } = database;
  // Otherwise a blob could go just as another project, having found it there, comes to hold it.
  await lock(db, 'blobs', 'exclusive');
  const project = await lockProject(database, id);
  if (!project || Number(project.seq) !== ifSeq) return false;

  await deleteContent(database, id);
  await db.deleteFrom('buildloop_projects').where('id', '=', id).execute();
  const epoch = Number(project.epoch);
  await db.updateTable('buildloop_retired').set({ epoch }).where('epoch', '<', epoch).execute();
  return true;
}

export async function setSandbox(
  database: Database,
  id: string,
  sandboxId: string | null,
  ifWas: string | null,
): Promise<boolean> {
  const project = (await lockProject(database, id)) ?? noSuchProject(id);
  if (project.sandbox_id !== ifWas) return false;
  await database.db.updateTable('buildloop_projects').set({ sandbox_id: sandboxId }).where('id', '=', id).execute();
  return true;
}

export async function rotatePreviewKey(database: Database, id: string): Promise<void> {
  if (!(await lockProject(database, id))) noSuchProject(id);
  await database.db
    .updateTable('buildloop_projects')
    .set({ preview_key: newPreviewKey() })
    .where('id', '=', id)
    .execute();
}
