import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withDeadline } from '../async/abort.js';
import type { Blobs, StoredFile } from '../files/blobs.js';
import { isClutter } from '../files/clutter.js';
import { givenFiles } from '../files/given-files.js';
import { TemplateProblem } from '../files/template-files.js';
import { BuildloopError } from '../protocol/errors.js';
import type { FileChange } from '../protocol/events.js';
import type { GivenFile } from '../protocol/projects.js';
import { explain } from './failures.js';
import { readCommit } from './read-commit.js';
import { isCommit, parseRemote, type Remote } from './remote.js';
import { GitFailure, type GitOptions, runGit } from './run-git.js';
import { gitModeOf } from './stored-tree.js';

const TIMEOUT_MS = 300_000;
const MAX_REFS_BYTES = 1_000_000;
/** An address was allowed as it is, so its server may not send git elsewhere. */
const SETTINGS = ['http.followRedirects=false', 'push.gpgSign=false', 'push.followTags=false'];
/** `git merge-file` exits with the number of its conflicts, up to this. */
const MOST_CONFLICTS = 127;

export interface NewCommit {
  message: string;
  changes: FileChange[];
}

/** Gives `work` an empty, bare repository for one remote, which is then deleted. Git's failures become `git_failed`. */
export async function withRepository<T>(
  address: string,
  closing: AbortSignal,
  work: (repository: Repository) => Promise<T>,
): Promise<T> {
  const remote = parseRemote(address);
  if ('problem' in remote) throw new BuildloopError('invalid_input', `url: ${remote.problem}`);
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-git-'));
  const { signal, release } = withDeadline(closing, TIMEOUT_MS);
  try {
    await runGit(['init', '--bare', '--template='], { repository: folder, signal });
    return await work(new Repository(remote, folder, signal));
  } catch (error) {
    closing.throwIfAborted();
    if (signal.aborted)
      throw new BuildloopError('git_failed', `Git took more than ${TIMEOUT_MS / 60_000} minutes.`, { retryable: true });
    if (error instanceof TemplateProblem) throw new BuildloopError('unsupported_project', error.message);
    if (!(error instanceof GitFailure)) throw error;
    const { reason, retryable } = explain(error, remote.credentials);
    throw new BuildloopError('git_failed', reason, { retryable });
  } finally {
    release();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** It has no working tree, so no hook, filter or attribute of the remote's ever applies. */
export class Repository {
  /** With no credentials. */
  readonly url: string;
  private readonly options: GitOptions;

  constructor({ url, credentials }: Remote, folder: string, signal: AbortSignal) {
    this.url = url;
    this.options = { repository: folder, signal, credentials, settings: SETTINGS };
  }

  /** Gives nothing if the remote is empty. */
  async defaultBranch(): Promise<string | undefined> {
    return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(
      await this.text(['ls-remote', '--symref', '--', this.url, 'HEAD']),
    )?.[1];
  }

  /** A branch's latest commit, if the remote has that branch. */
  async tipOf(branch: string): Promise<string | undefined> {
    const ref = `refs/heads/${branch}`;
    const lines = (await this.text(['ls-remote', '--', this.url, ref])).split('\n');
    return lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
  }

  /** Fetches a branch, a tag or a commit, by default the remote's own. `branch` is set if it is one. */
  async fetchRef(ref?: string): Promise<{ commit: string; branch?: string }> {
    const branch =
      ref === undefined ? await this.defaultBranch() : !isCommit(ref) && (await this.tipOf(ref)) ? ref : undefined;
    const [commit = ''] = await this.fetch(branch ? `refs/heads/${branch}` : (ref ?? 'HEAD'), 1);
    return { commit, branch };
  }

  /** Gives the commit that `ref` names, and then its ancestors as far as `depth`. */
  async fetch(ref: string, depth: number): Promise<string[]> {
    await this.run([
      'fetch',
      '--quiet',
      `--depth=${depth}`,
      '--no-tags',
      '--no-recurse-submodules',
      '--',
      this.url,
      ref,
    ]);
    return (await this.run(['rev-list', '--topo-order', 'FETCH_HEAD', '--'])).toString().trim().split('\n');
  }

  /** Whether the remote has a commit, which is then fetched. */
  has(commit: string): Promise<boolean> {
    return this.fetch(commit, 1).then(
      () => true,
      (error: unknown) =>
        error instanceof GitFailure && /not our ref|no such remote ref|couldn't find/.test(error.message)
          ? false
          : Promise.reject(error),
    );
  }

  async filesAt(commit: string): Promise<StoredFile[]> {
    const { files, links } = await readCommit(commit, this.options, isClutter);
    return givenFiles([
      ...files.map(({ path, bytes, mode }): [string, GivenFile] => [path, { content: bytes, mode }]),
      ...links.map(({ path, target }): [string, GivenFile] => [path, { link: target }]),
    ]);
  }

  /** Makes the commits in turn, on top of `parent`, and gives the last. What they do not change stays as the parent has it. */
  async commit(
    commits: NewCommit[],
    parent: string | undefined,
    author: { name: string; email: string },
    blobs: Blobs,
  ): Promise<string> {
    const quote = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
    async function* stream(): AsyncGenerator<string | Uint8Array> {
      for (const [index, { message, changes }] of commits.entries()) {
        const text = Buffer.from(`${message}\n`);
        yield `commit refs/heads/made\ncommitter ${author.name} <${author.email}> now\ndata ${text.length}\n`;
        yield text;
        if (index === 0 && parent) yield `from ${parent}\n`;
        // First, since a file may take the place of a folder.
        for (const { path, file } of changes) if (!file) yield `D ${quote(path)}\n`;
        for await (const batch of blobs.load(
          changes.flatMap(({ path, file }) => (file ? [[path, file] as [string, typeof file]] : [])),
        ))
          for (const { path, file, bytes } of batch)
            yield* [`M ${gitModeOf(file)} inline ${quote(path)}\ndata ${bytes.length}\n`, bytes, '\n'];
      }
      yield 'done\n';
    }
    await this.run(['fast-import', '--quiet', '--done', '--date-format=now'], { input: stream() });
    return (await this.text(['rev-parse', 'refs/heads/made'])).trim();
  }

  /** It never forces. Gives false if the branch has moved on. */
  async push(commit: string, branch: string): Promise<boolean> {
    try {
      await this.run(['push', '--no-verify', '--', this.url, `${commit}:refs/heads/${branch}`]);
      return true;
    } catch (error) {
      if (
        error instanceof GitFailure &&
        /\[rejected\]|cannot lock ref.*(?:but expected|already exists)/.test(error.message)
      )
        return false;
      throw error;
    }
  }

  /** Merges line by line. Where both sides have changed the same lines, the result has git's markers. */
  async mergeLines(
    versions: Record<'ours' | 'base' | 'theirs', Uint8Array>,
  ): Promise<{ bytes: Uint8Array; isClean: boolean }> {
    const paths: string[] = [];
    for (const name of ['ours', 'base', 'theirs'] as const) {
      paths.push(join(this.options.repository, name));
      await writeFile(paths.at(-1) as string, versions[name]);
    }
    const args = ['merge-file', '--stdout', '-L', 'project', '-L', 'base', '-L', 'repository', ...paths];
    const clean = await this.run(args).catch(() => undefined);
    return { bytes: clean ?? (await this.run(args, { okUpTo: MOST_CONFLICTS })), isClean: clean !== undefined };
  }

  private run(args: string[], more?: Partial<GitOptions>): Promise<Buffer> {
    return runGit(args, { ...this.options, ...more });
  }

  private async text(args: string[]): Promise<string> {
    return (await this.run(args, { maxBytes: MAX_REFS_BYTES })).toString();
  }
}
