import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  /** What a program printed about it. */
  log?: string;
  actions?: ReactNode;
  isError?: boolean;
}

/** Fills a pane that has nothing else to show. */
export function EmptyState({ icon: Icon, title, children, log, actions, isError }: Props): ReactNode {
  return (
    <div className="flex min-h-0 flex-1 flex-col items-center justify-center-safe overflow-auto p-6 text-center">
      <span className={clsx('card mb-4 grid size-12 shrink-0 place-items-center', isError ? 'text-bad' : 'text-muted')}>
        <Icon className="size-5" />
      </span>
      <h2 className="max-w-full text-base font-semibold wrap-anywhere">{title}</h2>
      <p className="mt-1 max-w-sm text-pretty text-muted">{children}</p>
      {log && <pre className="printout mt-4 w-full max-w-xl shrink-0">{log}</pre>}
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle className={clsx('animate-spin', className)} />;
}

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <p role="status" className="flex flex-1 items-center justify-center gap-2 p-6 text-muted">
      <Spinner />
      {label}
    </p>
  );
}
