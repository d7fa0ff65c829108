import type { ProjectSnapshot } from '@buildloop/core/client';
import type { ReactNode } from 'react';
import { useView } from '../project/project.js';
import { Spinner } from '../ui/EmptyState.js';

const ENDINGS = {
  aborted: 'Stopped.',
  failed: 'The run failed.',
  blocked: 'The run was not allowed to go on.',
  max_turns: 'The run used all of its turns.',
};

/** What a screen reader reads in place of a status that counts seconds. */
const STEADY_WORDS: Record<string, string> = {
  retrying: 'The model failed, and will be tried again.',
  model_silent: 'Still waiting for the model.',
};

function statusOf({ run, activity, questions, plan, messages }: ProjectSnapshot): string {
  if (!run) return '';
  if (run.status === 'waiting') return questions[0]?.question ?? 'Waiting for your approval.';
  if (run.status === 'running') {
    if (activity && activity.phase !== 'calling_model') return activity.message;
    return run.mode === 'plan' ? 'Planning' : 'Building';
  }
  if (plan) return 'The plan is ready for your approval.';
  return run.status === 'completed' ? `Done. ${messages.at(-1)?.text}` : ENDINGS[run.status];
}

/** What the engine is doing. A screen reader reads this, and is spared every delta of the stream. */
export function Activity(): ReactNode {
  const status = useView(statusOf);
  const isRunning = useView(({ run }) => run?.status === 'running');
  const steady = useView(({ run, activity }) =>
    run?.status === 'running' ? STEADY_WORDS[activity?.phase ?? ''] : undefined,
  );
  return (
    <p role="status" className={isRunning ? 'flex items-center gap-2 text-[13px] text-muted' : 'sr-only'}>
      {isRunning && <Spinner className="size-3.5 text-accent" />}
      <span aria-hidden={Boolean(steady)}>{status}</span>
      {steady && <span className="sr-only">{steady}</span>}
    </p>
  );
}
