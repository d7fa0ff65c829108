import type { ErrorCode, RunView } from '@buildloop/core/client';
import { Ban, CircleAlert, CircleStop, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../ui/Notice.js';

/** The handler passes on the messages of these failures. Of the others, only the server has the cause. */
const TOLD_IN_FULL: ErrorCode[] = ['retry_limit', 'request_too_large', 'empty_response', 'worker_crashed'];

/** How a run ended, if it did not complete. */
export function RunEnding({ status, error }: Pick<RunView, 'status' | 'error'>): ReactNode {
  switch (status) {
    case 'failed':
      return (
        <Notice icon={CircleAlert} tone="bad" title="The run failed">
          <pre className="printout">{error?.message}</pre>
          {error && !TOLD_IN_FULL.includes(error.code) && (
            <p className="text-[13px]/5 text-muted">The terminal that runs the playground has the details.</p>
          )}
        </Notice>
      );
    case 'blocked':
      return (
        <Notice icon={Ban} tone="warn" title="The run was not allowed to go on">
          <p className="text-[13px]/5 text-muted wrap-anywhere">{error?.message}</p>
        </Notice>
      );
    case 'max_turns':
      return (
        <Notice icon={Hourglass} tone="warn" title="The run used all of its turns">
          <p className="text-[13px]/5 text-muted">Its work so far is saved.</p>
        </Notice>
      );
    case 'aborted':
      return (
        <p className="flex items-center gap-2 text-[13px] text-muted">
          <CircleStop className="size-3.5" />
          Stopped. The steps that had finished are saved.
        </p>
      );
    default:
      return null;
  }
}
