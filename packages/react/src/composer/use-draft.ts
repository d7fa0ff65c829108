import type { Selection } from '@buildloop/core/client';
import { del, get, set } from 'idb-keyval';
import { useRead } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { type Update, useStorage, useStored } from '../state/stored.js';

export interface Outgoing {
  prompt: string;
  /** As `data:` URLs. */
  images: string[];
  selection?: Selection;
}

export interface Draft extends Outgoing {
  setPrompt: Update<string>;
  setImages: Update<string[]>;
  setSelection(selection: Selection | undefined): void;
  /** Puts a message that was not delivered ahead of what has been typed since. */
  putBack(message: Outgoing): void;
}

/** The message that is being written. It outlives a reload: its images in IndexedDB, being too large for localStorage. */
export function useDraft(owner: string): Draft {
  const {
    storagePrefix,
    shared: { queries },
  } = useSettings();
  const [prompt, setPrompt] = useStored(`prompt:${owner}`, '');
  const [selection, updateSelection] = useStored<Selection | undefined>(`selection:${owner}`, undefined);
  const key = `${storagePrefix}images:${owner}`;
  const { data: images = [] } = useRead({
    queryKey: [key],
    queryFn: async () => (await get<string[]>(key)) ?? [],
    staleTime: Number.POSITIVE_INFINITY,
  });

  const setImages: Draft['setImages'] = (change) => {
    const next = queries.setQueryData<string[]>([key], (now = []) => [...new Set(change(now))]);
    // With no storage they are still there until a reload.
    set(key, next).catch(() => {});
  };

  return {
    ...{ prompt, images, selection, setPrompt, setImages },
    setSelection: (next) => updateSelection(() => next),
    putBack(message) {
      setPrompt((typed) => [message.prompt, typed].filter(Boolean).join('\n\n'));
      setImages((attached) => [...message.images, ...attached]);
      updateSelection((picked) => picked ?? message.selection);
    },
  };
}

/** Removes what the browser keeps of a project. */
export function useForgetProject(): (projectId: string) => Promise<void> {
  const { storagePrefix } = useSettings();
  const storage = useStorage();
  return async (projectId) => {
    for (const part of ['prompt', 'selection', 'mode', 'edits', 'repository'])
      storage.write(`${part}:${projectId}`, undefined);
    await del(`${storagePrefix}images:${projectId}`).catch(() => {});
  };
}
