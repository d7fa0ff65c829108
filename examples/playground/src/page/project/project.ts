import type { ProjectSnapshot, ProjectWatcher, Verdict } from '@buildloop/core/client';
import { type Context, createContext, use, useSyncExternalStore } from 'react';
import type { Setup } from '../../api.js';

/** What stays the same while a project is open. */
export interface OpenProject {
  projectId: string;
  isMobile: boolean;
  store: ProjectWatcher;
  setup: Setup;
}

export const ProjectContext: Context<OpenProject | undefined> = createContext<OpenProject | undefined>(undefined);

export function useProject(): OpenProject {
  const project = use(ProjectContext);
  if (!project) throw new Error('useProject() needs a ProjectContext above it.');
  return project;
}

/**
 * One part of the live view. A component renders again only when that part changes, so `select` must give a primitive
 * or something that the view holds, and never a new object.
 */
export function useView<Part>(select: (view: ProjectSnapshot) => Part): Part {
  const { store } = useProject();
  return useSyncExternalStore(store.subscribe, () => select(store.getSnapshot()));
}

/** The verdict, unless the files have changed since, or the app has since thrown here though it was `working`. */
export function currentVerdict({ verdict, checkpointId, preview }: ProjectSnapshot): Verdict | undefined {
  const isRefuted = verdict?.status === 'working' && preview.errors.length > 0;
  return verdict?.checkpointId === checkpointId && !isRefuted ? verdict : undefined;
}

export function isBusy({ run }: ProjectSnapshot): boolean {
  return run?.status === 'running' || run?.status === 'waiting';
}
