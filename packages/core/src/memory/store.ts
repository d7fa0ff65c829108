import { numbered } from '../log/journal.js';
import type { Lease, ProjectRecord, Store } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';

interface StoredProject {
  record: ProjectRecord;
  /** JSON, so that values behave as they do in a database. */
  entries: string[];
  epoch: number;
  /** Absent once released. */
  leaseExpiresAt?: number;
}

/** A store that lasts as long as the process. */
export function memoryStore(): Store {
  const projects = new Map<string, StoredProject>();

  function existing(projectId: string): StoredProject {
    const project = projects.get(projectId);
    if (!project) throw new BuildloopError('not_found', `There is no project "${projectId}".`);
    return project;
  }

  function holds({ projectId, epoch }: Lease): boolean {
    const project = existing(projectId);
    return project.epoch === epoch && project.leaseExpiresAt !== undefined;
  }

  return {
    async createProject({ id, type }) {
      if (!projects.has(id)) {
        projects.set(id, { record: { id, type, seq: 0, activeRunId: null, sandboxId: null }, entries: [], epoch: 0 });
      }
      return { ...existing(id).record };
    },

    async getProject(projectId) {
      const project = projects.get(projectId);
      return project && { ...project.record };
    },

    async setSandbox(projectId, sandboxId) {
      existing(projectId).record.sandboxId = sandboxId;
    },

    async append(projectId, bodies, { lease, ifSeq, activeRunId } = {}) {
      const { record, entries } = existing(projectId);
      if (lease && !holds(lease)) {
        throw new BuildloopError('lease_lost', `This worker does not hold project "${projectId}" any more.`);
      }
      if (ifSeq !== undefined && ifSeq !== record.seq) return undefined;
      record.seq = entries.push(...numbered(bodies, record.seq).map((entry) => JSON.stringify(entry)));
      if (activeRunId !== undefined) record.activeRunId = activeRunId;
      return record.seq;
    },

    async read(projectId, { after, limit }) {
      return (projects.get(projectId)?.entries ?? []).slice(after, after + limit).map((json) => JSON.parse(json));
    },

    async acquireLease(projectId, ttlMs) {
      const project = existing(projectId);
      if ((project.leaseExpiresAt ?? 0) > Date.now()) return undefined;
      project.leaseExpiresAt = Date.now() + ttlMs;
      return { projectId, epoch: ++project.epoch };
    },

    async renewLease(lease, ttlMs) {
      if (!holds(lease)) return false;
      existing(lease.projectId).leaseExpiresAt = Date.now() + ttlMs;
      return true;
    },

    async releaseLease(lease) {
      if (holds(lease)) existing(lease.projectId).leaseExpiresAt = undefined;
    },

    async close() {},
  };
}
