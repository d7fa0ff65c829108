import type { Usage } from '@buildloop/core/client';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Label, Meter } from 'react-aria-components';
import { formatCount } from '../data/format.js';
import { useProject, useView } from '../project/project.js';

/** Past this the engine looks for a larger window, and at 90% it summarises the conversation. */
const FULL_PERCENT = 75;

function spent({ inputTokens, outputTokens, costUsd, estimated, unpriced }: Usage): string {
  if (costUsd === undefined) return `${estimated ? '~' : ''}${formatCount(inputTokens + outputTokens)} tokens`;
  return `${estimated || unpriced ? '~' : ''}$${costUsd.toFixed(costUsd < 0.1 ? 3 : 2)}`;
}

export function Meters(): ReactNode {
  const { setup } = useProject();
  const { tokens = 0, window = 0 } = useView((view) => view.context) ?? {};
  const { run, project } = useView((view) => view.spend);
  const filled = window > 0 ? `${formatCount(tokens)} of ${formatCount(window)}` : 'empty';
  return (
    <div className="flex h-7.5 items-end justify-between gap-3 px-1.5 pb-0.5 text-xs whitespace-nowrap text-muted tabular-nums">
      <Meter value={tokens} maxValue={window || 1} valueLabel={filled} className="flex items-center gap-1.5">
        {({ percentage }) => (
          <>
            <Label>Context</Label>
            <span className="h-1 w-10 overflow-hidden rounded-full bg-line">
              <span
                className={clsx('block h-full transition-[width]', percentage > FULL_PERCENT ? 'bg-warn' : 'bg-ink/60')}
                style={{ width: `${percentage}%` }}
              />
            </span>
            {filled}
          </>
        )}
      </Meter>
      <p title={`This run: ${spent(run)}. The whole project: ${spent(project)}.`} className="truncate">
        {setup.scripted ? `${spent(project)}, at no cost` : `Spent ${spent(project)}`}
      </p>
    </div>
  );
}
