import type { RunView } from '@buildloop/core/client';
import { Ban, CircleAlert, CircleStop, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useExplain } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Notice } from '../ui/Notice.js';

/** How a run ended, if it did not complete. */
export function RunEnding({ status, error }: Pick<RunView, 'status' | 'error'>): ReactNode {
  const w = useWords();
  const message = useExplain()(error ?? { message: '' });
  switch (status) {
    case 'failed': {
      const advice = w.runFailedAdvice(error?.code ?? '');
      return (
        <Notice icon={CircleAlert} tone="bad" title={w.runFailed}>
          <pre className="bl-printout">{message}</pre>
          {advice && <p className="bl-note">{advice}</p>}
        </Notice>
      );
    }
    case 'blocked':
      return (
        <Notice icon={Ban} tone="warn" title={w.runBlocked}>
          <p className="bl-note">{message}</p>
        </Notice>
      );
    case 'max_turns':
      return (
        <Notice icon={Hourglass} tone="warn" title={w.outOfTurns}>
          <p className="bl-note">{w.workIsSaved}</p>
        </Notice>
      );
    case 'aborted':
      return (
        <p className="bl-row bl-note">
          <CircleStop />
          {w.runStopped}
        </p>
      );
    default:
      return null;
  }
}
