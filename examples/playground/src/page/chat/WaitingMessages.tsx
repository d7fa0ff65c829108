import { useMutation } from '@tanstack/react-query';
import { Clock, CornerDownRight, ListChecks, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { client } from '../data/client.js';
import { plural } from '../data/format.js';
import { isBusy, useProject, useView } from '../project/project.js';
import { Button, IconButton } from '../ui/Button.js';
import { Badge } from '../ui/Notice.js';

/** The messages that the model has not been given yet. */
export function WaitingMessages(): ReactNode {
  const { projectId } = useProject();
  const queued = useView((view) => view.queued);
  const { mutate: cancel } = useMutation({
    mutationFn: (messageId: string) => client.cancelMessage({ projectId, messageId }),
    onSuccess: (wasWaiting) => wasWaiting || toast('That message had already been delivered.'),
  });
  const isPaused = !useView(isBusy);
  const resume = useMutation({ mutationFn: () => client.resumeQueue(projectId) });
  if (queued.length === 0) return null;

  return (
    <ul
      aria-label="Waiting messages"
      className="mx-2.5 max-h-36 overflow-y-auto rounded-t-xl border border-b-0 bg-surface/60 py-0.5"
    >
      {isPaused && (
        <li className="flex items-center gap-2 py-0.5 pr-1 pl-2 text-[13px] text-muted">
          <span className="flex-1">These wait for your go-ahead.</span>
          <Button isPending={resume.isPending} onPress={() => resume.mutate()}>
            Send them
          </Button>
        </li>
      )}
      {queued.map(({ messageId, prompt, delivery, mode, images = [] }) => (
        <li key={messageId} className="flex items-center gap-2 pr-0.5 pl-2 text-[13px]">
          {delivery === 'next_step' ? (
            <Badge icon={CornerDownRight} tone="accent" title="Next step" />
          ) : (
            <Badge icon={Clock} tone="muted" title="Next run" />
          )}
          <span className="flex-1 truncate">{prompt}</span>
          {mode === 'plan' && <Badge icon={ListChecks} tone="plan" title="Plan" />}
          {images.length > 0 && <span className="shrink-0 text-xs text-muted">{plural(images.length, 'image')}</span>}
          <IconButton icon={X} label="Cancel this message" onPress={() => cancel(messageId)} />
        </li>
      ))}
    </ul>
  );
}
