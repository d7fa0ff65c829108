import type { Evidence, FlowResult, PressedControl, Verdict } from '@buildloop/core/client';
import { ChevronRight, CircleCheck, CircleMinus, CircleX, PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../data/format.js';
import { Badge, TONE_TEXT, type Tone } from '../ui/Notice.js';
import { VerdictBadge } from './VerdictBadge.js';

const MEANINGS = {
  working: 'It was used in a browser, and no fault was found.',
  broken: 'The checks found faults that were not repaired.',
  unverified: 'No error was found, but it was not seen to work.',
};

const FLOW_BADGES = {
  passed: { icon: CircleCheck, tone: 'good', title: 'Passed' },
  failed: { icon: CircleX, tone: 'bad', title: 'Failed' },
  changed: { icon: PencilLine, tone: 'warn', title: 'Changed' },
  removed: { icon: CircleMinus, tone: 'warn', title: 'Removed' },
} as const;

const PRESSES: Record<PressedControl['status'], [Tone, string]> = {
  responded: ['muted', 'responded'],
  at_rest: ['muted', 'had nothing to do'],
  no_effect: ['warn', 'did nothing'],
  failed: ['bad', 'failed'],
  held: ['muted', 'sent a request, which was held back'],
};

/** A version's verdict, with its flows and what was tried. */
export function Findings({ verdict }: { verdict: Verdict }): ReactNode {
  const { status, reasons, warnings, flows = [], evidence } = verdict;
  const notes = [...reasons, ...warnings];
  return (
    <div className="mb-1 space-y-2 text-[13px]">
      <p className="flex items-center gap-2 text-muted">
        <VerdictBadge verdict={verdict} />
        {MEANINGS[status]}
      </p>
      {notes.length > 0 && <pre className="printout">{notes.join('\n')}</pre>}
      {flows.length > 0 && <Flows flows={flows} />}
      {evidence && <Tried {...evidence} />}
    </div>
  );
}

function Flows({ flows }: { flows: FlowResult[] }): ReactNode {
  return (
    <ul aria-label="Flows" className="card divide-y">
      {flows.map(({ name, status }) => (
        <li key={name} className="flex items-center justify-between gap-3 px-3 py-1.5">
          <span className="truncate first-letter:uppercase">{name.replace(/[-_]/g, ' ')}</span>
          <Badge {...FLOW_BADGES[status]} />
        </li>
      ))}
    </ul>
  );
}

function Tried({ checks, routes, controls }: Evidence): ReactNode {
  const { pressed, notPressed } = controls;
  const rows = {
    Checks: checks.join(', '),
    Opened: routes.opened.join(', '),
    'Not reached': routes.notReached.join(', '),
    Pressed: pressed.length > 0 && (
      <ul>
        {pressed.map(({ path, label, status }, index) => (
          <li key={index}>
            {label} on {path} <span className={TONE_TEXT[PRESSES[status][0]]}>{PRESSES[status][1]}</span>
          </li>
        ))}
      </ul>
    ),
    'Not pressed': notPressed > 0 && plural(notPressed, 'control'),
  };
  return (
    <details className="card group">
      <summary className="flex cursor-pointer items-center gap-1.5 px-3 py-2 text-muted">
        <ChevronRight className="transition-transform group-open:rotate-90" />
        Tried {plural(checks.length, 'check')}, {plural(routes.opened.length, 'route')} and{' '}
        {plural(pressed.length, 'control')}
      </summary>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 border-t p-3 wrap-anywhere">
        {Object.entries(rows).map(
          ([term, value]) =>
            value && (
              <div key={term} className="contents">
                <dt className="text-muted">{term}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </details>
  );
}
