import clsx from 'clsx';
import { AppWindow, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  source?: string;
  isMobile: boolean;
  /** Shown when no browser has taken a picture. */
  icon?: LucideIcon;
  className?: string;
}

export function Thumbnail({ source, isMobile, icon: Icon = AppWindow, className }: Props): ReactNode {
  return (
    <div
      className={clsx(
        'relative grid aspect-16/10 shrink-0 place-items-center overflow-hidden border bg-wash text-muted',
        className,
      )}
    >
      {source ? (
        <img
          src={source}
          alt="The app’s first page"
          className={clsx(
            'absolute',
            isMobile ? 'top-[10%] w-[38%] rounded-[12%/6%] shadow-float' : 'size-full object-cover object-top',
          )}
        />
      ) : (
        <Icon />
      )}
    </div>
  );
}
