import type { Rows } from '@buildloop/core/client';
import { ChevronLeft, ChevronRight, Mail, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWords } from '../state/settings.js';
import { IconButton } from '../ui/Button.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import { formatTime } from '../ui/format.js';
import { PAGE_ROWS, type Table, usePage } from './queries.js';

export function TableView({ table }: { table: Table }): ReactNode {
  const w = useWords();
  const { name, count } = table;
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(count / PAGE_ROWS) - 1);
  const page = Math.min(wanted, last);
  const { data, error, refetch } = usePage(table, page);
  return (
    <section aria-label={name} className="bl-column">
      <div className="bl-bar">
        <h2>{name}</h2>
        <p className="bl-note">{w.rowCount(count, page + 1, last + 1)}</p>
        {last > 0 && (
          <>
            <IconButton icon={ChevronLeft} label={w.newer} isDisabled={page === 0} onPress={() => setPage(page - 1)} />
            <IconButton
              icon={ChevronRight}
              label={w.older}
              isDisabled={page === last}
              onPress={() => setPage(page + 1)}
            />
          </>
        )}
      </div>
      {error ? (
        <ReadFailure title={w.dataNotLoaded} error={error} retry={refetch} />
      ) : !data ? (
        <Loading label={w.readingRows} />
      ) : name === 'outbox' ? (
        <Outbox {...data} />
      ) : (
        <Grid {...data} />
      )}
    </section>
  );
}

function Grid({ columns, rows }: Rows): ReactNode {
  const w = useWords();
  if (rows.length === 0) {
    return (
      <EmptyState icon={Table2} title={w.noRows}>
        {w.noRowsDetail}
      </EmptyState>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div tabIndex={0} className="bl-grid">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column} title={String(row[column] ?? '')}>
                  {row[column] === null ? <i data-tone="muted">null</i> : String(row[column])}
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
  const w = useWords();
  if (rows.length === 0) {
    return (
      <EmptyState icon={Mail} title={w.noEmail}>
        {w.noEmailDetail}
      </EmptyState>
    );
  }
  return (
    <div className="bl-scroller">
      {(rows as Record<string, string>[]).map(({ id, recipient = '', subject, body, created_at: sentAt = '' }) => (
        <article key={id} className="bl-card bl-email">
          <h3>{subject}</h3>
          <p className="bl-details">{w.emailSent(recipient, formatTime(Date.parse(sentAt)))}</p>
          <p>{body}</p>
        </article>
      ))}
    </div>
  );
}
