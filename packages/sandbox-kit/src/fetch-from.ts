import type { PreviewAddress } from '@buildloop/core';

/** The app is untrusted, so neither its paths nor its redirects may send the host elsewhere. */
export function fetchFrom({ url, headers }: PreviewAddress, path: string, signal: AbortSignal): Promise<Response> {
  return fetch(`${url.replace(/\/$/, '')}/${path.replace(/^\//, '')}`, { headers, signal, redirect: 'manual' });
}
