import type { ReactNode } from 'react';

export interface FileBarProps {
  path: string;
  /** Goes before the path. */
  lead: ReactNode;
  /** Goes before the file's own buttons. */
  extra: ReactNode;
}

export function FileBar({ path, lead, extra, children }: FileBarProps & { children?: ReactNode }): ReactNode {
  const nameAt = path.lastIndexOf('/') + 1;
  return (
    <div className="bl-bar">
      {lead}
      <h2>
        <span className="bl-folders bl-wide-only">{path.slice(0, nameAt)}</span>
        {path.slice(nameAt)}
      </h2>
      {extra}
      {children}
    </div>
  );
}
