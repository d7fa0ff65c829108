import type { Rows } from '@buildloop/core/client';
import { ChevronLeft, ChevronRight, Mail, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { messageOf } from '../data/client.js';
import { plural } from '../data/format.js';
import { IconButton } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { PAGE_ROWS, type Table, usePage } from './queries.js';

export function TableView({ table }: { table: Table }): ReactNode {
  const { name, count } = table;
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(count / PAGE_ROWS) - 1);
  const page = Math.min(wanted, last);
  const { data, error } = usePage(table, page);
  return (
    <section aria-label={name} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-1.5 pl-3.5 text-[13px]">
        <h2 className="mr-auto truncate font-medium">{name}</h2>
        <p className="pr-2 text-muted">
          {plural(count, name === 'outbox' ? 'email' : 'row')}
          {last > 0 && `, page ${page + 1} of ${last + 1}`}
        </p>
        {last > 0 && (
          <>
            <IconButton icon={ChevronLeft} label="Newer" isDisabled={page === 0} onPress={() => setPage(page - 1)} />
            <IconButton
              icon={ChevronRight}
              label="Older"
              isDisabled={page === last}
              onPress={() => setPage(page + 1)}
            />
          </>
        )}
      </div>
      {error ? (
        <p role="alert" className="p-6 text-center text-bad">
          {messageOf(error)}
        </p>
      ) : !data ? (
        <Loading label="Reading" />
      ) : name === 'outbox' ? (
        <Outbox {...data} />
      ) : (
        <Grid {...data} />
      )}
    </section>
  );
}

function Grid({ columns, rows }: Rows): ReactNode {
  if (rows.length === 0) {
    return (
      <EmptyState icon={Table2} title="No rows yet">
        What people save in the preview shows here.
      </EmptyState>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div tabIndex={0} className="min-h-0 flex-1 overflow-auto -outline-offset-2">
      <table className="w-full text-left text-[13px] whitespace-nowrap">
        <thead className="sticky top-0 bg-surface text-xs text-muted">
          <tr>
            {columns.map((column) => (
              <th key={column} className="px-3.5 py-2 font-medium">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} className="border-t">
              {columns.map((column) => (
                <td key={column} title={String(row[column] ?? '')} className="max-w-64 truncate px-3.5 py-2">
                  {row[column] === null ? <span className="text-muted italic">null</span> : String(row[column])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Outbox({ rows }: Rows): ReactNode {
  if (rows.length === 0) {
    return (
      <EmptyState icon={Mail} title="No email yet">
        What the app sends is kept here, and reaches nobody.
      </EmptyState>
    );
  }
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-3">
      {(rows as Record<string, string>[]).map(({ id, recipient, subject, body, created_at: sentAt }) => (
        <article key={id} className="card shrink-0 p-3.5 wrap-anywhere">
          <h3 className="font-medium">{subject}</h3>
          <p className="text-xs text-muted">
            To {recipient}, {new Date(sentAt ?? '').toLocaleString()}
          </p>
          <p className="mt-2 whitespace-pre-wrap">{body}</p>
        </article>
      ))}
    </div>
  );
}
