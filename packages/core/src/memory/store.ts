import { randomBytes } from 'node:crypto';
import { numbered } from '../log/journal.js';
import type { Lease, ProjectRecord, RecentRange, Snapshot, Store } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { SiteLogLine } from '../protocol/projects.js';

interface StoredProject {
  record: ProjectRecord;
  /** JSON, so that values behave as they do in a database. */
  entries: { type: string; json: string }[];
  snapshots: Map<string, Snapshot>;
  /** Forks share the arrays, which go when the last project that holds them does. */
  blobs: Map<string, Uint8Array>;
  /** By release. */
  releaseBlobs: Map<string, Map<string, Uint8Array>>;
  siteLog: SiteLogLine[];
  slug?: string;
  dueAt: number | null;
  epoch: number;
  /** Absent once released. */
  leaseExpiresAt?: number;
}

const compareIds = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));
const byRecentUse = (a: Required<RecentRange>['after'], b: typeof a): number =>
  b.usedAt - a.usedAt || compareIds(a.id, b.id);
const copyOf = (record: ProjectRecord): ProjectRecord => ({ ...record, metadata: structuredClone(record.metadata) });
const newPreviewKey = (): string => randomBytes(16).toString('hex');
const isLeased = ({ leaseExpiresAt = 0 }: StoredProject): boolean => leaseExpiresAt > Date.now();

function blobOf({ blobs, releaseBlobs }: StoredProject, hash: string): Uint8Array | undefined {
  return [blobs, ...releaseBlobs.values()].find((held) => held.has(hash))?.get(hash);
}

const made = new WeakSet<Store>();

export function isInMemory(store: Store): boolean {
  return made.has(store);
}

/**
 * Creates a store that keeps its data in memory, so the data is lost when the process exits. This is the default
 * `store` of an `Orchestrator`.
 *
 * @example
 * ```ts
 * import { memoryStore, Orchestrator } from '@buildloop/core';
 *
 * const builder = new Orchestrator({ models, sandbox, store: memoryStore() });
 * ```
 */
