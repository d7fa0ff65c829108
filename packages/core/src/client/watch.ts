import { type ErrorInfo, hasCode, toErrorInfo } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import type { Recap } from '../protocol/projects.js';
import type { Following } from './follow.js';
import { Cursor } from './follow.js';
import { emptyView, reduce, viewAfter } from './reduce.js';
import type { ProjectView } from './view.js';

/** Listeners are told of changes about once a frame, however many events there are. */
const BATCH_MS = 16;

/** A project's view, together with the state of the watcher's connection. */
export interface ProjectSnapshot extends ProjectView {
  /**
   * The state of the connection. `failed` means that the watcher has stopped retrying, for example because the server
   * denied the request. The watcher tries again if all subscribers leave and a new one subscribes.
   */
  connection: 'connecting' | 'live' | 'reconnecting' | 'failed';
  /** The reason that the connection failed. Set if `connection` is `failed`. */
  connectionError?: ErrorInfo;
  /**
   * Set if the project has earlier runs that are not in `messages`. A watcher starts with the latest ten runs. Call
   * `loadEarlier()` to load the rest.
   */
  hasEarlier?: true;
}

/**
 * A live view of a project, compatible with React's `useSyncExternalStore`. The watcher is connected while it has at
 * least one subscriber, and resumes from where it left off.
 */
export interface ProjectWatcher {
  /** Adds a listener that is called when the snapshot changes, and returns a function that removes the listener. */
  subscribe(listener: () => void): () => void;
  /** Returns the current snapshot. The method returns the same object until the listeners are next called. */
  getSnapshot(): ProjectSnapshot;
  /** Loads the messages of all earlier runs into `messages`. Loading stops if the last subscriber leaves. */
  loadEarlier(): Promise<void>;
}

interface Source {
  recap(signal: AbortSignal): Promise<Recap>;
  follow(following: Omit<Following, 'projectId'>): AsyncIterable<BuildEvent>;
}

export function watch({ recap, follow }: Source): ProjectWatcher {
  const listeners = new Set<() => void>();
  let view = emptyView();
  let cursor = new Cursor(0);
  /** The last entry whose messages the view lacks. */
  let skipped = 0;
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
      snapshot = { ...view, ...link, ...(skipped > 0 && { hasEarlier: true }) };
      for (const listener of [...listeners]) listener();
    }, BATCH_MS);
  }

  async function prepare(signal: AbortSignal): Promise<void> {
    if (cursor.seq > 0) return;
    const earlier = await recap(signal);
    if (signal.aborted || earlier.seq === 0) return;
    view = viewAfter(earlier);
    skipped = cursor.seq = earlier.seq;
  }

  async function loadEarlier(): Promise<void> {
    const [until, of] = [skipped, cursor];
    if (until === 0 || !connected) return;
    let earlier = emptyView();
    for await (const event of follow({ cursor: new Cursor(0), signal: connected.signal })) {
      earlier = reduce(earlier, event);
      if (earlier.seq >= until) break;
    }
    // Another call may have been quicker, or the project deleted.
    if (earlier.seq !== skipped || cursor !== of) return;
    view = { ...view, messages: [...earlier.messages, ...view.messages] };
    skipped = 0;
    changed();
  }

  async function connect(signal: AbortSignal): Promise<void> {
    const onConnection = (connection: ProjectSnapshot['connection']): void => changed({ connection });
    try {
      for await (const event of follow({ cursor, signal, prepare, onConnection })) {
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
      skipped = 0;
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
    loadEarlier,
  };
}
