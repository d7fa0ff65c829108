import { useMutation } from '@tanstack/react-query';
import { client } from '../data/client.js';
import { useProject } from './project.js';

/** For buttons that send a ready-made prompt. If a run is going, it waits its turn. */
export function usePrompt(): { send(prompt: string, mode?: 'build' | 'plan'): void; isPending: boolean } {
  const { projectId } = useProject();
  const { mutate, isPending } = useMutation({
    mutationFn: (message: { prompt: string; mode?: 'build' | 'plan' }) =>
      client.send({ projectId, ...message, queue: true }),
  });
  return { send: (prompt, mode) => mutate({ prompt, mode }), isPending };
}
