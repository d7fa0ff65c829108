import { useSyncExternalStore } from 'react';
import type { User } from '../../server/auth';
import { api } from './api';

export type { User };

let session: { user: User | null; isLoading: boolean } = { user: null, isLoading: true };
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

async function load(): Promise<void> {
  const found = await api.get<{ user: User } | null>('/auth/get-session').catch(() => null);
  session = { user: found?.user ?? null, isLoading: false };
  for (const listener of listeners) listener();
}
void load();

export const useSession = () => useSyncExternalStore(subscribe, () => session);

export const signUp = (account: { name: string; email: string; password: string; role?: string }) =>
  api.post('/auth/sign-up/email', account).then(load);

export const signIn = (account: { email: string; password: string }) =>
  api.post('/auth/sign-in/email', account).then(load);

export const signOut = () => api.post('/auth/sign-out').then(load);
