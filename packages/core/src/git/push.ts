import { posix } from 'node:path';
import type { Blobs } from '../files/blobs.js';
import { isClutter } from '../files/clutter.js';
import { ignoreTest } from '../files/ignore.js';
import { changesBetween, type Tree } from '../log/checkpoints.js';
import { APP_FOLDER_FILE, isEnvFile } from '../ports/project-paths.js';
import { BuildloopError } from '../protocol/errors.js';
import type { FileChange, FileVersion } from '../protocol/events.js';
import type { Pushed } from '../protocol/projects.js';
import { isPublicName } from '../secrets/env-files.js';
import { privateVariablesOf, secretsFrom, secretsInCode } from '../secrets/in-build.js';
import type { Secrets } from '../secrets/secrets.js';
import type { Meeting, Sync } from './history.js';
import { CONFLICT_MARKER } from './merge.js';
import { planCommits } from './plan-commits.js';
import { isSameInGit, loadTree, saveTree } from './stored-tree.js';

export async function push(
  meeting: Meeting,
  author: { name: string; email: string },
  secrets: Secrets,
): Promise<Pushed> {
  const { ledger, blobs, repository, branch } = meeting;
  const { state: history } = ledger;
  const { tree: own, checkpointId: upTo } = history.files;
  const tip = await repository.tipOf(branch);
  const parent = await parentOf(meeting, tip);
  const remote = await loadTree(blobs, parent?.tree);
  const isIgnored = await ignoredIn(own, blobs);
  // As in git, a file that the branch has is not ignored.
  const isPrivate = (path: string): boolean => isEnvFile(path) || (isIgnored(path) && !remote.has(path));
  const variables = [
    ...Object.entries(secrets.env).filter(([name]) => !isPublicName(name)),
    ...(await privateVariablesOf(own, blobs)),
  ];
  const envVersions = history.changes.flatMap(({ changes }) =>
    changes.flatMap(({ path, file }): [string, FileVersion][] => (file && isEnvFile(path) ? [[path, file]] : [])),
  );
  // A key that has been replaced may still work, so no earlier commit has it either.
  const everHeld = [...variables, ...(await privateVariablesOf(envVersions, blobs))];
  const [inLast, inEarlier] = [secretsInCode(variables), secretsInCode(everHeld)];
  const conflicted = new Set(history.syncs.flatMap(({ conflicts = [] }) => conflicts));

  const { commits, tree } = await planCommits({
    ...{ history, parent, remote },
    isLeftOut: (path) => isPrivate(path) || isClutter(path) || path === APP_FOLDER_FILE,
    whyUnfit: (changes, isLast) =>
      whyUnfit(changes, { blobs, conflicted, remote, secrets: isLast ? inLast : inEarlier }),
  });
  const hidden = secretsFrom(everHeld);
  const masked = commits.map(({ message, changes }) => ({ message: hidden.mask(message), changes }));
  const commit = commits.length > 0 ? await repository.commit(masked, parent?.commit, author, blobs) : parent?.commit;
  if (!commit) throw new BuildloopError('not_found', 'The project has no files that may be pushed.');
  if (commit !== tip && !(await repository.push(commit, branch))) throw movedOn(branch);

  const entry = {
    type: 'git_synced',
    how: 'push',
    url: repository.url,
    branch,
    commit,
    upTo,
    tree: await saveTree(blobs, tree),
  } as const;
  await ledger.commit(() => ({ entries: [entry] }));
  const leftOut = changesBetween(tree, own).filter(
    ({ path, file }) => isPrivate(path) && !isSameInGit(tree.get(path), file),
  );
  return { branch, commit, commits: commits.length, leftOut: leftOut.map(({ path }) => path) };
}

/** The commit to build on, which it fetches: the branch's own, or for a new branch the last that the project met there. */
async function parentOf({ ledger, repository, branch }: Meeting, tip: string | undefined): Promise<Sync | undefined> {
  const { syncs } = ledger.state;
  if (tip) {
    const [commit] = await repository.fetch(`refs/heads/${branch}`, 1);
    const known = syncs.findLast((sync) => sync.commit === commit);
    if (known) return known;
    throw movedOn(branch);
  }
  const last = syncs.findLast(({ url }) => url === repository.url) ?? syncs.at(-1);
  // Another repository lacks that commit, and gets the whole history.
  const isThere = last && (await repository.has(last.commit));
  return isThere ? last : undefined;
}

function movedOn(branch: string): BuildloopError {
  return new BuildloopError(
    'conflict',
    `The branch ${branch} has commits that the project lacks. Pull first, or push to another branch.`,
    { paths: [] },
  );
}

async function ignoredIn(tree: Tree, blobs: Blobs): Promise<(path: string) => boolean> {
  const rules: [string, Uint8Array][] = [];
  for await (const batch of blobs.load(
    [...tree].filter(([path, { link }]) => !link && posix.basename(path) === '.gitignore'),
  ))
    for (const { path, bytes } of batch) rules.push([posix.dirname(path), bytes]);
  return ignoreTest(rules);
}

async function whyUnfit(
  changes: FileChange[],
  { blobs, conflicted, remote, secrets }: { blobs: Blobs; conflicted: Set<string>; remote: Tree; secrets: Secrets },
): Promise<BuildloopError | undefined> {
  const suspects = changes.flatMap(({ path, file }): [string, FileVersion][] =>
    file && (secrets.masksAnything || conflicted.has(path)) ? [[path, file]] : [],
  );
  for await (const batch of blobs.load(suspects)) {
    for (const { path, bytes } of batch) {
      const text = new TextDecoder().decode(bytes);
      if (conflicted.has(path) && CONFLICT_MARKER.test(text))
        return new BuildloopError(
          'conflict',
          `Nothing was pushed, since ${path} still has the markers of a conflict.`,
          { paths: [path] },
        );
      // One that the branch has already cannot be kept from it.
      const name =
        secrets.nameIn(text) && secrets.nameIn(text, new TextDecoder().decode(await blobs.find(remote, path)));
      if (name)
        return new BuildloopError(
          'invalid_input',
          `Nothing was pushed, since ${path} holds the value of the secret ${name}. Change the file to read the environment variable instead.`,
        );
    }
  }
  return undefined;
}
