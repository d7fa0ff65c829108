import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import type { Draft, Outgoing } from './use-draft.js';

interface Options<How> {
  deliver(message: Outgoing, how: How): Promise<unknown>;
  /** Whether the attachments stay in the draft. */
  isTextOnly?(how: How): boolean;
}

export interface Sender<How> {
  send(how: How): void;
  canSend: boolean;
  /** Why what is in the draft cannot be sent. */
  hindrance?: string;
}

/** Empties the draft as it is sent, so that the next can be typed, and puts it back if the server does not take it. */
export function useSendDraft<How = void>(draft: Draft, { deliver, isTextOnly }: Options<How>): Sender<How> {
  const w = useWords();
  const { mutate } = useCommand(({ message, how }: { message: Outgoing; how: How }) => deliver(message, how), {
    holdsOnlyCopy: true,
    onError: (_error, { message }) => draft.putBack(message),
    // One at a time, so that messages arrive in order.
    scope: { id: 'send' },
  });
  const { images, selection } = draft;
  const prompt = draft.prompt.trim();
  const canSend = prompt !== '';
  return {
    canSend,
    hindrance: !canSend && images.length > 0 ? w.imageNeedsWords : undefined,
    send(how) {
      if (!canSend) return;
      draft.setPrompt(() => '');
      if (isTextOnly?.(how)) return mutate({ message: { prompt, images: [] }, how });
      draft.setImages(() => []);
      draft.setSelection(undefined);
      mutate({ message: { prompt, images, selection }, how });
    },
  };
}
