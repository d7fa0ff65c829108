import AsyncStorage from '@react-native-async-storage/async-storage';
import { useEffect, useSyncExternalStore } from 'react';

const values = new Map<string, unknown>();
const requested = new Set<string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function publish(key: string, value: unknown) {
  values.set(key, value);
  for (const listener of listeners) listener();
}

async function load(key: string, initial: unknown) {
  requested.add(key);
  const value = await AsyncStorage.getItem(key)
    .then((saved) => (saved === null ? initial : JSON.parse(saved)))
    .catch(() => initial);
  if (!values.has(key)) publish(key, value);
}

/** Like `useState`, but saved on the device as JSON and shared by all screens. Gives `[value, setValue, isLoaded]`. */
export function useStored<T>(key: string, initial: T) {
  const current = () => (values.has(key) ? (values.get(key) as T) : initial);
  const saved = useSyncExternalStore(subscribe, () => values.get(key));
  useEffect(() => {
    if (!requested.has(key)) void load(key, initial);
  }, [key, initial]);

  function setValue(next: T | ((previous: T) => T)) {
    const value = next instanceof Function ? next(current()) : next;
    publish(key, value);
    AsyncStorage.setItem(key, JSON.stringify(value)).catch(console.error);
  }
  return [saved === undefined ? initial : (saved as T), setValue, saved !== undefined] as const;
}
