import type { Entry, EntryBody } from '../protocol/events.js';
import type { Project, SiteLogLine } from '../protocol/projects.js';

export interface ProjectRecord extends Project {
  sandboxId: string | null;
}

/** The right to run a project. Each new holder gets a higher epoch. */
export interface Lease {
  projectId: string;
  epoch: number;
  /** Whether the lease before it ran out and was not released. Its holder may be dead, or may still be working. */
  tookOver: boolean;
}

export interface AppendOptions {
  /** Throw `lease_lost` if this lease was released or taken over. */
  lease?: Lease;
  /** Append only if the project's `seq` is still this. */
  ifSeq?: number;
  /** Set the project's `activeRunId` in the same transaction. */
  activeRunId?: string | null;
  /** Set, in the same transaction, the time from which the project needs a worker: 0 for now, `null` for never. */
  dueAt?: number | null;
  /** Give the project this slug in the same transaction, and free the one that it had. Throw `already_exists` if it is another's. */
  slug?: string;
  /** Set the project's `title` in the same transaction. */
  title?: string;
  /** Replace the project's `metadata` in the same transaction. */
  metadata?: Record<string, unknown>;
  /** Set the project's `usedAt` to its new `updatedAt`. */
  isUse?: boolean;
}

export interface RecentRange {
  /** Only projects whose ids begin with it. */
  prefix: string;
  /** Only those that come after this one in the order, whether or not it still exists. */
  after?: Pick<Project, 'id' | 'usedAt'>;
  limit: number;
}

export interface ReadRange {
  after: number;
  limit: number;
  /** Only entries of these types. */
  types?: Entry['type'][];
}

/** What the engine has folded from a log as far as entry `seq`. It only saves reading, so a store may forget one. */
export interface Snapshot {
  seq: number;
  bytes: Uint8Array;
}

/** A file's content, named by its SHA-256 in hex. */
export interface StoredBlob {
  hash: string;
  bytes: Uint8Array;
}

/**
 * Keeps projects, their logs and their files' content. It is the one part that must be reliable. Values are copied in
 * and out. Writing to a project that does not exist throws `not_found`. `storeConformance` tests all of this.
 */
export interface Store {
  /** Returns the existing project unchanged if there is one. */
  createProject(project: { id: string; type: string }): Promise<ProjectRecord>;
  getProject(projectId: string): Promise<ProjectRecord | undefined>;
  getProjectByPreviewKey(previewKey: string): Promise<ProjectRecord | undefined>;
  getProjectBySlug(slug: string): Promise<ProjectRecord | undefined>;
  /** In the order of their ids' UTF-8 bytes, starting after the id `after`. */
  listProjects(range: { after?: string; limit: number }): Promise<ProjectRecord[]>;
  /** The latest `usedAt` first, and then in the order of their ids. */
  recentProjects(range: RecentRange): Promise<ProjectRecord[]>;
  /** Deletes its logs, snapshots and slug too, and the blobs that no other project holds. Returns false if it is gone or `ifSeq` did not hold. */
  deleteProject(projectId: string, options: { ifSeq: number }): Promise<boolean>;
  /** Returns false, and changes nothing, unless the project's sandbox is still `ifWas`. */
  setSandbox(projectId: string, sandboxId: string | null, options: { ifWas: string | null }): Promise<boolean>;
  /** Draws a new `previewKey`. The old one then finds no project. */
  rotatePreviewKey(projectId: string): Promise<void>;

  /** Appends all the entries or none. Returns the number of the last, or nothing if `ifSeq` did not hold. */
  append(projectId: string, entries: EntryBody[], options?: AppendOptions): Promise<number | undefined>;
  /** The entries after `after`, in order, and at most `limit` of them. An unknown project has none. */
  read(projectId: string, range: ReadRange): Promise<Entry[]>;

  /** Replaces the project's snapshot of this name. Does nothing unless the project exists, and was created at `ifCreatedAt`. */
  putSnapshot(projectId: string, name: string, snapshot: Snapshot, options: { ifCreatedAt: number }): Promise<void>;
  getSnapshot(projectId: string, name: string): Promise<Snapshot | undefined>;

  /** The project holds these for good, or with `releaseId` until `dropReleaseBlobs`. Content that is there already is not stored again. */
  putBlobs(projectId: string, blobs: StoredBlob[], options?: { releaseId: string }): Promise<void>;
  /** In the order asked. Gives nothing for a blob that this project does not hold. */
  getBlobs(projectId: string, hashes: string[]): Promise<(Uint8Array | undefined)[]>;
  /** Lets `to` hold blobs of `from` without a copy. Throws `not_found`, and shares none, if `from` lacks one. */
  shareBlobs(from: string, to: string, hashes: string[]): Promise<void>;
  /** The ids of the releases for which the project holds blobs, in any order. */
  releasesWithBlobs(projectId: string): Promise<string[]>;
  /** Lets go of one release's blobs, and deletes those that nothing else holds. It succeeds if there are none. */
  dropReleaseBlobs(projectId: string, releaseId: string): Promise<void>;

  /** Adds to what the project's published server has printed, and forgets all but the last `keep` lines. */
  addToSiteLog(projectId: string, lines: SiteLogLine[], options: { keep: number }): Promise<void>;
  /** Oldest first. An unknown project has none. */
  readSiteLog(projectId: string): Promise<SiteLogLine[]>;

  /** Returns nothing while another lease is live. */
  acquireLease(projectId: string, ttlMs: number): Promise<Lease | undefined>;
  /** Returns false if the lease was released or taken over, or the project is gone. */
  renewLease(lease: Lease, ttlMs: number): Promise<boolean>;
  /** Does nothing in those cases. */
  releaseLease(lease: Lease): Promise<void>;
  /** The ids of projects whose `dueAt` has come and that have no live lease, the longest due first. */
  dueProjects(limit: number): Promise<string[]>;

  close(): Promise<void>;
}
