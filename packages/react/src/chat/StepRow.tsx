import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { Spinner } from '../ui/EmptyState.js';
import type { Tone } from '../ui/Notice.js';

interface Props {
  icon: LucideIcon;
  tone?: Tone;
  verb: string;
  /** A path or a command. */
  subject?: string;
  isWorking?: boolean;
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
  startsOpen = false,
  children,
}: Props): ReactNode {
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = Boolean(children) && (chosen ?? startsOpen);
  return (
    <div>
      <Button aria-expanded={isOpen} isDisabled={!children} onPress={() => setOpen(!isOpen)} className="bl-step">
        {isWorking ? <Spinner /> : <Icon data-tone={tone} />}
        <span className={subject ? 'bl-verb' : 'bl-one-line'} data-tone={tone}>
          {verb}
        </span>
        {subject && <code className="bl-one-line">{subject}</code>}
        {children && <ChevronRight className="bl-chevron" />}
      </Button>
      {isOpen && <div className="bl-step-detail">{children}</div>}
    </div>
  );
}
