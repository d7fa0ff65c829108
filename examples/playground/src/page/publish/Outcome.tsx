import type { Published } from '@buildloop/core/client';
import { CircleAlert, DatabaseZap, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasCode, messageOf } from '../data/client.js';
import { usePrompt } from '../project/use-prompt.js';
import { Button } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';

/** The engine gives the model the reason itself, quoted as untrusted text, so the prompt must not repeat it. */
const FIX_PROMPT = 'The app could not be published. Find the cause and fix it.';

interface Props {
  outcome: Published | Error;
  onFix(): void;
  onAllowLoss(): void;
}

/** What a publish or a rollback has to say, if anything. */
export function Outcome({ outcome, onFix, onAllowLoss }: Props): ReactNode {
  const prompt = usePrompt();
  if (!(outcome instanceof Error)) {
    const { schemaAhead, warnings } = outcome;
    const ahead = `The live database is ahead of this release: it has also had ${schemaAhead.join(', ')}. Its data is as it was.`;
    const lines = schemaAhead.length > 0 ? [ahead, ...warnings] : warnings;
    return (
      lines.length > 0 && (
        <Notice icon={TriangleAlert} tone="warn" title="Worth knowing">
          <p className="text-[13px] whitespace-pre-wrap text-muted wrap-anywhere">{lines.join('\n')}</p>
        </Notice>
      )
    );
  }

  const isLoss = hasCode(outcome, 'data_loss');
  const canFix = isLoss || (hasCode(outcome, 'publish_failed') && !('retryable' in outcome && outcome.retryable));
  function fix(): void {
    prompt.send(FIX_PROMPT);
    onFix();
  }
  return (
    <div role="alert">
      <Notice
        icon={isLoss ? DatabaseZap : CircleAlert}
        tone="bad"
        title={isLoss ? 'This would delete data' : 'That did not work'}
      >
        <pre className="printout">{messageOf(outcome)}</pre>
        <div className="flex flex-wrap justify-end gap-2 empty:hidden">
          {isLoss && (
            <Button look="danger" onPress={onAllowLoss}>
              Delete it and publish
            </Button>
          )}
          {canFix && (
            <Button look="primary" onPress={fix}>
              <Wrench />
              Fix this
            </Button>
          )}
        </div>
      </Notice>
    </div>
  );
}
