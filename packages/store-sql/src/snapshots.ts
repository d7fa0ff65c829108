import type { Snapshot } from '@buildloop/core';
import type { Database } from './database.js';
import { lockProject } from './projects.js';

export async function putSnapshot(
  database: Database,
  id: string,
  name: string,
  snapshot: Snapshot,
  ifCreatedAt: number,
): Promise<void> {
  if ((await lockProject(database, id))?.created_at !== ifCreatedAt) return;
  const { buffer, byteOffset, length } = snapshot.bytes;
  await database.db
    .insertInto('buildloop_snapshots')
    .values({ project_id: id, name, seq: snapshot.seq, bytes: Buffer.from(buffer, byteOffset, length) })
    .onConflict((conflict) =>
      conflict
        .columns(['project_id', 'name'])
        .doUpdateSet(({ ref }) => ({ seq: ref('excluded.seq'), bytes: ref('excluded.bytes') })),
    )
    .execute();
}

export async function getSnapshot({ db }: Database, id: string, name: string): Promise<Snapshot | undefined> {
  const query = db.selectFrom('buildloop_snapshots').select(['seq', 'bytes']);
  const row = await query.where('project_id', '=', id).where('name', '=', name).executeTakeFirst();
  return row && { seq: Number(row.seq), bytes: new Uint8Array(row.bytes) };
}
