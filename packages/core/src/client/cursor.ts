import { opensDraft } from '../protocol/draft.js';
import type { BuildEvent } from '../protocol/events.js';

/**
 * How far a reader has got, in the log and in the draft. Each new connection is sent the draft from its start, in
 * pieces of other sizes, so the place in it is counted in characters.
 */
export class Cursor {
  seq: number;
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
