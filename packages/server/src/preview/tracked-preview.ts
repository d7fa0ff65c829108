import {
  BuildloopError,
  type ErrorCode,
  httpStatusOf,
  type PreviewLocation,
  type ProjectCommands,
} from '@buildloop/core';
import { Connections } from './connections.js';

/** How long a lookup is trusted. One that found no server is soon repeated, since someone is waiting for it. */
const TRUSTED_MS = { up: 5_000, down: 500 };
/** A preview that goes down this soon after someone used it is started again. A forgotten tab's is not. */
const WANTED_FOR_MS = 60_000;
/** The least time between two calls of `openPreview`, each of which costs a scan of the sandbox. */
const OPEN_GAP_MS = { waking: 1_000, navigation: 1_000, activity: 20_000 };
/** After a failed start, nothing starts the project again for this long. */
const COOLDOWN_MS = 20_000;
/** A server that is said to be up this many times in a row, and never answers, has failed. */
const MAX_SILENT_STARTS = 8;
/** Each report costs a read of the project's log. The frame's script stays under this. */
export const REPORTS_PER_MINUTE = 30;
const MINUTE_MS = 60_000;

/** Why a preview cannot be shown now. */
export type Downtime = { state: 'starting' | 'asleep' } | { state: 'failed'; retryInMs: number };

export interface TrackedPreviewOptions {
  projects: ProjectCommands;
  /** When the proxy was created. */
  startedAt: number;
  answers(location: PreviewLocation): Promise<boolean>;
  onError(error: unknown): void;
}

const hasCode = (error: unknown, ...codes: ErrorCode[]): boolean =>
  error instanceof BuildloopError && codes.includes(error.code);

/** What the proxy knows about the preview behind one key: where it is, whether anyone wants it, and how its last start went. */
export class TrackedPreview {
  readonly key: string;
  /** As of the last lookup. Absent if no project has the key. */
  projectId?: string;
  readonly connections: Connections = new Connections(this);
  private readonly options: TrackedPreviewOptions;

  private location?: PreviewLocation;
  private trustedUntil = 0;
  private lookup?: Promise<PreviewLocation | undefined>;
  /** The engine may not know yet that a server has died, so after a failure the server itself is asked. */
  private isDoubted = false;
  private changes = 0;

  private wantedUntil = 0;
  private seenUseAt: number;
  private isOpening = false;
  private openedAt = 0;
  private silentStarts = 0;
  /** Set while the last start stands as failed. */
  private retryAt?: number;
  private reportTimes: number[] = [];

  constructor(key: string, options: TrackedPreviewOptions) {
    this.key = key;
    this.options = options;
    this.seenUseAt = options.startedAt;
  }

  /** Where the dev server is, if it is up. It starts nothing. */
  async locate(): Promise<PreviewLocation | undefined> {
    if (Date.now() < this.trustedUntil) return this.location;
    this.lookup ??= this.lookUp().finally(() => {
      this.lookup = undefined;
    });
    return this.lookup;
  }

  /** Like `locate`, but it trusts neither the last lookup nor the engine. */
  async recheck(): Promise<PreviewLocation | undefined> {
    await this.lookup?.catch(() => {});
    this.isDoubted = true;
    this.trustedUntil = 0;
    return this.locate();
  }

  /** Whether the dev server is at this address, by a lookup that begins after this call. */
  async isAt(url: string): Promise<boolean> {
    await this.lookup?.catch(() => {});
    this.trustedUntil = 0;
    return (await this.locate())?.url === url;
  }

  /** The last lookup, and any under way, may be out of date. */
  expire(): void {
    this.changes++;
    this.trustedUntil = 0;
  }

  /** Someone is there. That puts off the idle time of a preview that is up, and lets `wakeIfWanted` start one that is not. */
  use(how: 'navigation' | 'activity'): void {
    if (Date.now() < (this.retryAt ?? 0)) return;
    this.retryAt = undefined;
    this.wantedUntil = Date.now() + WANTED_FOR_MS;
    if (this.location) void this.open(OPEN_GAP_MS[how]);
  }

  /** For a preview that is down: starts it if it was used lately, without waiting, and says how things stand. */
  wakeIfWanted(): Downtime {
    if (this.retryAt !== undefined) return { state: 'failed', retryInMs: Math.max(0, this.retryAt - Date.now()) };
    const isWanted = Date.now() < this.wantedUntil;
    if (isWanted) void this.open(OPEN_GAP_MS.waking);
    return { state: isWanted || this.isOpening ? 'starting' : 'asleep' };
  }

  /** Counts a report of errors, unless there have been too many. */
  admitReport(): boolean {
    this.reportTimes = this.reportTimes.filter((time) => Date.now() - time < MINUTE_MS);
    if (this.reportTimes.length >= REPORTS_PER_MINUTE) return false;
    this.reportTimes.push(Date.now());
    return true;
  }

  private async lookUp(): Promise<PreviewLocation | undefined> {
    const { changes } = this;
    let location = await this.find();
    if (this.projectId === undefined) this.connections.close();
    if (location && this.isDoubted) {
      if (await this.options.answers(location)) this.isDoubted = false;
      else location = undefined;
    }
    if (location) {
      this.silentStarts = 0;
      this.retryAt = undefined;
    }
    this.location = location;
    if (changes === this.changes) this.trustedUntil = Date.now() + (location ? TRUSTED_MS.up : TRUSTED_MS.down);
    return location;
  }

  /** The key is read each time, since its project may have been deleted and the id given to another. */
  private async find(): Promise<PreviewLocation | undefined> {
    const { projects } = this.options;
    try {
      const project = await projects.withPreviewKey(this.key);
      this.projectId = project?.id;
      if (!project) return undefined;
      const location = await projects.findPreview(project.id);
      // The user has changed the project while it slept, on any node, and an open page still shows the old app.
      if (!location && project.usedAt > this.seenUseAt) {
        this.wantedUntil = Math.max(this.wantedUntil, project.usedAt + WANTED_FOR_MS);
      }
      this.seenUseAt = project.usedAt;
      return location;
    } catch (error) {
      if (!hasCode(error, 'not_found')) throw error;
      this.projectId = undefined;
      return undefined;
    }
  }

  private async open(gapMs: number): Promise<void> {
    if (this.projectId === undefined || this.isOpening || Date.now() - this.openedAt < gapMs) return;
    this.isOpening = true;
    try {
      const { url } = await this.options.projects.openPreview(this.projectId);
      if (url !== this.location?.url) this.expire();
      if (!this.location && ++this.silentStarts >= MAX_SILENT_STARTS) this.fail();
    } catch (error) {
      this.expire();
      // A run is starting it.
      if (hasCode(error, 'busy')) return;
      this.fail();
      // The project's own fault, or a gate's denial, is no news to the host.
      if (!(error instanceof BuildloopError && httpStatusOf(error) < 500)) this.options.onError(error);
    } finally {
      this.isOpening = false;
      this.openedAt = Date.now();
    }
  }

  private fail(): void {
    this.retryAt = Date.now() + COOLDOWN_MS;
    this.wantedUntil = 0;
    this.silentStarts = 0;
  }
}
