import { homedir } from 'node:os';
import { join } from 'node:path';
import { withDeadline } from '../async/abort.js';
import { SharedWork } from '../async/shared-work.js';
import type { TemplateFiles } from '../files/template-files.js';
import { readCommit } from '../git/read-commit.js';
import { isCommit, parseRemote, type Remote } from '../git/remote.js';
import { runGit } from '../git/run-git.js';
import { BuildloopError } from '../protocol/errors.js';
import { CacheEntry } from './git-cache.js';
import { fetchError, nameOf } from './git-errors.js';
import type { GitSource } from './source.js';

const DEFAULT_TIMEOUT_MS = 120_000;
/** How long a branch or a tag is taken not to have moved. */
const FRESH_MS = 3_600_000;

/** Options for `loadTemplate()`. */
export interface LoadTemplateOptions {
  /**
   * The folder in which templates fetched from git are cached.
   *
   * @defaultValue `~/.buildloop/git`
   */
  templateCache?: string;
  /** A signal that cancels the load. A git fetch continues if another load is also waiting for the fetch. */
  signal?: AbortSignal;
  /** Called with a progress message for the user when the template is fetched from git. */
  onProgress?(message: string): void;
}

const fetches = new SharedWork<TemplateFiles>();

/** The files of a git template, from the cache where that will do. */
export async function gitTemplate(
  { git, ref, timeoutMs = DEFAULT_TIMEOUT_MS }: GitSource,
  { templateCache = join(homedir(), '.buildloop', 'git'), signal, onProgress }: LoadTemplateOptions,
): Promise<TemplateFiles> {
  const remote = parseRemote(git);
  if ('problem' in remote) throw new BuildloopError('invalid_input', `template.git: ${remote.problem}`);
  // The credentials are no part of the name, so a copy outlives the token that fetched it.
  const entry = new CacheEntry(templateCache, remote.url, ref);
  const cached = await entry.read();
  // A repository on this machine is quick to fetch, and its author may be trying each commit.
  const isLocal = /^(?:\/|file:)/.test(remote.url);
  if (cached && (isCommit(ref) || (cached.ageMs < FRESH_MS && !isLocal))) return cached.content;

  onProgress?.(`Fetching the template ${nameOf(remote, ref)}`);
  const key = JSON.stringify([entry.path, remote.credentials, timeoutMs]);
  try {
    return await fetches.join(key, (shared) => fetchInto(entry, { remote, ref, timeoutMs }, shared), signal);
  } catch (error) {
    signal?.throwIfAborted();
    const failure = fetchError(error, remote, ref);
    if (!cached) throw failure;
    // Existing projects need their template to get a new sandbox, so an old copy is better than none.
    onProgress?.(`Using the cached copy of the template. ${failure.message.split('\n')[0]}`);
    return cached.content;
  }
}

async function fetchInto(
  entry: CacheEntry,
  { remote, ref = 'HEAD', timeoutMs }: { remote: Remote; ref?: string; timeoutMs: number },
  cancelled: AbortSignal,
): Promise<TemplateFiles> {
  const { signal, release } = withDeadline(cancelled, timeoutMs);
  try {
    return await entry.fill(async (repository) => {
      const options = { repository, signal };
      await runGit(['init', '--bare', '--template='], options);
      // Unlike a clone, a fetch takes a commit as well as a name.
      const fetch = ['fetch', '--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', '--', remote.url, ref];
      await runGit(fetch, { ...options, credentials: remote.credentials });
      return readCommit('FETCH_HEAD', options);
    });
  } catch (error) {
    if (signal.aborted)
      throw new Error(`It took more than ${timeoutMs / 1000} s. Check the server, or raise the template's timeoutMs.`);
    throw error;
  } finally {
    release();
  }
}
