import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';

export type Tone = 'good' | 'warn' | 'bad' | 'plan' | 'accent' | 'muted';

interface Props {
  icon: LucideIcon;
  tone: Tone;
  title: ReactNode;
  children?: ReactNode;
}

/** A card that stands out from the conversation. */
export function Notice({ icon: Icon, tone, title, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="bl-card bl-notice">
      {/* biome-ignore lint/a11y/useSemanticElements: a question's title is Markdown, which an h3 cannot hold. */}
      <div id={id} role="heading" aria-level={3}>
        <Icon data-tone={tone} />
        <div className="bl-grow">{title}</div>
      </div>
      {children}
    </section>
  );
}

export function Badge({ icon: Icon, tone, title }: Omit<Props, 'children'>): ReactNode {
  return (
    <span className="bl-badge" data-tone={tone}>
      <Icon />
      {title}
    </span>
  );
}
