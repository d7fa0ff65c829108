import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { untilAborted } from '../async/abort.js';
import type { ProjectLog } from '../log/project-log.js';
import type { Releases } from '../log/releases.js';
import { RELEASES } from '../log/views.js';
import type { ProjectRecord, Store } from '../ports/store.js';

/** No answer rests on a lookup older than this, so a command that waits this long knows that every node has its change. */
export const FRESH_MS = 100;
/** A site that is known goes on as it was while the store is slow or down, and asks again after this long. */
const PATIENCE_MS = 1_000;
const MAX_KNOWN = 500;

/** A project's releases, as of its entry `seq`. */
export interface SiteState extends Releases, Pick<ProjectRecord, 'id' | 'type' | 'createdAt' | 'seq'> {}

interface Known {
  askedAt: number;
  answer: Promise<SiteState | undefined>;
  /** From the latest lookup that has ended. */
  last?: SiteState;
}

interface SiteDirectoryOptions {
  store: Store;
  logOf(projectId: string): ProjectLog;
  onError(error: unknown): void;
}

/** Finds what a slug serves. However busy a site is, it asks the store ten times a second at most. */
export class SiteDirectory {
  private readonly options: SiteDirectoryOptions;
  private readonly known = new LRUCache<string, Known>({ max: MAX_KNOWN });

  constructor(options: SiteDirectoryOptions) {
    this.options = options;
  }

  /** Sees all that was committed before `time`, for which it may wait for the next lookup. In an outage it does not. */
  async findSince(slug: string, time: number): Promise<SiteState | undefined> {
    for (let known = this.known.peek(slug); known && known.askedAt < time; known = this.known.peek(slug)) {
      await sleep(Math.max(1, known.askedAt + FRESH_MS - performance.now()));
      await this.find(slug);
    }
    return this.known.peek(slug)?.answer ?? this.find(slug);
  }

  find(slug: string): Promise<SiteState | undefined> {
    const now = performance.now();
    const earlier = this.known.get(slug);
    if (earlier && now - earlier.askedAt < FRESH_MS) return earlier.answer;

    const last = earlier?.last;
    const asking = this.lookUp(slug, last);
    const answer = (last ? untilAborted(asking, AbortSignal.timeout(PATIENCE_MS)) : asking).then(
      (state) => {
        known.last = state;
        if (!state && this.known.peek(slug) === known) this.known.delete(slug);
        return state;
      },
      (error: unknown) => {
        if (!last) throw error;
        this.options.onError(error);
        known.askedAt = performance.now() + PATIENCE_MS;
        return last;
      },
    );
    const known: Known = { askedAt: now, answer, last };
    this.known.set(slug, known);
    return answer;
  }

  private async lookUp(slug: string, last?: SiteState): Promise<SiteState | undefined> {
    const project = await this.options.store.getProjectBySlug(slug);
    if (!project) return undefined;
    const { id, type, createdAt, seq } = project;
    const before = last?.id === id && last.createdAt === createdAt && last.seq <= seq ? last : undefined;
    if (before?.seq === seq) return before;
    const state = { ...(before ?? RELEASES.initial()), id, type, createdAt, seq };
    for await (const entry of this.options.logOf(id).read(before?.seq ?? 0, seq, RELEASES.types))
      RELEASES.apply(state, entry);
    return state;
  }
}
