import { type Dispatch, type SetStateAction, useSyncExternalStore } from 'react';

const UNREADABLE = 'Your saved data could not be read. A copy of it will be kept in this browser.';
const UNSAVED = 'Changes cannot be saved, since this browser’s storage is full or blocked.';

const stores = new Map<string, unknown>();

/** Like useState, but saved as JSON in localStorage, and shared by components and tabs. Show `problem` when it is set. */
export function useStored<T>(
  key: string,
  initial: T | (() => T),
): [value: T, set: Dispatch<SetStateAction<T>>, problem?: string] {
  if (!stores.has(key)) stores.set(key, createStore(key, initial instanceof Function ? initial() : initial));
  const store = stores.get(key) as ReturnType<typeof createStore<T>>;
  const { value, problem } = useSyncExternalStore(store.subscribe, store.get);
  return [value, store.set, problem];
}

function createStore<T>(key: string, initial: T) {
  const listeners = new Set<() => void>();
  let state: { value: T; problem?: string } = { value: initial };
  /** What the storage held when it was last read or written. */
  let seen: string | null = null;
  /** Text that must be copied before it is written over. */
  let unreadable: string | undefined;

  function publish(value: T, problem?: string) {
    state = { value, problem };
    for (const listener of listeners) listener();
  }

  /** Takes up what another tab has written. False if the storage is blocked. */
  function read(): boolean {
    let text: string | null;
    try {
      text = localStorage.getItem(key);
    } catch {
      publish(state.value, UNSAVED);
      return false;
    }
    if (text === seen) return true;
    seen = text;
    const value = text === null ? initial : parse(text, initial);
    unreadable = text !== null && value === undefined ? text : undefined;
    if (unreadable === undefined) publish(value as T);
    else publish(state.value, UNREADABLE);
    return true;
  }

  function write(text: string | undefined): boolean {
    try {
      if (unreadable !== undefined) localStorage.setItem(`${key}.unreadable.${Date.now()}`, unreadable);
      unreadable = undefined;
      if (text === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      seen = text ?? null;
      return true;
    } catch {
      return false;
    }
  }

  read();
  addEventListener('storage', (event) => (event.key === key || event.key === null) && read());
  return {
    get: () => state,
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    set(next: SetStateAction<T>) {
      const canRead = read();
      const value = next instanceof Function ? next(state.value) : next;
      if (canRead && Object.is(value, state.value)) return;
      publish(value, canRead && write(JSON.stringify(value)) ? undefined : UNSAVED);
    },
  };
}

/** Nothing, if the text is not JSON, or is not the array or object that the app expects. */
function parse<T>(text: string, initial: T): T | undefined {
  try {
    const value = JSON.parse(text);
    if (value === null || initial === null || typeof initial !== 'object') return value;
    return typeof value === 'object' && Array.isArray(value) === Array.isArray(initial) ? value : undefined;
  } catch {
    return undefined;
  }
}
