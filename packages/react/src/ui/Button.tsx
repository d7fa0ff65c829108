import clsx from 'clsx';
import { type LucideIcon, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';
import { useSettings, useWords } from '../state/settings.js';

interface Props extends Omit<ButtonProps, 'className'> {
  look?: 'primary' | 'outline' | 'ghost' | 'danger' | 'chip';
  className?: string;
}

export function Button({ look = 'outline', className, ...props }: Props): ReactNode {
  return <AriaButton {...props} data-look={look} className={clsx('bl-button', className)} />;
}

/** Its label is its tooltip too, unless it has a `hint`. */
export function IconButton({
  icon: Icon,
  label,
  hint = label,
  look = 'ghost',
  className,
  ...props
}: Props & { icon: LucideIcon; label: string; hint?: string }): ReactNode {
  return (
    <Hint text={hint}>
      <Button {...props} aria-label={label} look={look} className={clsx('bl-icon-button', className)}>
        <Icon />
      </Button>
    </Hint>
  );
}

/** Hands a fault to the model. */
export function FixButton(props: Omit<Props, 'children'>): ReactNode {
  return (
    <Button {...props}>
      <Wrench />
      {useWords().fixThis}
    </Button>
  );
}

export function Hint({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <Tooltip offset={6} className="bl-tooltip" UNSTABLE_portalContainer={useSettings().shared.overlay}>
        {text}
      </Tooltip>
    </TooltipTrigger>
  );
}
