import { BuildloopError, type Store } from '@buildloop/core';
import { getBlobs, putBlobs, shareBlobs } from './blobs.js';
import { Connection } from './connection.js';
import type { Backend } from './database.js';
import { append, encode, read } from './entries.js';
import { dropReleaseBlobs, releasesWithBlobs } from './holdings.js';
import { acquireLease, dueProjects, updateLease } from './leases.js';
import {
  createProject,
  deleteProject,
  getProject,
  getProjectBySlug,
  listProjects,
  recentProjects,
  rotatePreviewKey,
  setSandbox,
} from './projects.js';
import { addToSiteLog, readSiteLog } from './site-log.js';
import { getSnapshot, putSnapshot } from './snapshots.js';

/** A driver would cut such an id short or alter it, and it could then name another project. */
function storable(id: string): string {
  if (id.isWellFormed() && !id.includes('\0')) return id;
  throw new BuildloopError(
    'invalid_input',
    `The id ${JSON.stringify(id)} is invalid, because it contains a NUL character or an unpaired surrogate.`,
  );
}

export function sqlStore(backend: Backend): Store {
  const connection = new Connection(backend);
  return {
    createProject: ({ id, type }) => connection.write((db) => createProject(db, storable(id), type)),
    getProject: (id) => connection.read((db) => getProject(db, 'id', storable(id))),
    getProjectByPreviewKey: (key) => connection.read((db) => getProject(db, 'preview_key', storable(key))),
    getProjectBySlug: (slug) => connection.read((db) => getProjectBySlug(db, storable(slug))),
    listProjects: ({ after = '', limit }) => connection.read((db) => listProjects(db, storable(after), limit)),
    recentProjects: (range) =>
      connection.read((db) => recentProjects(db, { ...range, prefix: storable(range.prefix) })),
    deleteProject: (id, { ifSeq }) => connection.write((db) => deleteProject(db, storable(id), ifSeq)),
    setSandbox: (id, sandboxId, { ifWas }) => connection.write((db) => setSandbox(db, storable(id), sandboxId, ifWas)),
    rotatePreviewKey: (id) => connection.write((db) => rotatePreviewKey(db, storable(id))),

    async append(id, entries, options = {}) {
      const encoded = entries.map(encode);
      return connection.write((db) => append(db, storable(id), encoded, options));
    },
    read: (id, range) => connection.read((db) => read(db, storable(id), range)),

    putSnapshot: (id, name, snapshot, { ifCreatedAt }) =>
      connection.write((db) => putSnapshot(db, storable(id), name, snapshot, ifCreatedAt)),
    getSnapshot: (id, name) => connection.read((db) => getSnapshot(db, storable(id), name)),

    putBlobs: (id, blobs, options) => connection.write((db) => putBlobs(db, storable(id), blobs, options?.releaseId)),
    getBlobs: (id, hashes) => connection.read((db) => getBlobs(db, storable(id), hashes)),
    shareBlobs: (from, to, hashes) => connection.write((db) => shareBlobs(db, storable(from), storable(to), hashes)),
    releasesWithBlobs: (id) => connection.read((db) => releasesWithBlobs(db, storable(id))),
    dropReleaseBlobs: (id, releaseId) => connection.write((db) => dropReleaseBlobs(db, storable(id), releaseId)),

    addToSiteLog: (id, lines, { keep }) => connection.write((db) => addToSiteLog(db, storable(id), lines, keep)),
    readSiteLog: (id) => connection.read((db) => readSiteLog(db, storable(id))),

    acquireLease: (id, ttlMs) => connection.write((db) => acquireLease(db, storable(id), ttlMs)),
    renewLease: (lease, ttlMs) => connection.write((db) => updateLease(db, lease, ttlMs)),
    releaseLease: async (lease) => void (await connection.write((db) => updateLease(db, lease, null))),
    dueProjects: (limit) => connection.read((db) => dueProjects(db, limit)),

    close: () => connection.close(),
  };
}
