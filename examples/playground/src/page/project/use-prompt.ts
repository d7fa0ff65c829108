import { useMutation } from '@tanstack/react-query';
import type { Outgoing } from '../composer/use-draft.js';
import { client } from '../data/client.js';
import { useProject } from './project.js';

type Extras = Partial<Omit<Outgoing, 'prompt'>>;

/** For buttons that send a ready-made prompt. If a run is going, it waits its turn. */
export function usePrompt(): { send(prompt: string, extras?: Extras): void; isPending: boolean } {
  const { projectId } = useProject();
  const { mutate, isPending } = useMutation({
    mutationFn: (message: { prompt: string } & Extras) => client.send({ projectId, ...message, queue: true }),
  });
  return { send: (prompt, extras) => mutate({ prompt, ...extras }), isPending };
}
