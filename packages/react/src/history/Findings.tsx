import type { Evidence, FlowResult, PressedControl, Verdict } from '@buildloop/core/client';
import { ChevronRight, CircleCheck, CircleMinus, CircleX, PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../state/settings.js';
import { Badge, type Tone } from '../ui/Notice.js';
import { VerdictBadge } from './VerdictBadge.js';

/** A version's verdict, with its flows and what was tried. */
export function Findings({ verdict }: { verdict: Verdict }): ReactNode {
  const w = useWords();
  const { status, reasons, warnings, flows = [], evidence } = verdict;
  const notes = [...reasons, ...warnings];
  const meanings = {
    working: w.workingMeans,
    broken: w.brokenMeans,
    unverified: w.unverifiedMeans,
  };
  return (
    <div className="bl-findings">
      <p className="bl-row bl-note">
        <VerdictBadge verdict={verdict} />
        {meanings[status]}
      </p>
      {notes.length > 0 && <pre className="bl-printout">{notes.join('\n')}</pre>}
      {flows.length > 0 && <Flows flows={flows} />}
      {evidence && <Tried {...evidence} />}
    </div>
  );
}

function Flows({ flows }: { flows: FlowResult[] }): ReactNode {
  const w = useWords();
  const badges = {
    passed: { icon: CircleCheck, tone: 'good', title: w.flowPassed },
    failed: { icon: CircleX, tone: 'bad', title: w.failed },
    changed: { icon: PencilLine, tone: 'warn', title: w.flowChanged },
    removed: { icon: CircleMinus, tone: 'warn', title: w.flowRemoved },
  } as const;
  return (
    <ul aria-label={w.flows} className="bl-card bl-flows">
      {flows.map(({ name, status }) => (
        <li key={name}>
          <span className="bl-grow bl-one-line">{name.replace(/[-_]/g, ' ')}</span>
          <Badge {...badges[status]} />
        </li>
      ))}
    </ul>
  );
}

function Tried({ checks, routes, controls: { pressed, notPressed } }: Evidence): ReactNode {
  const w = useWords();
  const presses: Record<PressedControl['status'], [Tone, string]> = {
    responded: ['muted', w.pressResponded],
    at_rest: ['muted', w.pressAtRest],
    no_effect: ['warn', w.pressNoEffect],
    failed: ['bad', w.pressFailed],
    held: ['muted', w.pressHeld],
  };
  const pressList = pressed.length > 0 && (
    <ul>
      {pressed.map(({ path, label, status }, index) => (
        <li key={index}>
          {w.controlOnPage(label, path)} <span data-tone={presses[status][0]}>{presses[status][1]}</span>
        </li>
      ))}
    </ul>
  );
  const rows: [string, ReactNode][] = [
    [w.checks, checks.join(', ')],
    [w.routesOpened, routes.opened.join(', ')],
    [w.routesNotReached, routes.notReached.join(', ')],
    [w.controlsPressed, pressList],
    [w.controlsNotPressed, notPressed > 0 && notPressed],
  ];
  return (
    <details className="bl-card bl-tried">
      <summary>
        <ChevronRight className="bl-chevron" />
        {w.tried(checks.length, routes.opened.length, pressed.length)}
      </summary>
      <dl>
        {rows.map(
          ([term, value]) =>
            value && (
              <div key={term}>
                <dt data-tone="muted">{term}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </details>
  );
}
