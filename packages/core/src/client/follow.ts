import { opensDraft } from '../protocol/draft.js';
import { BuildloopError } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import { backOff } from './http.js';
import type { Transport } from './transports.js';

/** A connection that brought nothing new in this long was no success, and the next one waits. */
const STEADY_MS = 5_000;

export interface Following {
  projectId: string;
  cursor: Cursor;
  signal?: AbortSignal;
  /** Runs before each connection, and may move the cursor. It fails as a connection does. */
  prepare?(signal: AbortSignal): Promise<void>;
  onConnection?(state: 'live' | 'reconnecting'): void;
}

/** A project's events, once each, over as many connections as it takes. It throws only what trying again cannot fix. */
export async function* follow(
  connect: Transport,
  silenceMs: number,
  { projectId, cursor, signal, prepare, onConnection }: Following,
): AsyncGenerator<BuildEvent> {
  for (let failures = 0; !signal?.aborted; await backOff(failures, signal)) {
    const connection = new AbortController();
    const end = (): void => connection.abort();
    const began = Date.now();
    let silence: ReturnType<typeof setTimeout> | undefined;
    const onActivity = (): void => {
      clearTimeout(silence);
      if (!connection.signal.aborted) silence = setTimeout(end, silenceMs);
    };
    signal?.addEventListener('abort', end);
    failures++;
    try {
      onActivity();
      await prepare?.(connection.signal);
      const events = (
        await connect({ projectId, after: cursor.seq, lastRun: cursor.lastRun, signal: connection.signal, onActivity })
      ).getReader();
      cursor.reconnected();
      onConnection?.('live');
      for (let next = await events.read(); !next.done && !signal?.aborted; next = await events.read()) {
        const event = cursor.advance(next.value);
        if (!event) continue;
        failures = 0;
        yield event;
      }
      if (Date.now() - began > STEADY_MS) failures = Math.min(failures, 1);
    } catch (error) {
      if (error instanceof BuildloopError && !error.retryable && error.code !== 'internal') throw error;
    } finally {
      signal?.removeEventListener('abort', end);
      end();
      clearTimeout(silence);
    }
    if (!signal?.aborted) onConnection?.('reconnecting');
  }
}

/**
 * How far a reader has got, in the log and in the draft. Each new connection is sent the draft from its start, in
 * pieces of other sizes, so the place in it is counted in characters.
 */
export class Cursor {
  seq: number;
  /** It tells the project from a later one with the same id. */
  lastRun?: string;
  private draftSeen = 0;
  private draftOnConnection = 0;

  constructor(seq: number) {
    this.seq = seq;
  }

  reconnected(): void {
    this.draftOnConnection = 0;
  }

  /** Moves past an event, and gives the part of it that is new, if any is. */
  advance(event: BuildEvent): BuildEvent | undefined {
    if ('seq' in event) {
      if (event.seq <= this.seq) return undefined;
      this.seq = event.seq;
      if (event.type === 'run_started') this.lastRun = `${event.seq}:${event.runId}`;
      if (opensDraft(event)) this.draftSeen = this.draftOnConnection = 0;
      return event;
    }
    const length = 'delta' in event ? event.delta.length : 1;
    const repeated = this.draftSeen - this.draftOnConnection;
    this.draftOnConnection += length;
    this.draftSeen = Math.max(this.draftSeen, this.draftOnConnection);
    if (repeated === 0) return event;
    return repeated < length && 'delta' in event ? { ...event, delta: event.delta.slice(repeated) } : undefined;
  }
}
