import type { Delta } from '../protocol/events.js';

/** A message on the event bus. Messages are plain JSON, and an adapter must pass them on without interpreting them. */
export type BusMessage =
  /** The project's log has grown to entry number `seq`. */
  | { kind: 'appended'; seq: number }
  /**
   * Deltas of the reply in progress, starting at position `index`. The reply began at entry number `draft`, and the
   * deltas were emitted when the log ended at entry number `seq`.
   */
  | { kind: 'deltas'; draft: number; index: number; seq: number; deltas: Delta[] }
  /** A reader asks the run's worker for the deltas of the reply in progress. */
  | { kind: 'draft_wanted' }
  /** Asks whether any process serves the preview at `url`. With `visit`, the request counts as use. */
  | { kind: 'preview_wanted'; url: string; visit: boolean }
  /** The reply to `preview_wanted`, from the process that serves the preview. */
  | { kind: 'preview_served'; url: string; headers?: Record<string, string> }
  /** A notice from the process `from` to the process that has the project's sandbox open. */
  | { kind: 'files_changed' | 'preview_started'; from: string }
  | { kind: 'deleted' };

/**
 * Notifies a project's readers of new entries, and carries live events to them. A bus may lose messages, but must keep
 * each publisher's messages in order.
 */
export interface EventBus {
  /** Sends a message to the project's subscribers. The method must not block or throw. */
  publish(projectId: string, message: BusMessage): void;
  /**
   * Subscribes a listener to a project's messages. Resolves with an unsubscribe function once the listener is able to
   * receive messages.
   */
  subscribe(projectId: string, listener: (message: BusMessage) => void): Promise<() => void>;
  /** Closes the bus and its connections. */
  close(): Promise<void>;
}
