// State that outlives a reload, and is shared by all components and tabs that use its key.
import { useMemo, useSyncExternalStore } from 'react';
import { useSettings } from './settings.js';

const values = new Map<string, unknown>();
const unwritten = new Set<string>();
const listeners = new Set<() => void>();

function notify(): void {
  for (const listener of listeners) listener();
}

function onOtherTab({ key }: StorageEvent): void {
  if (key && values.delete(key)) notify();
}

/** What did not fit in storage would be lost. */
function onLeaving(event: Event): void {
  if (unwritten.size > 0) event.preventDefault();
}

function subscribe(listener: () => void): () => void {
  addEventListener('storage', onOtherTab);
  addEventListener('beforeunload', onLeaving);
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function read(key: string): unknown {
  if (!values.has(key)) {
    try {
      values.set(key, JSON.parse(localStorage.getItem(key) ?? ''));
    } catch {
      values.set(key, undefined);
    }
  }
  return values.get(key);
}

function write(key: string, value: unknown): void {
  values.set(key, value);
  try {
    if (value === undefined || value === '') localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unwritten.delete(key);
  } catch {
    unwritten.add(key);
  }
  notify();
}

export interface Storage {
  read<Value>(name: string): Value | undefined;
  write(name: string, value: unknown): void;
}

export function useStorage(): Storage {
  const { storagePrefix: prefix } = useSettings();
  return useMemo(
    () => ({
      read: <Value>(name: string) => read(prefix + name) as Value | undefined,
      write: (name, value) => write(prefix + name, value),
    }),
    [prefix],
  );
}

export type Update<Value> = (change: (value: Value) => Value) => void;

/** `initial` must keep its identity. */
export function useStored<Value>(name: string, initial: Value): [Value, Update<Value>] {
  const storage = useStorage();
  const current = (): Value => storage.read<Value>(name) ?? initial;
  return [useSyncExternalStore(subscribe, current), (change) => storage.write(name, change(current()))];
}

export function useStoredText(name: string): [string, (text: string) => void] {
  const [text, update] = useStored(name, '');
  return [text, (next) => update(() => next)];
}
