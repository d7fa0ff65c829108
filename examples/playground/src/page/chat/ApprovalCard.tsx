import type { ApprovalView } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import { ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { client } from '../data/client.js';
import { useStoredText } from '../data/stored.js';
import { useProject } from '../project/project.js';
import { Button } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';
import { describeCall } from './describe-call.js';

export function ApprovalCard({ approvalId, name, input, reason }: ApprovalView): ReactNode {
  const { projectId } = useProject();
  const [why, setWhy] = useStoredText(`denial:${projectId}:${approvalId}`);
  const { mutate: decide, isPending } = useMutation({
    mutationFn: (decision: 'allow' | 'deny') =>
      client.decide({ projectId, approvalId, decision, reason: (decision === 'deny' && why.trim()) || undefined }),
    onSuccess: () => setWhy(''),
  });
  const { order, subject } = describeCall({ name, input });

  return (
    <Notice icon={ShieldQuestion} tone="warn" title={`${order}: do you allow it?`}>
      {reason && <p className="text-[13px]/5 text-muted">{reason}</p>}
      {/* Never cut short: the end of a command matters as much as its start. */}
      <pre className="printout max-h-none">{subject ?? JSON.stringify(input, null, 2)}</pre>
      <div className="flex gap-2">
        <input
          aria-label="Reason for denying"
          placeholder="If not, why?"
          value={why}
          onChange={(event) => setWhy(event.target.value)}
          className="field h-8 flex-1 text-[13px]"
        />
        <Button isPending={isPending} onPress={() => decide('deny')}>
          Deny
        </Button>
        <Button look="primary" isPending={isPending} onPress={() => decide('allow')}>
          Allow
        </Button>
      </div>
    </Notice>
  );
}
