// Turns what a project has done since it last met a branch into commits on top of that branch.
import { changesBetween, type Tree } from '../log/checkpoints.js';
import type { BuildloopError } from '../protocol/errors.js';
import type { FileChange, FileVersion } from '../protocol/events.js';
import { listed } from '../text/clip.js';
import type { GitHistory, Sync } from './history.js';
import type { NewCommit } from './repository.js';
import { isSameInGit } from './stored-tree.js';

interface Group {
  subject?: string;
  runId?: string;
  files: Map<string, FileVersion | null>;
}

interface Planning {
  history: GitHistory;
  /** Where the branch is. Absent if it is to begin with these commits. */
  parent?: Sync;
  /** That commit's files. */
  remote: Tree;
  isLeftOut(path: string): boolean;
  /** Why no commit may have these changes, if none may. */
  whyUnfit(changes: FileChange[], isLast: boolean): Promise<BuildloopError | undefined>;
}

/** Gives the commits, and the files that the branch has after them. */
export async function planCommits(planning: Planning): Promise<{ commits: NewCommit[]; tree: Tree }> {
  const { history, isLeftOut, whyUnfit } = planning;
  const tree = new Map(planning.remote);
  const commits: NewCommit[] = [];
  const differing = (files: Group['files']): FileChange[] =>
    [...files].flatMap(([path, file]) => (isLeftOut(path) || isSameInGit(tree.get(path), file) ? [] : { path, file }));

  const groups = groupsOf(planning);
  // The last commit leaves the branch as the project is, whatever no group accounts for.
  const final = groups.at(-1) ?? { subject: 'Bring the files up to date', files: new Map() };
  const isMinor = (path: string): boolean =>
    history.files.lastChange.get(path)?.reason === 'install' || history.files.appFiles.has(path);
  let held: Group[] = [];
  for (const group of [...groups.slice(0, -1), final]) {
    held.push(group);
    const files = new Map(held.flatMap((each) => [...each.files]));
    const changes = differing(
      group === final ? new Map(changesBetween(tree, history.files.tree).map(({ path, file }) => [path, file])) : files,
    );
    const isOnlyMinor = group === final && changes.every(({ path }) => isMinor(path) && !files.has(path));
    const unfit = await whyUnfit(changes, group === final);
    if (unfit && group === final) throw unfit;
    // A version with a key or an open conflict in it goes into one commit with the work that put it right.
    if (unfit) continue;
    const [subject = editSubject(changes), ...more] = new Set(held.flatMap((each) => each.subject ?? []));
    held = [];
    if (changes.length === 0 || isOnlyMinor) continue;
    commits.push({ message: [subject, more.join('\n')].filter(Boolean).join('\n\n'), changes });
    for (const { path, file } of changes) {
      if (file) tree.set(path, file);
      else tree.delete(path);
    }
  }
  return { commits, tree };
}

function editSubject(changes: FileChange[]): string {
  const paths = changes.map(({ path }) => path);
  return `${changes.every(({ file }) => !file) ? 'Delete' : 'Edit'} ${listed(paths, 2)}`;
}

/** One for each run or edit. Those from before a pull are put after it, as a rebase would. */
function groupsOf({ history, parent }: Planning): Group[] {
  const groups: Group[] = [];
  let minor: FileChange[] = [];
  const start = history.changes.findIndex(({ checkpointId }) => checkpointId === parent?.upTo) + 1;
  for (const { seq, kind, runId, subject, changes } of history.changes.slice(start)) {
    if (kind === 'minor') {
      minor = minor.concat(changes);
    } else if (kind === 'pull' && seq < (parent?.seq ?? 0)) {
      for (const { path, file } of changes) {
        const touching = groups.filter(({ files }) => files.has(path));
        for (const { files } of touching) files.delete(path);
        touching.at(-1)?.files.set(path, file);
      }
      const pulled = new Set(changes.map(({ path }) => path));
      minor = minor.filter(({ path }) => !pulled.has(path));
    } else {
      if (!runId || groups.at(-1)?.runId !== runId) groups.push({ subject, runId, files: new Map() });
      for (const { path, file } of [...minor.splice(0), ...changes]) groups.at(-1)?.files.set(path, file);
    }
  }
  return groups;
}
