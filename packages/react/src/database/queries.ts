import type { Rows } from '@buildloop/core/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { useOpenProject, usePlace } from '../state/project.js';
import { useRead } from '../state/requests.js';

export const PAGE_ROWS = 50;
/** The app's users change its rows, and no event says so. */
const REFRESH_MS = 3_000;

export interface Table {
  name: string;
  count: number;
  /** A query for its rows, newest first where it has a key, with long values cut and files given by their size. */
  select: string;
}

/** Those that begin with an underscore hold sessions, password hashes and the list of migrations. */
const TABLES = `select relname as name,
    (xpath('//count/text()', query_to_xml(format('select count(*) from %I', relname), false, true, '')))[1]::text::int as count,
    format('select %s from %I t order by %s', string_agg(format(
      case when atttypid = 'bytea'::regtype then 'pg_size_pretty(octet_length(%1$I)::bigint) %1$I' else 'left(%1$I::text, 2000) %1$I' end,
      attname), ', ' order by attnum), relname,
      coalesce(max('t.created_at desc') filter (where attname = 'created_at'), max('t.id desc') filter (where attname = 'id'), '1')
    ) as select
  from pg_class join pg_attribute on attrelid = pg_class.oid
  where relnamespace = 'public'::regnamespace and relkind = 'r' and left(relname, 1) <> '_' and attnum > 0 and not attisdropped
  group by relname order by relname`;

function useRows(sql: string): UseQueryResult<Rows> {
  const { client, projectId } = useOpenProject();
  const [{ env }] = usePlace();
  return useRead({
    queryKey: [projectId, 'data', env, sql],
    queryFn: () => client.projects.data.query(projectId, sql, { env }),
    refetchInterval: REFRESH_MS,
  });
}

export function useTables(): { tables?: Table[]; error: Error | null; retry(): unknown } {
  const { data, error, refetch } = useRows(TABLES);
  return { tables: data?.rows as Table[] | undefined, error, retry: refetch };
}

export function usePage({ select }: Table, page: number): UseQueryResult<Rows> {
  return useRows(`${select} limit ${PAGE_ROWS} offset ${page * PAGE_ROWS}`);
}
