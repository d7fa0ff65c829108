import { useMutation } from '@tanstack/react-query';
import { ArrowUp, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useUpload } from '../code/use-upload.js';
import { Composer } from '../composer/Composer.js';
import { sourceOf } from '../composer/images.js';
import { useDraft } from '../composer/use-draft.js';
import { useSendDraft } from '../composer/use-send-draft.js';
import { client } from '../data/client.js';
import { isBusy, useProject, useView } from '../project/project.js';
import { Button, Hint, IconButton } from '../ui/Button.js';

export function ChatComposer({ onSend }: { onSend(): void }): ReactNode {
  const { projectId, store } = useProject();
  const busy = useView(isBusy);
  const draft = useDraft(projectId);
  const upload = useUpload();

  // With `queue`, a prompt starts a run if there is none and waits if there is, so a stale view does no harm.
  const { send, canSend } = useSendDraft(draft, ({ mode, ...message }, how: 'steer' | 'queue') => {
    onSend();
    return how === 'steer'
      ? client.steer({ projectId, ...message })
      : client.send({ projectId, ...message, mode, queue: true });
  });

  const stop = useMutation({
    async mutationFn() {
      // Aborting drops the waiting messages. Taking each back first tells which of them the model never got.
      for (const { messageId, prompt, mode, images = [] } of store.getSnapshot().queued.toReversed()) {
        if (!(await client.cancelMessage({ projectId, messageId }))) continue;
        draft.putBack([{ prompt, images: images.map(sourceOf) }]);
        // What asked for a plan must not come back as an order to build.
        if (mode === 'plan') draft.setMode(mode);
      }
      await client.abort(projectId);
    },
  });

  // Steering joins the run in the run's own mode, so a request for a plan must not steer a build.
  const canSteer = useView((view) => isBusy(view) && view.run?.mode === draft.mode);
  const idlePlaceholder = draft.mode === 'plan' ? 'Describe what to plan…' : 'Ask for a change…';

  return (
    <Composer
      draft={draft}
      placeholder={busy ? 'Steer this run, or queue the next…' : idlePlaceholder}
      onEnter={({ altKey }) => send(canSteer && !altKey ? 'steer' : 'queue')}
      onUpload={upload}
    >
      {busy && canSend && (
        <Hint text="Send it when this run has ended (Alt+Enter)">
          <Button look={canSteer ? 'outline' : 'primary'} className="@max-sm:px-2" onPress={() => send('queue')}>
            Queue
          </Button>
        </Hint>
      )}
      {canSteer && canSend && (
        <Hint text="Send it into this run, at its next step (Enter)">
          <Button look="primary" className="@max-sm:px-2" onPress={() => send('steer')}>
            Steer
          </Button>
        </Hint>
      )}
      {busy ? (
        <IconButton
          icon={Square}
          label="Stop"
          look="outline"
          className="*:size-3 *:fill-current"
          isPending={stop.isPending}
          onPress={() => stop.mutate()}
        />
      ) : (
        <IconButton icon={ArrowUp} label="Send" look="primary" isDisabled={!canSend} onPress={() => send('queue')} />
      )}
    </Composer>
  );
}
