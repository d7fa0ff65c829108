import { BuildloopError } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import { backOff } from './backoff.js';
import type { Cursor } from './cursor.js';
import type { Transport } from './transports.js';

/** A connection that brought nothing new in this long was no success, and the next one waits. */
const STEADY_MS = 5_000;

export interface Following {
  projectId: string;
  cursor: Cursor;
  signal?: AbortSignal;
  onConnection?(state: 'live' | 'reconnecting'): void;
}

/** A project's events, once each, over as many connections as it takes. It throws only what trying again cannot fix. */
export async function* follow(
  connect: Transport,
  silenceMs: number,
  { projectId, cursor, signal, onConnection }: Following,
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
      const events = (
        await connect({ projectId, after: cursor.seq, signal: connection.signal, onActivity })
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
