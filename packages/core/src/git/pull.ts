import { assertStorable } from '../files/given-files.js';
import { changesBetween, checkpointAfter, hasEverHeld } from '../log/checkpoints.js';
import { busy } from '../log/project-log.js';
import { BuildloopError } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
import type { Pulled } from '../protocol/projects.js';
import { listed } from '../text/clip.js';
import type { Meeting, Sync } from './history.js';
import { type Merged, merge } from './merge.js';
import type { Repository } from './repository.js';
import { loadTree, saveTree } from './stored-tree.js';

/** How far back a branch is searched for a commit that the project knows: at first, and at most. */
const SEARCHED_COMMITS = [200, 20_000];

export async function pull(
  { log, ledger, blobs, repository, branch }: Meeting,
  { resolve = false }: { resolve?: boolean },
): Promise<Omit<Pulled, 'conflicts'> & Pick<Merged, 'conflicts'>> {
  const { url } = repository;
  const { state } = ledger;
  const { commit, from } = await fetchBranch(repository, branch, state.syncs);
  const files = await repository.filesAt(commit);
  const contents = new Map(files.map(({ file, bytes }) => [file.hash, bytes]));
  const theirs = new Map(files.map(({ path, file }) => [path, file]));
  const base = await loadTree(blobs, from?.tree);

  // An edit that comes during a merge calls for another.
  while (true) {
    await ledger.sync();
    const { checkpointId: before = '', tree } = state.files;
    const ours = new Map(tree);
    const merged = await merge(
      { base, ours, theirs, read: async (path, file) => contents.get(file.hash) ?? blobs.read(path, file) },
      repository,
    );
    const paths = [...merged.conflicts.keys()];
    if (paths.length > 0 && !resolve)
      throw new BuildloopError('conflict', `Nothing was pulled, since both sides have changed ${listed(paths)}.`, {
        paths,
      });
    const changes = changesBetween(ours, merged.tree);
    const brought = changes.flatMap(({ path, file }) => (file ? { path, file } : []));
    assertStorable(merged.tree, brought);
    await blobs.save([...files.filter(({ path, file }) => !hasEverHeld(state.files, path, file)), ...merged.made]);

    const synced: EntryBody = {
      ...{ type: 'git_synced', how: 'pull', url, branch, commit, upTo: from?.upTo },
      tree: await saveTree(blobs, theirs),
      ...(paths.length > 0 && { conflicts: paths }),
    };
    const entries = await ledger.commit(({ files: now, run }) => {
      if (run !== 'none') throw busy(log.projectId);
      if (now.checkpointId !== before) return { entries: [] };
      return {
        entries:
          changes.length > 0 ? [checkpointAfter(now, { reason: 'edit', changes, pulled: true }), synced] : [synced],
      };
    });
    if (entries.length === 0) continue;
    const { checkpointId = '' } = state.files;
    return { branch, commit, checkpointId, changedFiles: changes.map(({ path }) => path), conflicts: merged.conflicts };
  }
}

/**
 * Gives the branch's tip, and the nearest commit behind it that the project has met. If there is none, as in a repository that
 * was made anew, the merge has no base: it then deletes nothing, and each file that differs is a conflict.
 */
async function fetchBranch(
  repository: Repository,
  branch: string,
  syncs: Sync[],
): Promise<{ commit: string; from?: Sync }> {
  const known = new Map(syncs.map((sync) => [sync.commit, sync]));
  let commit = '';
  for (const depth of SEARCHED_COMMITS) {
    const ancestors = await repository.fetch(`refs/heads/${branch}`, depth);
    commit = ancestors[0] ?? '';
    const from = known.get(ancestors.find((each) => known.has(each)) ?? '');
    if (from || known.size === 0 || ancestors.length < depth) return { commit, from };
  }
  return { commit };
}
