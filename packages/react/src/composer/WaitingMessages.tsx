import type { QueuedView } from '@buildloop/core/client';
import { Clock, CornerDownRight, ListChecks, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBusy, useOpenProject, useView } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { Badge } from '../ui/Notice.js';
import { sourceOf } from './images.js';
import { useDraft } from './use-draft.js';
import { useMode } from './use-mode.js';

/** Returns a message to the box. */
export function useGiveBack(): (message: QueuedView) => void {
  const { putBack } = useDraft(useOpenProject().projectId);
  const { choose } = useMode();
  return ({ prompt, mode, selection, images = [] }) => {
    putBack({ prompt, selection, images: images.map(sourceOf) });
    // What asked for a plan must not come back as an order to build.
    if (mode === 'plan') choose(mode);
  };
}

/** The messages that the model has not been given yet. */
export function WaitingMessages(): ReactNode {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const { client, projectId } = useOpenProject();
  const queued = useView((view) => view.queued);
  const isPaused = !useView(isBusy);
  const giveBack = useGiveBack();
  const cancel = useCommand(async (message: QueuedView) => {
    if (await client.cancelMessage({ projectId, messageId: message.messageId })) giveBack(message);
    else toaster.show({ text: w.alreadyDelivered });
  });
  const resume = useCommand(() => client.resumeQueue(projectId));
  if (queued.length === 0) return null;

  return (
    <ul aria-label={w.waitingMessages} className="bl-waiting">
      {isPaused && (
        <li>
          <span className="bl-note bl-grow">{w.queueIsPaused}</span>
          <Button isPending={resume.isPending} onPress={() => resume.mutate()}>
            {w.resumeQueue}
          </Button>
        </li>
      )}
      {queued.map((message) => (
        <li key={message.messageId}>
          {message.delivery === 'next_step' ? (
            <Badge icon={CornerDownRight} tone="accent" title={w.nextStep} />
          ) : (
            <Badge icon={Clock} tone="muted" title={w.nextRun} />
          )}
          <span className="bl-grow bl-one-line">{message.prompt}</span>
          {message.mode === 'plan' && <Badge icon={ListChecks} tone="plan" title={w.plan} />}
          {message.images && <span className="bl-details">{w.imageCount(message.images.length)}</span>}
          <IconButton
            icon={X}
            label={w.cancelMessage}
            isPending={cancel.isPending}
            onPress={() => cancel.mutate(message)}
          />
        </li>
      ))}
    </ul>
  );
}
