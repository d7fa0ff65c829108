import { useEffect, useState, useSyncExternalStore } from 'react';

export class ApiError extends Error {
  status = 0;
}

/** After a fault of the server or the network. */
const RETRY_MS = 5_000;

const listeners = new Set<() => void>();
let version = 0;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Makes each `useApi` fetch again. Every write does this by itself. */
export function refresh(): void {
  version++;
  for (const listener of listeners) listener();
}

import.meta.hot?.on('backend:changed', refresh);

async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const json = { body: JSON.stringify(body ?? {}), headers: { 'content-type': 'application/json' } };
  const response = await fetch(`/api${path}`, {
    method,
    ...(method !== 'GET' && (body instanceof FormData ? { body } : json)),
  });
  const data = await response.json().catch(() => undefined);
  if (method !== 'GET') refresh();
  if (response.ok) return data;
  throw Object.assign(new ApiError(data?.message ?? `The server answered ${response.status}.`), {
    status: response.status,
  });
}

/** A path is what follows /api. A refusal throws an `ApiError`, whose message is for the user. */
export const api = {
  get: <T>(path: string) => request<T>('GET', path),
  post: <T>(path: string, body?: unknown) => request<T>('POST', path, body),
  put: <T>(path: string, body?: unknown) => request<T>('PUT', path, body),
  patch: <T>(path: string, body?: unknown) => request<T>('PATCH', path, body),
  delete: <T>(path: string) => request<T>('DELETE', path),
  /** `members` are all signed-in users. */
  upload(file: File, visibility: 'private' | 'members' | 'public' = 'private') {
    const form = new FormData();
    form.set('file', file);
    form.set('visibility', visibility);
    return request<{ id: string; name: string; url: string }>('POST', '/uploads', form);
  },
};

/** Fetches a path, or nothing for `null`, and again after each write. `data` is undefined until the first answer. */
export function useApi<T>(path: string | null): { data?: T; error?: ApiError; isLoading: boolean } {
  const [latest, setLatest] = useState<{ path: string; data?: T; error?: ApiError }>();
  const seen = useSyncExternalStore(subscribe, () => version);
  useEffect(() => {
    if (path === null) return;
    let isWanted = true;
    api.get<T>(path).then(
      (data) => isWanted && seen === version && setLatest({ path, data }),
      (error) => {
        if (!isWanted) return;
        setLatest({ path, error });
        if (!(error.status < 500)) setTimeout(() => isWanted && refresh(), RETRY_MS);
      },
    );
    return () => {
      isWanted = false;
    };
  }, [path, seen]);
  const { data, error } = latest?.path === path ? latest : {};
  return { data, error, isLoading: path !== null && latest?.path !== path };
}

/** Wraps a write for a button or a form. `run` never throws: `error` then holds the message to show. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const [state, setState] = useState<{ isPending: boolean; error?: string }>({ isPending: false });
  async function run(...args: Args): Promise<void> {
    setState({ isPending: true });
    try {
      await action(...args);
      setState({ isPending: false });
    } catch (error) {
      setState({ isPending: false, error: (error as Error).message });
      if (!(error instanceof ApiError)) reportError(error);
    }
  }
  return { ...state, run };
}
