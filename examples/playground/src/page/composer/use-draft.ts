import { useQuery } from '@tanstack/react-query';
import { del, get, set } from 'idb-keyval';
import { queryClient } from '../data/queries.js';
import { useStored, writeStored } from '../data/stored.js';

export type Mode = 'build' | 'plan';

export interface Outgoing {
  prompt: string;
  /** As `data:` URLs. */
  images: string[];
  mode: Mode;
}

export interface Draft extends Outgoing {
  setPrompt(change: (prompt: string) => string): void;
  setImages(change: (images: string[]) => string[]): void;
  setMode(mode: Mode): void;
  /** Puts messages that were not delivered ahead of what has been typed since. */
  putBack(messages: Omit<Outgoing, 'mode'>[]): void;
}

/** The message that is being written. It outlives a reload: its images in IndexedDB, being too large for localStorage. */
export function useDraft(owner: string): Draft {
  const [prompt, setPrompt] = useStored(`prompt:${owner}`, '');
  const [mode] = useStored<Mode>(`mode:${owner}`, 'build');
  const queryKey = ['images', owner];
  const { data: images = [] } = useQuery({
    queryKey,
    queryFn: async () => (await get<string[]>(`images:${owner}`)) ?? [],
    staleTime: Number.POSITIVE_INFINITY,
  });

  function setImages(change: (images: string[]) => string[]): void {
    const next = queryClient.setQueryData<string[]>(queryKey, (now = []) => change(now));
    // With no storage they are still there until a reload.
    set(`images:${owner}`, next).catch(() => {});
  }

  return {
    prompt,
    images,
    mode,
    setPrompt,
    setImages,
    setMode: (mode) => setDraftMode(owner, mode),
    putBack(messages) {
      setPrompt((typed) => [...messages.map(({ prompt }) => prompt), typed].filter(Boolean).join('\n\n'));
      setImages((attached) => [...messages.flatMap(({ images }) => images), ...attached]);
    },
  };
}

export function setDraftMode(owner: string, mode: Mode): void {
  writeStored(`mode:${owner}`, mode);
}

export async function forgetDraft(owner: string): Promise<void> {
  for (const part of ['prompt', 'mode']) writeStored(`${part}:${owner}`, undefined);
  await del(`images:${owner}`).catch(() => {});
}
