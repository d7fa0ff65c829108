import type { Entry, EntryBody } from '../protocol/events.js';
import type { Project, SiteLogLine } from '../protocol/projects.js';

/** A project as a store keeps it. */
export interface ProjectRecord extends Project {
  /** The id of the project's sandbox, or `null` if the project has none. */
  sandboxId: string | null;
}

/** A worker's exclusive right to run a project. */
export interface Lease {
  /** The id of the leased project. */
  projectId: string;
  /** The lease's number. Each new lease on the project has a higher epoch. */
  epoch: number;
  /** Whether the previous lease expired without being released. Its holder may be dead or may still be working. */
  tookOver: boolean;
}

/** Conditions and updates for `Store.append()`. The store applies them in the same transaction as the entries. */
export interface AppendOptions {
  /** The writer's lease. If the lease was released or taken over, the store must throw `lease_lost`. */
  lease?: Lease;
  /** The expected `seq` of the project. If the project's `seq` differs, the store must append nothing. */
  ifSeq?: number;
  /** The project's new `activeRunId`. */
  activeRunId?: string | null;
  /** The time from which the project needs a worker, in milliseconds since 1970: 0 for now, or `null` for never. */
  dueAt?: number | null;
  /**
   * The project's new slug, which frees its previous slug. If another project has the slug, the store must throw
   * `already_exists`.
   */
  slug?: string;
  /** The project's new `title`. */
  title?: string;
  /** The project's new `metadata`, which replaces the existing metadata. */
  metadata?: Record<string, unknown>;
  /** Whether to set the project's `usedAt` to its new `updatedAt`. */
  isUse?: boolean;
}

/** Selects a page of projects for `Store.recentProjects()`. */
export interface RecentRange {
  /** Selects only the projects whose id starts with this prefix. */
  prefix: string;
  /** Selects only the projects that sort after this project, even if this project no longer exists. */
  after?: Pick<Project, 'id' | 'usedAt'>;
  /** The maximum number of projects to return. */
  limit: number;
}

/** Selects entries for `Store.read()`. */
export interface ReadRange {
  /** Selects only the entries whose `seq` is greater than this number. */
  after: number;
  /** The maximum number of entries to return. */
  limit: number;
  /** Selects only the entries of these types. */
  types?: Entry['type'][];
}

/** State that the engine has computed from a project's log. Snapshots are only a cache, so a store may discard them. */
export interface Snapshot {
  /** The sequence number of the last entry that the snapshot includes. */
  seq: number;
  /** The serialized state. */
  bytes: Uint8Array;
}

/** A file's content, identified by its hash. */
export interface StoredBlob {
  /** The SHA-256 of the content, in hex. */
  hash: string;
  /** The content. */
  bytes: Uint8Array;
}

/**
 * Stores projects, their logs and their files' content. The store is the only part of a deployment that must be
 * reliable. A store must copy the values that it receives and returns, and must throw `not_found` for a write to a
 * project that does not exist. Test a custom store with `storeConformance()`.
 */
export interface Store {
  /** Creates a project and returns it. If the project already exists, returns the existing project unchanged. */
  createProject(project: { id: string; type: string }): Promise<ProjectRecord>;
  /** Returns the project with this id, or `undefined` if there is none. */
  getProject(projectId: string): Promise<ProjectRecord | undefined>;
  /** Returns the project with this preview key, or `undefined` if there is none. */
  getProjectByPreviewKey(previewKey: string): Promise<ProjectRecord | undefined>;
  /** Returns the project with this slug, or `undefined` if there is none. */
  getProjectBySlug(slug: string): Promise<ProjectRecord | undefined>;
  /** Returns up to `limit` projects, ordered by the UTF-8 bytes of their ids, starting after the id `after`. */
  listProjects(range: { after?: string; limit: number }): Promise<ProjectRecord[]>;
  /** Returns projects ordered by `usedAt`, latest first, and then by id. */
  recentProjects(range: RecentRange): Promise<ProjectRecord[]>;
  /**
   * Deletes a project with its logs, snapshots and slug, and the blobs that no other project holds. Returns `false` if
   * the project does not exist or its `seq` is not `ifSeq`.
   */
  deleteProject(projectId: string, options: { ifSeq: number }): Promise<boolean>;
  /** Sets the project's `sandboxId` if its current value is `ifWas`. Otherwise changes nothing and returns `false`. */
  setSandbox(projectId: string, sandboxId: string | null, options: { ifWas: string | null }): Promise<boolean>;
  /** Gives the project a new random `previewKey`. The old key no longer finds a project. */
  rotatePreviewKey(projectId: string): Promise<void>;

