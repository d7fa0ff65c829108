import type { ProjectSnapshot } from '@buildloop/core/client';
import type { ReactNode } from 'react';
import { useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { Spinner } from '../ui/EmptyState.js';
import type { Words } from '../words.js';

function statusOf({ run, activity, questions, plan, messages }: ProjectSnapshot, w: Words): string {
  if (!run) return '';
  if (run.status === 'waiting') return questions.length > 0 ? w.waitingForAnswer : w.waitingForApproval;
  if (run.status === 'running') {
    if (activity && activity.phase !== 'calling_model') return w.activity(activity.message, activity.phase);
    return run.mode === 'plan' ? w.planning : w.building;
  }
  if (plan) return w.planIsReady;
  if (run.status === 'completed') return w.done(messages.at(-1)?.text ?? '');
  return { aborted: w.stopped, failed: w.runFailed, blocked: w.runBlocked, max_turns: w.outOfTurns }[run.status];
}

/** What a screen reader reads in place of a status that counts seconds. */
function steadyStatusOf({ run, activity }: ProjectSnapshot, w: Words): string | undefined {
  const phase = run?.status === 'running' && activity?.phase;
  if (phase === 'retrying') return w.retrying;
  return phase === 'model_silent' ? w.stillWaiting : undefined;
}

/** What the engine is doing. A screen reader reads this, and is spared every delta of the stream. */
export function Activity(): ReactNode {
  const w = useWords();
  const status = useView((view) => statusOf(view, w));
  const steady = useView((view) => steadyStatusOf(view, w));
  const isRunning = useView(({ run }) => run?.status === 'running');
  return (
    <p role="status" className={isRunning ? 'bl-row bl-note' : 'bl-unseen'}>
      {isRunning && <Spinner />}
      <span aria-hidden={Boolean(steady)}>{status}</span>
      {steady && <span className="bl-unseen">{steady}</span>}
    </p>
  );
}
