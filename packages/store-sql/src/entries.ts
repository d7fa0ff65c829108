import { type AppendOptions, BuildloopError, type Entry, type EntryBody, type ReadRange } from '@buildloop/core';
import { batches, bounded } from './batches.js';
import type { Database } from './database.js';
import { lockProject, noSuchProject, setSlug } from './projects.js';

export interface EncodedEntry {
  type: string;
  body: string;
}

/** JSON escapes NUL and lone surrogates, which neither database keeps in text. */
export const encode = (entry: EntryBody): EncodedEntry => ({ type: entry.type, body: JSON.stringify(entry) });

export async function append(
  database: Database,
  id: string,
  entries: EncodedEntry[],
  { lease, ifSeq, activeRunId, dueAt, slug, title, metadata, isUse }: AppendOptions,
): Promise<number | undefined> {
  const { db, now } = database;
  const project = (await lockProject(database, id)) ?? noSuchProject(id);
  if (lease && (lease.projectId !== id || lease.epoch !== Number(project.epoch) || project.lease_expires_at === null)) {
    throw new BuildloopError('lease_lost', `This worker no longer holds the lease on project "${id}".`);
  }
  const before = Number(project.seq);
  if (ifSeq !== undefined && ifSeq !== before) return undefined;
  if (slug !== undefined) await setSlug(database, id, slug);

  const rows = entries.map((entry, index) => ({ ...entry, project_id: id, seq: before + index + 1 }));
  for (const batch of batches(rows, ({ body }) => body.length)) {
    await db.insertInto('buildloop_entries').values(batch).execute();
  }
  const seq = before + rows.length;
  await db
    .updateTable('buildloop_projects')
    // Kysely leaves out what is undefined.
    .set({ seq, updated_at: now, active_run_id: activeRunId, due_at: dueAt })
    .set({ title, metadata: JSON.stringify(metadata), used_at: isUse ? now : undefined })
    .where('id', '=', id)
    .execute();
  return seq;
}

export async function read({ db }: Database, id: string, { after, limit, types }: ReadRange): Promise<Entry[]> {
  if (types?.length === 0) return [];
  const all = db
    .selectFrom('buildloop_entries')
    .select(['seq', 'body'])
    .where('project_id', '=', id)
    .where('seq', '>', bounded(after));
  const rows = await (types ? all.where('type', 'in', types) : all).orderBy('seq').limit(bounded(limit)).execute();
  return rows.map(({ seq, body }) => ({ ...JSON.parse(body), seq: Number(seq) }));
}
