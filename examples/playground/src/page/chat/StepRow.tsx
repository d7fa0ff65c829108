import clsx from 'clsx';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { Spinner } from '../ui/EmptyState.js';
import { TONE_TEXT, type Tone } from '../ui/Notice.js';

interface Props {
  icon: LucideIcon;
  tone?: Tone;
  verb: string;
  /** A path or a command. */
  subject?: string;
  isWorking?: boolean;
  /** For a row that is not inside a card. */
  isBare?: boolean;
  /** It opens and closes with this, until the user does either. */
  startsOpen?: boolean;
  children?: ReactNode;
}

/** One line on something that was done, which opens to show more. */
export function StepRow({
  icon: Icon,
  tone = 'muted',
  verb,
  subject,
  isWorking,
  isBare,
  startsOpen = false,
  children,
}: Props): ReactNode {
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = Boolean(children) && (chosen ?? startsOpen);
  return (
    <div className={clsx(isBare && '-mx-2 -my-1')}>
      <Button
        aria-expanded={isOpen}
        isDisabled={!children}
        onPress={() => setOpen(!isOpen)}
        className={clsx(
          'group flex h-7.5 max-w-full items-center gap-2 rounded-lg px-2 text-[13px] -outline-offset-2 enabled:hover:bg-wash',
          !isBare && 'w-full',
        )}
      >
        {isWorking ? (
          <Spinner className="size-3.5 text-accent" />
        ) : (
          <Icon className={clsx('size-3.5', TONE_TEXT[tone])} />
        )}
        <span className={clsx(subject ? 'shrink-0' : 'truncate', TONE_TEXT[tone])}>{verb}</span>
        {subject && <span className="truncate font-mono text-xs">{subject}</span>}
        {children && (
          <ChevronRight className="ml-auto size-3.5 text-muted/70 transition-transform group-aria-expanded:rotate-90" />
        )}
      </Button>
      {isOpen && <div className="flex flex-col gap-2 px-2 pt-1 pb-2">{children}</div>}
    </div>
  );
}
