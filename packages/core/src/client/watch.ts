import { type ErrorInfo, hasCode, toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import type { Following } from './follow.js';
import { Cursor } from './follow.js';
import { emptyView, reduce } from './reduce.js';
import type { ProjectView } from './view.js';

/** Listeners are told of changes about once a frame, however many events there are. */
const BATCH_MS = 16;

export interface ProjectSnapshot extends ProjectView {
  /** `failed` is for good, as when the server refuses. A later first subscriber tries again. */
  connection: 'connecting' | 'live' | 'reconnecting' | 'failed';
  /** Why it `failed`. */
  connectionError?: ErrorInfo;
}

/** Fits React's `useSyncExternalStore`. It is connected while it has a subscriber, and resumes where it left off. */
export interface ProjectWatcher {
  subscribe(listener: () => void): () => void;
  /** The same object until listeners are next told. */
  getSnapshot(): ProjectSnapshot;
}

export function watch(follow: (following: Omit<Following, 'projectId'>) => AsyncIterable<BuildEvent>): ProjectWatcher {
  const listeners = new Set<() => void>();
  let view = emptyView();
  let cursor = new Cursor(0);
  let link: Pick<ProjectSnapshot, 'connection' | 'connectionError'> = { connection: 'connecting' };
  let snapshot: ProjectSnapshot = { ...view, ...link };
  let isDue = false;
  let connected: AbortController | undefined;

  function changed(next: typeof link = link): void {
    link = next;
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      snapshot = { ...view, ...link };
      for (const listener of [...listeners]) listener();
    }, BATCH_MS);
  }

  async function connect(signal: AbortSignal): Promise<void> {
    const onConnection = (connection: ProjectSnapshot['connection']): void => changed({ connection });
    try {
      for await (const event of follow({ cursor, signal, onConnection })) {
        view = reduce(view, event);
        changed();
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!hasCode(error, 'not_found') || cursor.seq === 0)
        return changed({ connection: 'failed', connectionError: toErrorInfo(error) });
      // The project was deleted, and its id may be used again.
      view = emptyView();
      cursor = new Cursor(0);
      changed();
      return connect(signal);
    }
  }

  return {
    subscribe(listener) {
      const own = (): void => listener();
      listeners.add(own);
      if (!connected) {
        connected = new AbortController();
        if (link.connection !== 'connecting') changed({ connection: 'connecting' });
        void connect(connected.signal);
      }
      return () => {
        if (!listeners.delete(own) || listeners.size > 0) return;
        connected?.abort();
        connected = undefined;
      };
    },
    getSnapshot: () => snapshot,
  };
}
