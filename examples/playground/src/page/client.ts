import { type Client, createClient } from '@buildloop/core/client';

const readKey = (): string | undefined => JSON.parse(localStorage.getItem('key') ?? 'null') ?? undefined;

// A browser gives a host only six HTTP connections, which six tabs' event streams would use up.
export const client: Client = createClient({ url: '/vibe', token: readKey, transport: 'websocket' });

/** Moves the key from the address to this origin's storage, which no preview can read. Returns whether there was one. */
export function takeKeyFromAddress(): boolean {
  const key = /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  if (!key) return false;
  localStorage.setItem('key', JSON.stringify(key));
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

/** Gives nothing if the server cannot be reached. */
export function fetchSetup(): Promise<Response | undefined> {
  return fetch('/api/setup', { headers: { authorization: `Bearer ${readKey()}` } }).catch(() => undefined);
}
