// A draft's images are too large for localStorage. They are kept in IndexedDB, and in memory for all components to share.
import { del, get, set } from 'idb-keyval';
import { useEffect, useSyncExternalStore } from 'react';
import type { Update } from '../state/stored.js';

const NONE: string[] = [];
const held = new Map<string, string[]>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function changeImages(key: string, change: (images: string[]) => string[]): void {
  const images = [...new Set(change(held.get(key) ?? NONE))];
  held.set(key, images);
  for (const listener of listeners) listener();
  // With no storage they are still there until a reload.
  (images.length > 0 ? set(key, images) : del(key)).catch(() => {});
}

export function useDraftImages(key: string): [string[], Update<string[]>] {
  useEffect(() => {
    if (held.has(key)) return;
    held.set(key, NONE);
    get<string[]>(key).then(
      (kept) => kept && changeImages(key, (added) => [...kept, ...added]),
      () => {},
    );
  }, [key]);
  return [useSyncExternalStore(subscribe, () => held.get(key) ?? NONE), (change) => changeImages(key, change)];
}
