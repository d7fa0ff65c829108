import type { Verdict } from '@buildloop/core/client';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../state/settings.js';
import { Badge } from '../ui/Notice.js';

export function VerdictBadge({ verdict: { status } }: { verdict: Verdict }): ReactNode {
  const w = useWords();
  if (status === 'working') return <Badge icon={CircleCheck} tone="good" title={w.working} />;
  if (status === 'broken') return <Badge icon={CircleX} tone="bad" title={w.broken} />;
  return <Badge icon={CircleDashed} tone="muted" title={w.unverified} />;
}
