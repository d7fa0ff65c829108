import type { Delta } from '../protocol/events.js';

/** Plain JSON. An adapter passes it on without reading it. */
export type BusMessage =
  /** The log now reaches `seq`. */
  | { kind: 'appended'; seq: number }
  /** Deltas `index` onward of the draft that opened at entry `draft`, emitted when the log reached `seq`. */
  | { kind: 'deltas'; draft: number; index: number; seq: number; deltas: Delta[] }
  /** A reader asks the writer for the draft so far. */
  | { kind: 'draft_wanted' }
  /** Asks whether any process serves the preview at `url`. `visit` counts as use of it. */
  | { kind: 'preview_wanted'; url: string; visit: boolean }
  /** The answer, from the one that does. */
  | { kind: 'preview_served'; url: string; headers?: Record<string, string> }
  /** For the process that has the project's sandbox open, from the process `from`. */
  | { kind: 'files_changed' | 'preview_started'; from: string }
  | { kind: 'deleted' };

/** Wakes a project's readers and carries its deltas. It may lose messages, but keeps each publisher's order. */
export interface EventBus {
  /** Neither waits nor throws. */
  publish(projectId: string, message: BusMessage): void;
  /** Resolves once the listener will receive messages, with a function that unsubscribes it. */
  subscribe(projectId: string, listener: (message: BusMessage) => void): Promise<() => void>;
  close(): Promise<void>;
}
