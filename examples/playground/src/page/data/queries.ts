import { MutationCache, QueryClient, type UseQueryOptions } from '@tanstack/react-query';
import { toast } from 'sonner';
import type { ProjectSummary, Setup } from '../../api.js';
import { getJson, messageOf } from './client.js';

/** Buildloop's client does its own retrying, and a server on loopback is there with no network. */
const LOCAL = { retry: false, networkMode: 'always' } as const;

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: { queries: { ...LOCAL, refetchOnWindowFocus: false }, mutations: LOCAL },
  // So no command can fail in silence.
  mutationCache: new MutationCache({ onError: (error) => void toast.error(messageOf(error)) }),
});

/** The key of mutations that hold the only copy of something, such as a message on its way to the server. */
export const IN_TRANSIT: string[] = ['in transit'];

addEventListener('beforeunload', (event) => {
  if (queryClient.isMutating({ mutationKey: IN_TRANSIT }) > 0) event.preventDefault();
});

export const setupQuery: UseQueryOptions<Setup> = {
  queryKey: ['setup'],
  queryFn: () => getJson('/api/setup'),
  refetchOnWindowFocus: true,
};

export const projectsQuery: UseQueryOptions<ProjectSummary[]> = {
  queryKey: ['projects'],
  queryFn: () => getJson('/api/projects'),
  refetchOnWindowFocus: true,
  refetchInterval: ({ state }) => (state.data?.some(({ active }) => active) ? 3_000 : false),
};
