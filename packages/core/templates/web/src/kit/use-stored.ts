import { type Dispatch, type SetStateAction, useSyncExternalStore } from 'react';
import './use-stored.css';

const UNREADABLE = 'Some saved data could not be read. A copy of it is kept in this browser.';
const UNSAVED = 'Your changes are not being saved, since this browser’s storage is full or blocked.';

const stores = new Map<string, unknown>();

/** Like useState, but saved as JSON in localStorage, and shared by components and tabs. It tells the user if it cannot save. Users' saved values outlive your edits, so keep their shape and default a new field where you read it. */
export function useStored<T>(key: string, initial: T | (() => T)): [T, Dispatch<SetStateAction<T>>] {
  if (!stores.has(key)) stores.set(key, createStore(key, initial));
  const store = stores.get(key) as ReturnType<typeof createStore<T>>;
  return [useSyncExternalStore(store.subscribe, store.get), store.set];
}

function createStore<T>(key: string, given: T | (() => T)) {
  const initial = given instanceof Function ? given() : given;
  const listeners = new Set<() => void>();
  let value = initial;
  /** What the storage held when it was last read or written. */
  let seen: string | null = null;
  /** Text that must be copied before it is written over. */
  let unreadable: string | undefined;

  function publish(next: T) {
    value = next;
    for (const listener of listeners) listener();
  }

  /** Takes up what another tab has written. False if the storage is blocked. */
  function read(): boolean {
    let text: string | null;
    try {
      text = localStorage.getItem(key);
    } catch {
      return false;
    }
    if (text === seen) return true;
    seen = text;
    unreadable = undefined;
    const found = text === null ? initial : parse(text, initial);
    if (text !== null && found === undefined) {
      unreadable = text;
      warn(UNREADABLE);
    } else publish(found as T);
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

  // A function may give something else next time, such as a new id. A plain value stays the code's to change.
  if (read() && seen === null && given instanceof Function) write(stringify(initial));
  addEventListener('storage', (event) => (event.key === key || event.key === null) && read());
  return {
    get: () => value,
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    set(action: SetStateAction<T>) {
      const canRead = read();
      const next = action instanceof Function ? action(value) : action;
      const text = stringify(next);
      if (!canRead || !write(text)) warn(UNSAVED);
      publish(next);
    },
  };
}

function stringify(value: unknown): string | undefined {
  return JSON.stringify(value, function (this: Record<string, unknown>, name, part) {
    if (this[name] instanceof Date)
      throw new TypeError('useStored cannot save a Date, which would come back as text. Use a string or a number.');
    if (part instanceof Map || part instanceof Set)
      throw new TypeError('useStored cannot save a Map or a Set, which JSON leaves empty. Use an object or an array.');
    return part;
  });
}

/** Nothing, if the text is not JSON, or is not the list, object or plain value that the app starts with. */
function parse<T>(text: string, initial: T): T | undefined {
  const kindOf = (value: unknown) => (Array.isArray(value) ? 'list' : typeof value === 'object' ? 'object' : 'plain');
  try {
    const value = JSON.parse(text);
    if (initial === null || initial === undefined) return value;
    return (value === null ? !Array.isArray(initial) : kindOf(value) === kindOf(initial)) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** It is outside React's tree, so that no app has to make room for it. */
function warn(text: string) {
  const shown = document.querySelector('.kit-warning');
  if (shown?.firstChild?.textContent === text) return;
  shown?.remove();
  const warning = Object.assign(document.createElement('div'), { className: 'kit-warning', role: 'alert' });
  const dismiss = Object.assign(document.createElement('button'), { textContent: 'Dismiss' });
  dismiss.addEventListener('click', () => warning.remove());
  warning.append(text, dismiss);
  document.body.prepend(warning);
}
