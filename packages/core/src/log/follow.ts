import { Wakeup } from '../async/wakeup.js';
import type { BusMessage } from '../ports/bus.js';
import { mergeDeltas, opensDraft } from '../protocol/draft.js';
import { hasCode } from '../protocol/errors.js';
import type { BuildEvent, Delta, Entry } from '../protocol/events.js';
import type { ProjectLog } from './project-log.js';

/** The bus may lose a message, so a reader that receives nothing for this long looks at the store. */
const POLL_MS = 2_000;
/** A reader this far behind, in rough bytes, drops its messages, and catches up from the store and the draft. */
const MAX_BACKLOG = 2_000_000;
/** What a message or a delta costs, besides its text. */
const OVERHEAD = 100;

type Notice = Extract<BusMessage, { kind: 'appended' | 'deltas' }> | { kind: 'catch_up' };

function weightOf(notice: Notice): number {
  const deltas = notice.kind === 'deltas' ? notice.deltas : [];
  return deltas.reduce((sum, delta) => sum + OVERHEAD + ('delta' in delta ? delta.delta.length : 0), OVERHEAD);
}

/**
 * Gives a project's entries after `after`, once each and in order, with live deltas in their places between them.
 * It subscribes before it reads, so nothing falls between the two. It reads only as far as a notice says, since
 * reading to the end of a slow store would overtake the deltas that came meanwhile.
 */
export class LogFollower {
  readonly log: ProjectLog;
  isDeleted = false;
  private readonly after: number;
  private readonly wakeup = new Wakeup();
  private backlog: Notice[] = [];
  private backlogWeight = 0;
  private cursor: number;
  /** Tells the project from a later one with the same id. */
  private createdAt?: number;
  private draft = { openedAt: 0, delivered: 0, asked: false };
  private hadMessageSincePoll = false;
  private poll?: NodeJS.Timeout;
  private unsubscribe?: () => void;
  private ending?: { lastEntries: Promise<Entry[]> };

  constructor(log: ProjectLog, after: number) {
    this.log = log;
    this.after = after;
    this.cursor = after;
  }

  async subscribe(): Promise<void> {
    this.unsubscribe = await this.log.bus.subscribe(this.log.projectId, (message) => {
      if (message.kind === 'deleted') this.endAsDeleted();
      if (message.kind !== 'appended' && message.kind !== 'deltas') return;
      this.hadMessageSincePoll = true;
      this.notice(message);
    });
  }

  /** For a reader that knows of an entry, whether or not the bus tells of it. */
  readTo(seq: number): void {
    this.notice({ kind: 'appended', seq });
  }

  /** For a reader that joins late: reads what is stored, then the draft so far. */
  catchUp(): void {
    this.notice({ kind: 'catch_up' });
  }

  /**
   * Ends `events` after the entries that are stored by now.
   * Resolves once it holds them, so the store can close however slow the reader is.
   */
  async end(): Promise<void> {
    this.ending ??= { lastEntries: this.unreadEntries() };
    this.close();
    this.wakeup.notify();
    await this.ending.lastEntries.catch(() => {});
  }

  /** Reads no more: the reader has left, or the project is gone and its id may be somebody else's by now. */
  endAtOnce(): void {
    this.ending ??= { lastEntries: Promise.resolve([]) };
    void this.end();
  }

  /** Lets go of the bus and the timer. `events` does this itself when it is left. */
  close(): void {
    clearInterval(this.poll);
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }

  /** With `despiteFaults` it never throws, and a read that fails is made up for by a later one. */
  async *events({ despiteFaults = false }: { despiteFaults?: boolean } = {}): AsyncGenerator<BuildEvent> {
    this.poll = setInterval(() => this.makeUpForLosses(), POLL_MS);
    try {
      yield* this.liveEvents(despiteFaults);
    } catch (error) {
      // A read may find the store closed after the end, and `lastEntries` has what it wanted.
      if (!this.ending && !despiteFaults) throw error;
    } finally {
      this.close();
    }
    const lastEntries = await this.ending?.lastEntries.catch((error) => (despiteFaults ? [] : Promise.reject(error)));
    for (const entry of lastEntries ?? []) if (entry.seq > this.cursor) yield entry;
  }

  private async *liveEvents(despiteFaults: boolean): AsyncGenerator<BuildEvent> {
    while (!this.ending) {
      if (this.backlog.length === 0) await this.wakeup.next();
      for (const notice of this.backlog.splice(0)) {
        try {
          if (notice.kind === 'catch_up') await this.lookAtStore();
          else if (notice.seq > this.cursor) yield* this.entries(notice.seq);
        } catch (error) {
          if (!despiteFaults || hasCode(error, 'closed')) throw error;
          break;
        }
        if (notice.kind === 'deltas') for (const delta of this.unseenDeltas(notice)) yield delta;
      }
    }
  }

  private endAsDeleted(): void {
    this.isDeleted = true;
    this.endAtOnce();
  }

  private notice(notice: Notice): void {
    // The first is free, so a reader that keeps up weighs nothing, and a draft of any size gets through.
    this.backlogWeight = this.backlog.length === 0 ? 0 : this.backlogWeight + weightOf(notice);
    if (this.backlogWeight > MAX_BACKLOG) {
      this.backlog = [{ kind: 'catch_up' }];
      this.backlogWeight = 0;
    }
    this.backlog.push(notice);
    this.wakeup.notify();
  }

  private makeUpForLosses(): void {
    if (!this.hadMessageSincePoll && this.backlog.length === 0) this.catchUp();
    this.hadMessageSincePoll = false;
    // The request for the draft can be lost too, and so can its answer.
    this.draft.asked = false;
  }

  private async lookAtStore(): Promise<void> {
    const seen = this.cursor > this.after ? this.cursor : 0;
    const project = await this.log.project();
    const wasThere = this.createdAt !== undefined || this.cursor > this.after;
    this.createdAt ??= project?.createdAt;
    if (wasThere && (!project || project.createdAt !== this.createdAt || project.seq < seen))
      return this.endAsDeleted();
    if (project) this.readTo(project.seq);
    if (project?.activeRunId) this.askForDraft();
  }

  private async *entries(until: number): AsyncGenerator<Entry> {
    for await (const entry of this.log.read(this.cursor, until)) {
      this.cursor = entry.seq;
      if (opensDraft(entry)) this.openDraft(entry.seq);
      yield entry;
    }
  }

  private async unreadEntries(): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const entry of this.log.read(this.cursor)) entries.push(entry);
    return entries;
  }

  private unseenDeltas({ draft, index, seq, deltas }: Extract<BusMessage, { kind: 'deltas' }>): Delta[] {
    // Deltas from before the reader's starting point may belong to a draft that it has already seen replaced.
    if (draft < this.draft.openedAt || seq < this.after) return [];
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
