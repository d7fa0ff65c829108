import type { SiteLogLine } from '@buildloop/core';
import { batches } from './batches.js';
import type { Database } from './database.js';
import { lockProject, noSuchProject } from './projects.js';

export async function addToSiteLog(database: Database, id: string, lines: SiteLogLine[], keep: number): Promise<void> {
  const { db } = database;
  if (!(await lockProject(database, id))) noSuchProject(id);
  const own = db.selectFrom('buildloop_site_log').select('seq').where('project_id', '=', id);
  const before = Number((await own.orderBy('seq', 'desc').limit(1).executeTakeFirst())?.seq ?? 0);
  const rows = lines.map((line, index) => ({ project_id: id, seq: before + index + 1, body: JSON.stringify(line) }));
  for (const batch of batches(rows, ({ body }) => body.length))
    await db.insertInto('buildloop_site_log').values(batch).execute();
  const lastForgotten = before + rows.length - keep;
  await db.deleteFrom('buildloop_site_log').where('project_id', '=', id).where('seq', '<=', lastForgotten).execute();
}

export async function readSiteLog({ db }: Database, id: string): Promise<SiteLogLine[]> {
  const query = db.selectFrom('buildloop_site_log').select('body').where('project_id', '=', id);
  return (await query.orderBy('seq').execute()).map(({ body }) => JSON.parse(body));
}
