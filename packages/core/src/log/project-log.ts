import { twice } from '../async/twice.js';
import type { EventBus } from '../ports/bus.js';
import type { AppendOptions, ProjectRecord, Store } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Entry, EntryBody } from '../protocol/events.js';

/** Entries hold whole files, so a page of them is kept small. */
const PAGE_ENTRIES = 200;

/** One project's log: the store holds it, and the bus tells readers when it grows. */
export class ProjectLog {
  readonly projectId: string;
  readonly store: Store;
  readonly bus: EventBus;

  constructor(projectId: string, store: Store, bus: EventBus) {
    this.projectId = projectId;
    this.store = store;
    this.bus = bus;
  }

  project(): Promise<ProjectRecord | undefined> {
    return twice(() => this.store.getProject(this.projectId));
  }

  async existing(): Promise<ProjectRecord> {
    const project = await this.project();
    if (!project) throw noSuchProject(this.projectId);
    return project;
  }

  /** Returns the number of the last entry, or nothing if `ifSeq` did not hold. */
  async append(entries: EntryBody[], options?: AppendOptions): Promise<number | undefined> {
    const seq = await this.store.append(this.projectId, entries, options);
    if (seq !== undefined) this.bus.publish(this.projectId, { kind: 'appended', seq });
    return seq;
  }

  /** The entries after `after`, of all types or some, as far as `until` or the end. */
  async *read(after: number, until: number = Number.POSITIVE_INFINITY, types?: Entry['type'][]): AsyncGenerator<Entry> {
    for (let cursor = after; cursor < until; ) {
      const range = { after: cursor, limit: Math.min(PAGE_ENTRIES, until - cursor), types };
      const page = await twice(() => this.store.read(this.projectId, range));
      yield* page.filter(({ seq }) => seq <= until);
      cursor = page.length < PAGE_ENTRIES ? until : (page.at(-1) as Entry).seq;
    }
  }
}

export function noSuchProject(projectId: string): BuildloopError {
  return new BuildloopError('not_found', `There is no project "${projectId}".`);
}
