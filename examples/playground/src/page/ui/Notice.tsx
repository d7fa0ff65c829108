import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'good' | 'warn' | 'bad' | 'plan' | 'accent' | 'muted';

export const TONE_TEXT: Record<Tone, string> = {
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
  plan: 'text-plan',
  accent: 'text-accent',
  muted: 'text-muted',
};

interface Props {
  icon: LucideIcon;
  tone: Tone;
  title: string;
  children?: ReactNode;
}

/** A card that stands out from the conversation. */
export function Notice({ icon: Icon, tone, title, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="card flex animate-rise flex-col gap-2.5 p-3.5">
      <h3 className="flex items-start gap-2 font-medium whitespace-pre-wrap wrap-anywhere">
        <Icon className={clsx('mt-0.5', TONE_TEXT[tone])} />
        {title}
      </h3>
      {children}
    </section>
  );
}

export function Badge({ icon: Icon, tone, title }: Omit<Props, 'children'>): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full bg-current/10 px-2 text-xs font-medium',
        TONE_TEXT[tone],
      )}
    >
      <Icon className="size-3" />
      {title}
    </span>
  );
}
