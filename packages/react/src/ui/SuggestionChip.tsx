import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './Button.js';

interface Props {
  icon: LucideIcon;
  text: string;
  isDisabled: boolean;
  onPress(): void;
}

export function SuggestionChip({ icon: Icon, text, ...props }: Props): ReactNode {
  return (
    <Button {...props} look="chip">
      <Icon data-tone="muted" />
      {text}
    </Button>
  );
}
