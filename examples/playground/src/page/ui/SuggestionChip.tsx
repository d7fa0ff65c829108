import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';

interface Props {
  icon: LucideIcon;
  text: string;
  isDisabled: boolean;
  onPress(): void;
}

export function SuggestionChip({ icon: Icon, text, ...props }: Props): ReactNode {
  return (
    <Button
      {...props}
      className="flex h-8 items-center gap-1.5 rounded-full border bg-surface/70 px-3 text-[13px] transition-colors hover:border-ink/25 hover:bg-surface disabled:opacity-50"
    >
      <Icon className="size-3.5 text-muted" />
      {text}
    </Button>
  );
}
