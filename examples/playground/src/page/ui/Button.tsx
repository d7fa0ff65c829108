import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';

const BASE =
  'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 font-medium transition-colors disabled:opacity-40 pending:opacity-60';
const LOOKS = {
  primary: 'bg-ink text-canvas hover:bg-ink/85',
  outline: 'border bg-raised shadow-card hover:border-ink/25',
  ghost: 'text-muted hover:bg-wash hover:text-ink',
  danger: 'bg-bad text-canvas hover:bg-bad/85',
};

interface Props extends Omit<ButtonProps, 'className'> {
  look?: 'primary' | 'outline' | 'ghost' | 'danger';
  className?: string;
}

export function Button({ look = 'outline', className, ...props }: Props): ReactNode {
  return <AriaButton {...props} className={clsx(BASE, 'rounded-lg px-3 text-[13px]', LOOKS[look], className)} />;
}

/** Its label is its tooltip too. */
export function IconButton({
  icon: Icon,
  label,
  look = 'ghost',
  className,
  ...props
}: Props & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Hint text={label}>
      <AriaButton {...props} aria-label={label} className={clsx(BASE, 'w-8 rounded-lg', LOOKS[look], className)}>
        <Icon />
      </AriaButton>
    </Hint>
  );
}

export function Hint({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <Tooltip offset={6} className="pointer-events-none max-w-60 rounded-md bg-ink px-2 py-1 text-xs text-canvas">
        {text}
      </Tooltip>
    </TooltipTrigger>
  );
}
