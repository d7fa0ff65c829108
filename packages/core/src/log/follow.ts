import { Wakeup } from '../async/wakeup.js';
import type { BusMessage } from '../ports/bus.js';
import type { BuildEvent, Delta, Entry } from '../protocol/events.js';
import { mergeDeltas, opensDraft } from './draft.js';
import type { ProjectLog } from './project-log.js';

/** The bus may lose a message, so a reader that hears nothing for this long looks at the store. */
const POLL_MS = 2_000;
/** A reader this far behind drops its messages, and catches up from the store and the draft. */
const MAX_BACKLOG = 100_000;

type Notice = BusMessage | { kind: 'catch_up' };

/**
 * Gives a project's entries after `after`, once each and in order, with live deltas in their places between them.
 * It subscribes before it reads, so nothing falls between the two.
 */
export class LogFollower {
  private readonly log: ProjectLog;
  private readonly wakeup = new Wakeup();
  private backlog: Notice[] = [];
  private cursor: number;
  private draft = { openedAt: 0, delivered: 0, asked: false };
  private ending = false;
  private unsubscribe?: () => void;

  constructor(log: ProjectLog, after: number) {
    this.log = log;
    this.cursor = after;
  }

  async subscribe(): Promise<void> {
    this.unsubscribe = await this.log.bus.subscribe(this.log.projectId, (message) => this.notice(message));
  }

  /** For a reader that joins late: reads what is stored, then asks for the draft so far. */
  catchUp(): void {
    this.notice({ kind: 'catch_up' });
  }

  /** Ends `events` once it has given what is stored by now. */
  end(): void {
    this.ending = true;
    this.unsubscribe?.();
    this.wakeup.notify();
  }

  async *events(): AsyncGenerator<BuildEvent> {
    let heard = false;
    const poll = setInterval(() => {
      if (!heard && this.backlog.length === 0) this.notice({ kind: 'appended', seq: Number.POSITIVE_INFINITY });
      heard = false;
    }, POLL_MS);
    try {
      while (this.backlog.length > 0 || !this.ending) {
        if (this.backlog.length === 0) await this.wakeup.next();
        for (const notice of this.backlog.splice(0)) {
          heard = true;
          if (notice.kind === 'draft_wanted') continue;
          const until = notice.kind === 'catch_up' ? Number.POSITIVE_INFINITY : notice.seq;
          if (until > this.cursor) yield* this.entries(until);
          if (notice.kind === 'catch_up') this.askForDraft();
          if (notice.kind === 'deltas') for (const delta of this.unseenDeltas(notice)) yield delta;
        }
      }
      yield* this.entries(Number.POSITIVE_INFINITY);
    } finally {
      clearInterval(poll);
      this.unsubscribe?.();
    }
  }

  private notice(notice: Notice): void {
    if (this.backlog.length >= MAX_BACKLOG) this.backlog = [{ kind: 'catch_up' }];
    this.backlog.push(notice);
    this.wakeup.notify();
  }

  private async *entries(until: number): AsyncGenerator<Entry> {
    for await (const entry of this.log.read(this.cursor, until)) {
      this.cursor = entry.seq;
      if (opensDraft(entry)) this.openDraft(entry.seq);
      yield entry;
    }
  }

  private unseenDeltas({ draft, index, deltas }: Extract<BusMessage, { kind: 'deltas' }>): Delta[] {
    if (draft < this.draft.openedAt) return [];
    if (draft > this.draft.openedAt) this.openDraft(draft);
    if (index > this.draft.delivered) {
      if (!this.draft.asked) this.askForDraft();
      return [];
    }
    const unseen = deltas.slice(this.draft.delivered - index);
    this.draft.delivered += unseen.length;
    this.draft.asked = false;
    return mergeDeltas(unseen);
  }

  private openDraft(openedAt: number): void {
    this.draft = { openedAt, delivered: 0, asked: false };
  }

  private askForDraft(): void {
    this.draft.asked = true;
    this.log.bus.publish(this.log.projectId, { kind: 'draft_wanted' });
  }
}
