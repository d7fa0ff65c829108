import type { Selection } from '@buildloop/core/client';
import { useSettings } from '../state/settings.js';
import { type Update, useStorage, useStored } from '../state/stored.js';
import { changeImages, useDraftImages } from './use-draft-images.js';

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

/** The message that is being written. It outlives a reload. */
export function useDraft(owner: string): Draft {
  const { storagePrefix } = useSettings();
  const [prompt, setPrompt] = useStored(`prompt:${owner}`, '');
  const [selection, updateSelection] = useStored<Selection | undefined>(`selection:${owner}`, undefined);
  const [images, setImages] = useDraftImages(`${storagePrefix}images:${owner}`);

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
export function useForgetProject(): (projectId: string) => void {
  const { storagePrefix } = useSettings();
  const storage = useStorage();
  return (projectId) => {
    for (const part of ['prompt', 'selection', 'mode', 'edits', 'repository'])
      storage.write(`${part}:${projectId}`, undefined);
    changeImages(`${storagePrefix}images:${projectId}`, () => []);
  };
}
