import { ArrowUp, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useUpload } from '../files/use-upload.js';
import { isBusy, useOpenProject, useView } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { useStorage } from '../state/stored.js';
import { Button, Hint, IconButton } from '../ui/Button.js';
import { MessageBox } from './MessageBox.js';
import { Meters } from './Meters.js';
import { useDraft } from './use-draft.js';
import { useMode } from './use-mode.js';
import { useSendDraft } from './use-send-draft.js';
import { useGiveBack, WaitingMessages } from './WaitingMessages.js';

/** Where a message goes: into the run at its next step, after the run, or to the question that the run waits on. */
type Delivery = 'steer' | 'queue' | { questionId: string };

export function ComposerPane(): ReactNode {
  const w = useWords();
  const { client, projectId, events } = useOpenProject();
  const draft = useDraft(projectId);
  const { shown: mode, toSend, choose } = useMode();
  const busy = useView(isBusy);
  const question = useView(({ questions }) => questions[0]);
  // Steering joins the run in the run's own mode, so a request for a plan must not steer a build.
  const canSteer = useView((view) => isBusy(view) && view.run?.mode === mode);
  const hasPlan = useView(({ plan }) => plan !== undefined);
  const delivery: Delivery = question ?? (canSteer ? 'steer' : 'queue');
  const isAskingForKey = Boolean(question?.secret);
  const stop = useStop();

  const { send, canSend, hindrance } = useSendDraft(draft, {
    isTextOnly: (how: Delivery) => typeof how === 'object',
    deliver(message, how) {
      events.dispatchEvent(new Event('sent'));
      if (typeof how === 'object')
        return client.answer({ projectId, questionId: how.questionId, answer: message.prompt });
      if (how === 'steer') return client.steer({ projectId, ...message });
      // With `queue`, a prompt starts a run if there is none and waits if there is, so a stale view does no harm.
      return client.send({ projectId, ...message, mode: toSend, queue: true });
    },
  });

  function placeholder(): string {
    if (question) return question.secret ? w.secretGoesAbove : w.answerPlaceholder;
    if (busy) return w.busyPlaceholder;
    if (mode === 'build') return w.buildPlaceholder;
    return hasPlan ? w.revisePlaceholder : w.planPlaceholder;
  }

  return (
    <div className="bl-composer">
      <WaitingMessages />
      <MessageBox
        {...{ draft, mode, hindrance }}
        onModeChange={choose}
        placeholder={placeholder()}
        // What is typed here is kept in the browser and shown to the model, and a key must be neither.
        isDisabled={isAskingForKey}
        onEnter={({ altKey }) => send(altKey ? 'queue' : delivery)}
        onUpload={useUpload()}
      >
        {/* Each has a place of its own, counted from the right, so none comes to lie where another was. */}
        {busy && canSend && !isAskingForKey && (
          <Hint text={w.queueHint}>
            <Button onPress={() => send('queue')}>{w.queue}</Button>
          </Hint>
        )}
        {busy && (
          <IconButton
            icon={Square}
            label={w.stop}
            look="outline"
            className="bl-stop"
            isPending={stop.isPending}
            onPress={stop.run}
          />
        )}
        <IconButton
          icon={ArrowUp}
          label={w.send}
          hint={delivery === 'steer' ? w.steerHint : w.send}
          look="primary"
          isDisabled={!canSend || isAskingForKey}
          onPress={() => send(delivery)}
        />
      </MessageBox>
      <Meters />
    </div>
  );
}

/** Stops the run, and puts all that the user had typed for it back in the box. */
function useStop(): { run(): void; isPending: boolean } {
  const { client, projectId, store } = useOpenProject();
  const { putBack } = useDraft(projectId);
  const storage = useStorage();
  const giveBack = useGiveBack();
  const { mutate, isPending } = useCommand(async () => {
    const { queued, questions, approvals } = store.getSnapshot();
    // Aborting drops the waiting messages. Taking each back first tells which of them the model never got.
    for (const message of queued.toReversed()) {
      // A failure here must not keep the run going.
      if (await client.cancelMessage({ projectId, messageId: message.messageId }).catch(() => true)) giveBack(message);
    }
    await client.abort(projectId);
    const fields = [
      ...questions.map(({ questionId }) => `answer:${projectId}:${questionId}`),
      ...approvals.map(({ approvalId }) => `denial:${projectId}:${approvalId}`),
    ];
    for (const field of fields) {
      putBack({ prompt: storage.read(field) ?? '', images: [] });
      storage.write(field, undefined);
    }
  });
  return { run: () => mutate(), isPending };
}
