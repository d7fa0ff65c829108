import { LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useExplain } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from './Button.js';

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
    <div className="bl-empty">
      <span className="bl-card" data-tone={isError ? 'bad' : 'muted'}>
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{children}</p>
      {log && <pre className="bl-printout">{log}</pre>}
      {actions && <div className="bl-actions">{actions}</div>}
    </div>
  );
}

export function ReadFailure({ title, error, retry }: { title: string; error: Error; retry(): unknown }): ReactNode {
  const w = useWords();
  const again = <Button onPress={() => retry()}>{w.tryAgain}</Button>;
  return (
    <EmptyState isError icon={TriangleAlert} title={title} actions={again}>
      {useExplain()(error)}
    </EmptyState>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="bl-spinner" />;
}

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <p role="status" className="bl-loading">
      <Spinner />
      {label}
    </p>
  );
}
