import type { Published } from '@buildloop/core/client';
import { CircleAlert, DatabaseZap, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePrompt } from '../state/project.js';
import { hasCode, useExplain } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button, FixButton } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';

/** What a publish or a rollback has to say, if anything. */
export function Remarks({ schemaAhead, warnings }: Published): ReactNode {
  const w = useWords();
  const ahead = w.liveSchemaAhead(schemaAhead.join(', '));
  const lines = schemaAhead.length > 0 ? [ahead, ...warnings] : warnings;
  if (lines.length === 0) return null;
  return (
    <Notice icon={TriangleAlert} tone="warn" title={w.worthKnowing}>
      <p className="bl-note">{lines.join('\n')}</p>
    </Notice>
  );
}

export function Failure({
  error,
  onFix,
  onAllowLoss,
}: {
  error: Error;
  onFix(): void;
  onAllowLoss(): void;
}): ReactNode {
  const w = useWords();
  const prompt = usePrompt();
  const message = useExplain()(error);
  const canFix = hasCode(error, 'data_loss', 'publish_failed') && !error.retryable;
  const isLoss = hasCode(error, 'data_loss');
  function fix(): void {
    // The engine gives the model the reason itself, quoted as untrusted text, so the prompt must not repeat it.
    prompt.send(w.fixPublishPrompt);
    onFix();
  }
  return (
    <div role="alert">
      <Notice icon={isLoss ? DatabaseZap : CircleAlert} tone="bad" title={isLoss ? w.wouldLoseData : w.publishFailed}>
        <pre className="bl-printout">{message}</pre>
        <div className="bl-actions">
          {isLoss && (
            <Button look="danger" onPress={onAllowLoss}>
              {w.publishAnyway}
            </Button>
          )}
          {canFix && <FixButton look="primary" onPress={fix} />}
        </div>
      </Notice>
    </div>
  );
}
