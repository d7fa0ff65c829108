import type { CallView } from '@buildloop/core/client';
import { Ban, Check, ShieldQuestion } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useOpenProject } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { useStoredText } from '../state/stored.js';
import { Button } from '../ui/Button.js';
import { Badge, Notice } from '../ui/Notice.js';
import { describeCall } from './describe-call.js';

/** A tap that comes sooner than this was aimed at whatever was there before. */
const UNARMED_MS = 500;

export function ApprovalCard({
  approvalId,
  name,
  input,
  reason,
  decision,
}: NonNullable<CallView['approval']>): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const [why, setWhy] = useStoredText(`denial:${projectId}:${approvalId}`);
  const {
    mutate: decide,
    isPending,
    isSuccess,
  } = useCommand(
    (choice: 'allow' | 'deny') =>
      client.decide({
        projectId,
        approvalId,
        decision: choice,
        reason: (choice === 'deny' && why.trim()) || undefined,
      }),
    { onSuccess: () => setWhy('') },
  );
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), UNARMED_MS);
    return () => clearTimeout(timer);
  }, []);
  const { order, subject } = describeCall({ name, input }, w);
  const isSent = isPending || isSuccess;

  return (
    <Notice icon={ShieldQuestion} tone={decision ? 'muted' : 'warn'} title={w.askApproval(order)}>
      {reason && <p className="bl-note">{reason}</p>}
      {/* Never cut short: the end of a command matters as much as its start. */}
      <pre className="bl-printout" data-whole>
        {subject ?? JSON.stringify(input, null, 2)}
      </pre>
      <form
        className="bl-decision"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isSent) decide('deny');
        }}
      >
        {decision === 'allow' && <Badge icon={Check} tone="good" title={w.allowed} />}
        {decision === 'deny' && <Badge icon={Ban} tone="muted" title={w.denied} />}
        {!decision && (
          <>
            <input
              aria-label={w.denialReason}
              placeholder={w.denialReasonHint}
              maxLength={2_000}
              value={why}
              onChange={(event) => setWhy(event.target.value)}
              className="bl-input"
            />
            <Button type="submit" isPending={isSent}>
              {w.deny}
            </Button>
            <Button look="primary" isPending={isSent || !isArmed} onPress={() => decide('allow')}>
              {w.allow}
            </Button>
          </>
        )}
      </form>
    </Notice>
  );
}
