import { useMutation } from '@tanstack/react-query';
import { IN_TRANSIT } from '../data/queries.js';
import type { Draft, Outgoing } from './use-draft.js';

export interface Sender<How> {
  send(how: How): void;
  canSend: boolean;
}

/** Empties the draft as it is sent, so that the next can be typed, and puts it back if the server does not take it. */
export function useSendDraft<How = void>(
  draft: Draft,
  deliver: (message: Outgoing, how: How) => Promise<unknown>,
): Sender<How> {
  const { mutate } = useMutation({
    mutationKey: IN_TRANSIT,
    mutationFn: ({ message, how }: { message: Outgoing; how: How }) => deliver(message, how),
    onError: (_error, { message }) => draft.putBack([message]),
    // One at a time, so that messages arrive in order.
    scope: { id: 'send' },
  });
  const prompt = draft.prompt.trim();
  return {
    canSend: prompt !== '',
    send(how) {
      if (prompt === '') return;
      draft.setPrompt(() => '');
      draft.setImages(() => []);
      mutate({ message: { prompt, images: draft.images, mode: draft.mode }, how });
    },
  };
}
