import { readdir, readFile } from 'node:fs/promises';
import { transaction } from './db';

const FOLDER = 'server/migrations';

/** Applies the migrations that the database lacks, in name order, each in a transaction. */
export async function migrate(): Promise<void> {
  for (const name of (await readdir(FOLDER)).filter((file) => /^[^.].*\.sql$/.test(file)).sort()) {
    const text = new TextDecoder().decode(await readFile(`${FOLDER}/${name}`)).replaceAll('\r\n', '\n');
    await transaction(async (client) => {
      // Several servers may start at once.
      await client.query(`select pg_advisory_xact_lock(hashtext('_migrations'));
        create table if not exists _migrations
          (name text primary key, sql text not null, applied_at timestamptz not null default clock_timestamp())`);
      const claim = 'insert into _migrations (name, sql) values ($1, $2) on conflict do nothing';
      if ((await client.query(claim, [name.normalize(), text])).rowCount) await client.query(text);
    }).catch((cause) => Promise.reject(new Error(`${FOLDER}/${name} could not be applied.`, { cause })));
  }
}
