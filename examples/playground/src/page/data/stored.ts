import { useCallback, useSyncExternalStore } from 'react';

const values = new Map<string, unknown>();
const unwritten = new Set<string>();
const listeners = new Set<() => void>();

function notify(): void {
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// Another tab has changed it.
addEventListener('storage', ({ key }) => {
  if (key && values.delete(key)) notify();
});
// What did not fit in storage would be lost.
addEventListener('beforeunload', (event) => unwritten.size > 0 && event.preventDefault());

export function readStored<Value>(key: string): Value | undefined {
  if (!values.has(key)) {
    try {
      values.set(key, JSON.parse(localStorage.getItem(key) ?? ''));
    } catch {
      values.set(key, undefined);
    }
  }
  return values.get(key) as Value | undefined;
}

export function writeStored(key: string, value: unknown): void {
  values.set(key, value);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unwritten.delete(key);
  } catch {
    unwritten.add(key);
  }
  notify();
}

export type Update<Value> = (change: (value: Value) => Value) => void;

/** State that outlives a reload, and is shared by all who use its key. `initial` must keep its identity. */
export function useStored<Value>(key: string, initial: Value): [Value, Update<Value>] {
  const value = useSyncExternalStore(subscribe, () => readStored<Value>(key) ?? initial);
  const update: Update<Value> = useCallback(
    (change) => writeStored(key, change(readStored(key) ?? initial)),
    [key, initial],
  );
  return [value, update];
}

/** The text of a field, which takes no room in storage while it is empty. */
export function useStoredText(key: string): [string, (text: string) => void] {
  const [text] = useStored(key, '');
  return [text, (next) => writeStored(key, next || undefined)];
}
