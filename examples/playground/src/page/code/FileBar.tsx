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
    <div className="flex h-11 shrink-0 items-center gap-1.5 border-b pr-1.5 pl-3.5">
      {lead}
      <h2 className="mr-auto truncate text-[13px] font-medium">
        <span className="font-normal text-muted max-sm:hidden">{path.slice(0, nameAt)}</span>
        {path.slice(nameAt)}
      </h2>
      {extra}
      {children}
    </div>
  );
}
