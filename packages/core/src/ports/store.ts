import type { Entry, EntryBody } from '../protocol/events.js';

export interface ProjectRecord {
  id: string;
  /** The project type, locked at creation. */
  type: string;
  /** The number of the latest entry, or 0. */
  seq: number;
  /** The run that has started and not finished. */
  activeRunId: string | null;
  sandboxId: string | null;
}

/** The right to run a project. Each new holder gets a higher epoch. */
export interface Lease {
  projectId: string;
  epoch: number;
}

export interface AppendOptions {
  /** Throw `lease_lost` if this lease was released or taken over. */
  lease?: Lease;
  /** Append only if the project's `seq` is still this. */
  ifSeq?: number;
  /** Set the project's `activeRunId` in the same transaction. */
  activeRunId?: string | null;
}

/** Keeps projects and their logs. It is the one part that must be reliable. Values are copied in and out. */
export interface Store {
  /** Returns the existing project unchanged if there is one. */
  createProject(project: { id: string; type: string }): Promise<ProjectRecord>;
  getProject(projectId: string): Promise<ProjectRecord | undefined>;
  setSandbox(projectId: string, sandboxId: string): Promise<void>;

  /** Appends all the entries or none. Returns the number of the last, or nothing if `ifSeq` did not hold. */
  append(projectId: string, entries: EntryBody[], options?: AppendOptions): Promise<number | undefined>;
  /** The entries after `after`, in order, and at most `limit` of them. An unknown project has none. */
  read(projectId: string, range: { after: number; limit: number }): Promise<Entry[]>;

  /** Returns nothing while another lease is live. */
  acquireLease(projectId: string, ttlMs: number): Promise<Lease | undefined>;
  /** Returns false if the lease was released or taken over. */
  renewLease(lease: Lease, ttlMs: number): Promise<boolean>;
  releaseLease(lease: Lease): Promise<void>;

  close(): Promise<void>;
}
