import { BuildloopError, type DatabaseSession } from '@buildloop/core';
import type { CustomTypesConfig, QueryArrayConfig } from 'pg';
import { notInstalled, unavailable } from './errors.js';

/** It covers the wait for a copy of the database that is under way. */
const CONNECT_TIMEOUT_MS = 30_000;
const MAX_RESULT_BYTES = 64_000_000;
/** The classes of error that are the server's own: its connections, resources, operator and system. 08P01 is a wrong count of parameters. */
const OUTAGE = /^(?:080|53|57P|58)/;

const asNumber = (text: string): unknown => (String(Number(text)) === text && /\d/.test(text) ? Number(text) : text);
/** By the type's id. All that these give can travel as JSON. */
const PARSERS: Record<number, (text: string) => unknown> = {
  16: (text) => text === 't',
  ...Object.fromEntries([20, 21, 23, 700, 701].map((id) => [id, asNumber])),
  ...Object.fromEntries([114, 3802].map((id) => [id, JSON.parse])),
};
const types = { getTypeParser: (id: number) => PARSERS[id] ?? String } as CustomTypesConfig;

/** Throws `database_unavailable`, whose `cause` is the driver's error. */
export async function connectTo(connectionString: string): Promise<DatabaseSession> {
  const { Client, DatabaseError } = await import('pg').catch((cause) => Promise.reject(notInstalled('pg', cause)));
  const client = new Client({ connectionString, types, keepAlive: true, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  // With no listener, a lost connection would crash the host. The next query rejects.
  client.on('error', () => {});
  await client.connect().catch((error) => Promise.reject(unavailable(error)));

  let received = 0;
  const { stream } = client.connection;
  stream.on('data', (bytes: Buffer) => {
    received += bytes.length;
    if (received > MAX_RESULT_BYTES)
      stream.destroy(
        new BuildloopError('too_large', `The result is over ${MAX_RESULT_BYTES} bytes. Select fewer rows or columns.`),
      );
  });
  return {
    async query(text, values) {
      received = 0;
      try {
        // In this mode the server refuses a second statement.
        const { fields, rows } = await client.query({
          text,
          values,
          rowMode: 'array',
          queryMode: 'extended',
        } as QueryArrayConfig);
        const columns = distinct(fields.map(({ name }) => name));
        return {
          columns,
          rows: rows.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]]))),
        };
      } catch (cause) {
        if (!(cause instanceof DatabaseError) || OUTAGE.test(cause.code ?? '')) throw unavailable(cause);
        const message = [cause.message, cause.detail, cause.hint].filter(Boolean).join('. ');
        throw new BuildloopError('query_failed', message, { cause });
      }
    },
    close: () => client.end().catch(() => {}),
  };
}

export async function inSession<T>(url: string, work: (session: DatabaseSession) => Promise<T>): Promise<T> {
  const session = await connectTo(url);
  return work(session).finally(() => session.close());
}

function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  for (const name of names) {
    let free = name;
    for (let count = 2; taken.has(free); count++) free = `${name}_${count}`;
    taken.add(free);
  }
  return [...taken];
}
