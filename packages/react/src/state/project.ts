import type { Client, HostedProject, ProjectSnapshot, Verdict } from '@buildloop/core/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo, useSyncExternalStore } from 'react';
import { type WatchedProject, watchProject } from './connections.js';
import type { Place } from './place.js';
import { useCommand, useRead } from './requests.js';
import { useSettings } from './settings.js';

export function useOpenProject(): WatchedProject & { projectId: string; client: Client } {
  const { client, projectId } = useSettings();
  if (!projectId) throw new Error('This component needs a projectId, or a BuilderProvider that has one.');
  return useMemo(() => ({ ...watchProject(client, projectId), projectId, client }), [client, projectId]);
}

/**
 * One part of the live view. A component renders again only when that part changes, so `select` must give a primitive
 * or something that the view holds, and never a new object.
 */
export function useView<Part>(select: (view: ProjectSnapshot) => Part): Part {
  const { store } = useOpenProject();
  return useSyncExternalStore(store.subscribe, () => select(store.getSnapshot()));
}

/** It is read again when the project comes to exist, and when it is deleted. */
export function useProjectRecord(): UseQueryResult<HostedProject> {
  const { client, projectId } = useOpenProject();
  const hasEntries = useView(({ seq }) => seq > 0);
  return useRead({
    queryKey: [projectId, 'project', hasEntries],
    queryFn: () => client.projects.get(projectId),
    placeholderData: (before) => before,
  });
}

export function useIsMobile(): boolean {
  return useProjectRecord().data?.type === 'mobile';
}

export function usePlace(): [Place, (change: Place) => void] {
  const { place, setPlace } = useSettings();
  return [place, (change) => setPlace({ ...place, ...change })];
}

/** For buttons that send a ready-made prompt. If a run is going, it waits its turn. */
export function usePrompt(): { send(prompt: string, extras?: Extras): void; isPending: boolean } {
  const { client, projectId } = useOpenProject();
  const { mutate, isPending } = useCommand((message: { prompt: string } & Extras) =>
    client.send({ projectId, mode: 'auto', ...message, queue: true }),
  );
  return { send: (prompt, extras) => mutate({ prompt, ...extras }), isPending };
}

type Extras = Pick<Parameters<Client['send']>[0], 'mode' | 'images' | 'selection'>;

/** The verdict, unless the files have changed since, or the app has since thrown here though it was `working`. */
export function currentVerdict({ verdict, checkpointId, preview }: ProjectSnapshot): Verdict | undefined {
  const isRefuted = verdict?.status === 'working' && preview.errors.length > 0;
  return verdict?.checkpointId === checkpointId && !isRefuted ? verdict : undefined;
}

export function isBusy({ run }: ProjectSnapshot): boolean {
  return run?.status === 'running' || run?.status === 'waiting';
}
