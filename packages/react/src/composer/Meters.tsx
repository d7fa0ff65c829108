import type { Usage } from '@buildloop/core/client';
import type { ReactNode } from 'react';
import { Label, Meter } from 'react-aria-components';
import { useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { formatCount } from '../ui/format.js';
import type { Words } from '../words.js';

/** Past this the engine looks for a larger window, and at 90% it summarises the conversation. */
const FULL_PERCENT = 75;

function amountOf({ inputTokens, outputTokens, costUsd, estimated, unpriced }: Usage, w: Words): string {
  if (costUsd === undefined) return (estimated ? '~' : '') + w.tokens(formatCount(inputTokens + outputTokens));
  return `${estimated || unpriced ? '~' : ''}$${costUsd.toFixed(costUsd < 0.1 ? 3 : 2)}`;
}

export function Meters(): ReactNode {
  const w = useWords();
  const { tokens = 0, window = 0 } = useView((view) => view.context) ?? {};
  const { run, project } = useView((view) => view.spend);
  const filled = window > 0 ? w.contextUsed(formatCount(tokens), formatCount(window)) : w.contextEmpty;
  const detail = w.spentInDetail(amountOf(run, w), amountOf(project, w));
  return (
    <div className="bl-meters">
      <Meter value={tokens} maxValue={window || 1} valueLabel={filled} className="bl-meter">
        {({ percentage }) => (
          <>
            <Label>{w.context}</Label>
            <span className="bl-meter-track">
              <span data-tone={percentage > FULL_PERCENT ? 'warn' : 'muted'} style={{ width: `${percentage}%` }} />
            </span>
            {filled}
          </>
        )}
      </Meter>
      <p title={detail} className="bl-one-line">
        {w.spent(amountOf(project, w))}
      </p>
    </div>
  );
}
