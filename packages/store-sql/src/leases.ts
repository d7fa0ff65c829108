import type { Lease } from '@buildloop/core';
import { type RawBuilder, sql } from 'kysely';
import { bounded } from './batches.js';
import type { Database } from './database.js';
import { lockProject, noSuchProject } from './projects.js';

const expiry = ({ now }: Database, ttlMs: number): RawBuilder<number> => sql`${now} + ${ttlMs}`;
const isFree = ({ now }: Database): RawBuilder<boolean> => sql`coalesce(lease_expires_at, 0) <= ${now}`;

export async function acquireLease(database: Database, projectId: string, ttlMs: number): Promise<Lease | undefined> {
  const { db } = database;
  const project = (await lockProject(database, projectId)) ?? noSuchProject(projectId);
  const retired = await db.selectFrom('buildloop_retired').select('epoch').executeTakeFirstOrThrow();
  const epoch = Math.max(Number(project.epoch), Number(retired.epoch)) + 1;
  const { numUpdatedRows } = await db
    .updateTable('buildloop_projects')
    .set({ epoch, lease_expires_at: expiry(database, ttlMs) })
    .where('id', '=', projectId)
    .where(isFree(database))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0 ? { projectId, epoch, tookOver: project.lease_expires_at !== null } : undefined;
}

/** Renews a lease that is still held, or with no time releases it. */
export async function updateLease(database: Database, lease: Lease, ttlMs: number | null): Promise<boolean> {
  const { numUpdatedRows } = await database.db
    .updateTable('buildloop_projects')
    .set({ lease_expires_at: ttlMs === null ? null : expiry(database, ttlMs) })
    .where('id', '=', lease.projectId)
    .where('epoch', '=', lease.epoch)
    .where('lease_expires_at', 'is not', null)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

export async function dueProjects(database: Database, limit: number): Promise<string[]> {
  const rows = await database.db
    .selectFrom('buildloop_projects')
    .select('id')
    .where('due_at', '<=', database.now)
    .where(isFree(database))
    .orderBy('due_at')
    // Of those that are due "now", the one that has waited longest.
    .orderBy('updated_at')
    .limit(bounded(limit))
    .execute();
  return rows.map(({ id }) => id);
}
