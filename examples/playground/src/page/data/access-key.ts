import { readStored, writeStored } from './stored.js';

/** Moves the key from the address to this origin's storage, which no preview can read. Returns whether there was one. */
export function takeKeyFromAddress(): boolean {
  const key = /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  if (!key) return false;
  writeStored('key', key);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

export function accessKey(): string | undefined {
  return readStored('key');
}
