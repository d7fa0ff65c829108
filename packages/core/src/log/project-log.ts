import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { EventBus } from '../ports/bus.js';
import type { AppendOptions, ProjectRecord, Store } from '../ports/store.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { BuildEvent, Entry, EntryBody, EventOf, LifecycleEvent } from '../protocol/events.js';
import { numbered, timed } from './journal.js';

/** Entries hold whole files, so a page of them is kept small. */
const PAGE_ENTRIES = 200;
/** The waits between attempts at an append. Together they outlast a database's restart. */
const RETRY_DELAYS_MS = [50, 500, 2_000];
/** How often a run that is waiting for the store tries it again. */
const OUTAGE_POLL_MS = 1_000;

const USES: EntryBody['type'][] = [
  ...(['run_started', 'message_queued', 'question_answered', 'approval_decided'] as const),
  ...(['git_synced', 'release_published', 'release_restored'] as const),
];

interface ProjectLogOptions {
  projectId: string;
  store: Store;
  bus: EventBus;
  onEvent(event: BuildEvent | LifecycleEvent): void;
  /** Asked after each failure. While it gives true, an outage of the store is waited out, and not thrown. */
  waitsOut?(error: unknown, attempt: number): boolean;
}

/** One project's log: the store holds it, and the bus tells readers when it grows. */
export class ProjectLog {
  readonly projectId: string;
  readonly store: Store;
  readonly bus: EventBus;
  /** Gives this process's listeners what it has written or emitted. */
  readonly onEvent: ProjectLogOptions['onEvent'];

  private readonly waitsOut: ProjectLogOptions['waitsOut'];

  constructor({ projectId, store, bus, onEvent, waitsOut }: ProjectLogOptions) {
    this.waitsOut = waitsOut;
    this.projectId = projectId;
    this.store = store;
    this.bus = bus;
    this.onEvent = onEvent;
  }

  /** Makes a call of the store that is safe to repeat. One dropped connection costs no command, and no outage costs a run. */
  async retrying<T>(call: () => Promise<T>): Promise<T> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await call();
      } catch (error) {
        if (attempt > 0 && !(await this.waitForStore(error, attempt - 1))) throw error;
      }
    }
  }

  project(): Promise<ProjectRecord | undefined> {
    return this.retrying(() => this.store.getProject(this.projectId));
  }

  async existing(): Promise<ProjectRecord> {
    const project = await this.project();
    if (!project) throw new BuildloopError('not_found', `There is no project "${this.projectId}".`);
    return project;
  }

  /** Returns the entries as they are stored, or nothing if `ifSeq` did not hold. */
  async append(bodies: EntryBody[], options?: AppendOptions): Promise<Entry[] | undefined> {
    const entries = timed(bodies);
    const seq = await this.appendOnce(entries, { ...summaryOf(bodies), ...options });
    if (seq === undefined) return undefined;
    this.bus.publish(this.projectId, { kind: 'appended', seq });
    return numbered(entries, seq - entries.length);
  }

  /** Appends one entry, and gives it to this process's listeners. Returns its number, or nothing if `ifSeq` did not hold. */
  async record(body: EntryBody, options?: AppendOptions): Promise<number | undefined> {
    const [entry] = (await this.append([body], options)) ?? [];
    if (entry) this.onEvent(entry);
    return entry?.seq;
  }

  /** The entries after `after`, of all types or some, as far as `until` or the end. */
  async *read(after: number, until: number = Number.POSITIVE_INFINITY, types?: Entry['type'][]): AsyncGenerator<Entry> {
    for (let cursor = after; cursor < until; ) {
      const range = { after: cursor, limit: Math.min(PAGE_ENTRIES, until - cursor), types };
      const page = await this.retrying(() => this.store.read(this.projectId, range));
      yield* page.filter(({ seq }) => seq <= until);
      cursor = page.length < PAGE_ENTRIES ? until : (page.at(-1) as Entry).seq;
    }
  }

  /** The latest entry of some types that passes a test. Its cost follows how far back that is, and not the length of the log. */
  async last<Type extends Entry['type']>(
    types: Type[],
    isIt: (entry: EventOf<Type>) => boolean = () => true,
  ): Promise<EventOf<Type> | undefined> {
    for (let until = (await this.existing()).seq, span = PAGE_ENTRIES; until > 0; until -= span, span *= 4) {
      const entries: EventOf<Type>[] = [];
      for await (const entry of this.read(Math.max(0, until - span), until, types))
        entries.push(entry as EventOf<Type>);
      const found = entries.findLast(isIt);
      if (found) return found;
    }
    return undefined;
  }

  /** Under `ifSeq` an append can be tried again, since one whose reply was lost cannot get in a second time. */
  private async appendOnce(entries: EntryBody[], options: AppendOptions = {}): Promise<number | undefined> {
    const { ifSeq } = options;
    for (let attempt = 0; ; attempt++) {
      try {
        const seq = await this.store.append(this.projectId, entries, options);
        if (seq !== undefined || attempt === 0 || ifSeq === undefined) return seq;
        const there = await this.store.read(this.projectId, { after: ifSeq, limit: entries.length });
        const isOurs = isDeepStrictEqual(there, JSON.parse(JSON.stringify(numbered(entries, ifSeq))));
        return isOurs ? ifSeq + entries.length : undefined;
      } catch (error) {
        const delay = RETRY_DELAYS_MS[attempt];
        if (ifSeq === undefined || !hasCode(error, 'store_unavailable')) throw error;
        if (delay !== undefined) await sleep(delay);
        else if (!(await this.waitForStore(error, attempt - RETRY_DELAYS_MS.length))) throw error;
      }
    }
  }

  private async waitForStore(error: unknown, attempt: number): Promise<boolean> {
    if (!hasCode(error, 'store_unavailable') || !this.waitsOut?.(error, attempt)) return false;
    await sleep(OUTAGE_POLL_MS);
    return true;
  }
}

/** What these entries change in the project's record, from which lists are made. */
function summaryOf(entries: EntryBody[]): AppendOptions {
  const { title, metadata } = entries.findLast((entry) => entry.type === 'project_updated') ?? {};
  return { title, metadata, isUse: entries.some(isUse) };
}

/** Whether a person did it. What the engine does by itself, such as stopping an idle preview, must not reorder their list. */
function isUse(entry: EntryBody): boolean {
  if (entry.type === 'project_updated') return entry.title !== undefined;
  if (entry.type !== 'checkpoint') return USES.includes(entry.type);
  return (entry.reason === 'edit' || entry.reason === 'revert') && entry.changes.some(({ byApp }) => !byApp);
}

export function busy(projectId: string): BuildloopError {
  const message = `Project "${projectId}" has a run in progress. Wait for its result or abort it. To send a prompt now, steer the run or queue the prompt.`;
  return new BuildloopError('busy', message, { retryable: true });
}
