import type { Verdict } from '@buildloop/core/client';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/Notice.js';

const BADGES = {
  working: { icon: CircleCheck, tone: 'good', title: 'Working' },
  broken: { icon: CircleX, tone: 'bad', title: 'Broken' },
  unverified: { icon: CircleDashed, tone: 'muted', title: 'Unverified' },
} as const;

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return <Badge {...BADGES[verdict.status]} />;
}