export function memoryStore(): Store {
  const projects = new Map<string, StoredProject>();
  const bySlug = new Map<string | undefined, ProjectRecord>();
  // One counter, so that an old lease does not fit a project that was deleted and made again.
  let lastEpoch = 0;
  // The engine tells a project from a deleted one of the same id by `createdAt`, and both can be made in one millisecond.
  const justDeleted = new Map<string, number>();

  function existing(projectId: string): StoredProject {
    const project = projects.get(projectId);
    if (!project) throw new BuildloopError('not_found', `There is no project "${projectId}".`);
    return project;
  }

  function holds({ projectId, epoch }: Lease): boolean {
    const project = projects.get(projectId);
    return project?.epoch === epoch && project.leaseExpiresAt !== undefined;
  }

  const store: Store = {
    async createProject({ id, type }) {
      if (!projects.has(id)) {
        const now = Math.max(Date.now(), (justDeleted.get(id) ?? 0) + 1);
        const given = { id, type, previewKey: newPreviewKey(), createdAt: now, updatedAt: now, usedAt: now };
        const record = { ...given, title: null, metadata: {}, seq: 0, activeRunId: null, sandboxId: null };
        const content = { entries: [], snapshots: new Map(), blobs: new Map(), releaseBlobs: new Map(), siteLog: [] };
        projects.set(id, { record, ...content, dueAt: null, epoch: 0 });
      }
      return copyOf(existing(id).record);
    },

    async getProject(projectId) {
      const project = projects.get(projectId);
      return project && copyOf(project.record);
    },

    async getProjectByPreviewKey(previewKey) {
      const project = [...projects.values()].find(({ record }) => record.previewKey === previewKey);
      return project && copyOf(project.record);
    },

    async getProjectBySlug(slug) {
      const record = bySlug.get(slug);
      return record && copyOf(record);
    },

    async listProjects({ after = '', limit }) {
      const ids = [...projects.keys()].filter((id) => compareIds(id, after) > 0).sort(compareIds);
      return ids.slice(0, limit).map((id) => copyOf(existing(id).record));
    },

    async recentProjects({ prefix, after, limit }) {
      return [...projects.values()]
        .map(({ record }) => record)
        .filter((record) => record.id.startsWith(prefix) && (!after || byRecentUse(after, record) < 0))
        .sort(byRecentUse)
        .slice(0, limit)
        .map(copyOf);
    },

    async deleteProject(projectId, { ifSeq }) {
      const project = projects.get(projectId);
      if (project?.record.seq !== ifSeq) return false;
      bySlug.delete(project.slug);
      for (const [id, createdAt] of justDeleted) if (createdAt < Date.now()) justDeleted.delete(id);
      justDeleted.set(projectId, project.record.createdAt);
      return projects.delete(projectId);
    },

    async setSandbox(projectId, sandboxId, { ifWas }) {
      const { record } = existing(projectId);
      if (record.sandboxId !== ifWas) return false;
      record.sandboxId = sandboxId;
      return true;
    },

    async rotatePreviewKey(projectId) {
      existing(projectId).record.previewKey = newPreviewKey();
    },

    async append(projectId, bodies, { lease, ifSeq, activeRunId, dueAt, slug, title, metadata, isUse } = {}) {
      const project = existing(projectId);
      const { record, entries } = project;
      if (lease && !holds(lease)) {
        throw new BuildloopError('lease_lost', `This worker no longer holds the lease on project "${projectId}".`);
      }
      if (ifSeq !== undefined && ifSeq !== record.seq) return undefined;
      if (slug !== undefined && slug !== project.slug) {
        if (bySlug.has(slug)) throw new BuildloopError('already_exists', `Another project has the slug "${slug}".`);
        bySlug.set(slug, record).delete(project.slug);
        project.slug = slug;
      }
      record.seq = entries.push(
        ...numbered(bodies, record.seq).map((entry) => ({ type: entry.type, json: JSON.stringify(entry) })),
      );
      record.updatedAt = Math.max(Date.now(), record.createdAt);
      if (isUse) record.usedAt = record.updatedAt;
      if (title !== undefined) record.title = title;
      if (metadata) record.metadata = JSON.parse(JSON.stringify(metadata));
      if (activeRunId !== undefined) record.activeRunId = activeRunId;
      if (dueAt !== undefined) project.dueAt = dueAt;
      return record.seq;
    },

    async read(projectId, { after, limit, types }) {
      const entries = projects.get(projectId)?.entries ?? [];
      const wanted = types
        ? entries.slice(after).filter(({ type }) => types.some((one) => one === type))
        : entries.slice(after, after + limit);
      return wanted.slice(0, limit).map(({ json }) => JSON.parse(json));
    },

    async putSnapshot(projectId, name, { seq, bytes }, { ifCreatedAt }) {
      const project = projects.get(projectId);
      if (project?.record.createdAt === ifCreatedAt) project.snapshots.set(name, { seq, bytes: new Uint8Array(bytes) });
    },

    async getSnapshot(projectId, name) {
      return structuredClone(projects.get(projectId)?.snapshots.get(name));
    },

    async putBlobs(projectId, blobs, options) {
      const project = existing(projectId);
      const held = options ? (project.releaseBlobs.get(options.releaseId) ?? new Map()) : project.blobs;
      for (const { hash, bytes } of blobs) held.set(hash, blobOf(project, hash) ?? new Uint8Array(bytes));
      if (options && held.size > 0) project.releaseBlobs.set(options.releaseId, held);
    },

    async getBlobs(projectId, hashes) {
      const project = projects.get(projectId);
      return hashes.map((hash) => project && blobOf(project, hash)?.slice());
    },

    async shareBlobs(from, to, hashes) {
      const [source, target] = [existing(from).blobs, existing(to).blobs];
      if (!hashes.every((hash) => source.has(hash))) {
        throw new BuildloopError('not_found', `Project "${from}" lacks some of the content to share.`);
      }
      for (const hash of hashes) target.set(hash, source.get(hash) as Uint8Array);
    },

    async releasesWithBlobs(projectId) {
      return [...(projects.get(projectId)?.releaseBlobs.keys() ?? [])];
    },

    async dropReleaseBlobs(projectId, releaseId) {
      projects.get(projectId)?.releaseBlobs.delete(releaseId);
    },

    async addToSiteLog(projectId, lines, { keep }) {
      const project = existing(projectId);
      project.siteLog = [...project.siteLog, ...structuredClone(lines)].slice(-keep);
    },

    async readSiteLog(projectId) {
      return structuredClone(projects.get(projectId)?.siteLog ?? []);
    },

    async acquireLease(projectId, ttlMs) {
      const project = existing(projectId);
      if (isLeased(project)) return undefined;
      const tookOver = project.leaseExpiresAt !== undefined;
      project.leaseExpiresAt = Date.now() + ttlMs;
      project.epoch = ++lastEpoch;
      return { projectId, epoch: project.epoch, tookOver };
    },

    async renewLease(lease, ttlMs) {
      if (!holds(lease)) return false;
      existing(lease.projectId).leaseExpiresAt = Date.now() + ttlMs;
      return true;
    },

    async releaseLease(lease) {
      if (holds(lease)) existing(lease.projectId).leaseExpiresAt = undefined;
    },

    async dueProjects(limit) {
      return [...projects.values()]
        .filter((project) => project.dueAt !== null && project.dueAt <= Date.now() && !isLeased(project))
        .sort((a, b) => Number(a.dueAt) - Number(b.dueAt))
        .slice(0, limit)
        .map(({ record }) => record.id);
    },

    async close() {},
  };
  made.add(store);
  return store;
}