  /**
   * Appends entries to the project's log atomically. Returns the sequence number of the last entry, or `undefined` if
   * the project's `seq` was not `ifSeq`.
   */
  append(projectId: string, entries: EntryBody[], options?: AppendOptions): Promise<number | undefined>;
  /**
   * Returns up to `limit` entries that follow entry number `after`, in order. Returns an empty array for an unknown
   * project.
   */
  read(projectId: string, range: ReadRange): Promise<Entry[]>;

  /**
   * Saves a snapshot, replacing the project's snapshot of the same name. Does nothing unless the project exists and its
   * `createdAt` is `ifCreatedAt`.
   */
  putSnapshot(projectId: string, name: string, snapshot: Snapshot, options: { ifCreatedAt: number }): Promise<void>;
  /** Returns the project's snapshot of this name, or `undefined` if there is none. */
  getSnapshot(projectId: string, name: string): Promise<Snapshot | undefined>;

  /**
   * Stores blobs for a project. The project holds the blobs permanently, or until `dropReleaseBlobs()` if `releaseId`
   * is set. Content that is already in the store is not stored again.
   */
  putBlobs(projectId: string, blobs: StoredBlob[], options?: { releaseId: string }): Promise<void>;
  /**
   * Returns the blobs in the order of `hashes`. The result has `undefined` for each blob that this project does not
   * hold.
   */
  getBlobs(projectId: string, hashes: string[]): Promise<(Uint8Array | undefined)[]>;
  /**
   * Lets the project `to` hold blobs of the project `from` without copying them. If `from` does not hold one of the
   * blobs, the method shares none and throws `not_found`.
   */
  shareBlobs(from: string, to: string, hashes: string[]): Promise<void>;
  /** Returns the ids of the releases for which the project holds blobs, in any order. */
  releasesWithBlobs(projectId: string): Promise<string[]>;
  /**
   * Removes one release's hold on its blobs, and deletes the blobs that nothing else holds. The method succeeds if the
   * release has no blobs.
   */
  dropReleaseBlobs(projectId: string, releaseId: string): Promise<void>;

  /** Appends lines to the log of the project's published server, and discards all but the last `keep` lines. */
  addToSiteLog(projectId: string, lines: SiteLogLine[], options: { keep: number }): Promise<void>;
  /**
   * Returns the log of the project's published server, oldest line first. Returns an empty array for an unknown
   * project.
   */
  readSiteLog(projectId: string): Promise<SiteLogLine[]>;

  /** Acquires the project's lease for `ttlMs` milliseconds. Returns `undefined` if another lease is still valid. */
  acquireLease(projectId: string, ttlMs: number): Promise<Lease | undefined>;
  /**
   * Extends a lease to `ttlMs` milliseconds from now. Returns `false` if the lease was released or taken over, or if
   * the project no longer exists.
   */
  renewLease(lease: Lease, ttlMs: number): Promise<boolean>;
  /**
   * Releases a lease. Does nothing if the lease was already released or taken over, or if the project no longer exists.
   */
  releaseLease(lease: Lease): Promise<void>;
  /**
   * Returns the ids of up to `limit` projects whose `dueAt` has passed and that have no valid lease, earliest `dueAt`
   * first.
   */
  dueProjects(limit: number): Promise<string[]>;

  /** Closes the store and its connections. */
  close(): Promise<void>;
}
