import type { Credentials, Remote } from '../git/remote.js';
import { GitFailure } from '../git/run-git.js';
import { BuildloopError, messageOf } from '../protocol/errors.js';
import { tail } from '../text/clip.js';
import { TemplateProblem } from './template-files.js';

const LOG_CHARS = 1_000;
const COMMAND_NOT_FOUND = 127;

/** Git exits with 128 for all of these, so only its words tell them apart. The first that matches counts. */
const CAUSES: [RegExp, string][] = [
  [
    /couldn't find remote ref HEAD$/m,
    'The repository is empty, or its default branch is. Push a commit to it, or give a ref.',
  ],
  [
    /couldn't find remote ref|not our ref|unadvertised object/,
    'The repository has no such ref. Give a branch, a tag or a full commit hash that has been pushed.',
  ],
  [
    /Authentication failed|Permission denied \(|returned error: 40[13]/,
    'The server refused the credentials. Check that they are current and may read the repository.',
  ],
  [
    /could not read (?:Username|Password)/,
    'The server asks for credentials. Check the URL, and if the repository is private put a token in it.',
  ],
  [/Host key verification failed/, "ssh does not trust the server. Add the server's key to known_hosts."],
  [
    /does not appear to be a git repository|repository (?:'.*' )?not found|not exported/i,
    'There is no such repository. Check the URL, and that you may read it.',
  ],
];

export function nameOf({ url }: Remote, ref: string | undefined): string {
  return ref ? `${url} at ${ref}` : url;
}

/** Says why a fetch failed and what to do. It has no `cause`, which could hold the credentials. */
export function fetchError(error: unknown, remote: Remote, ref: string | undefined): BuildloopError {
  const failure = (reason: string, retryable: boolean): BuildloopError =>
    new BuildloopError('template_failed', `Cannot fetch the template ${nameOf(remote, ref)}. ${reason}`, { retryable });

  if (error instanceof TemplateProblem) return failure(error.message, false);
  const { syscall } = error as NodeJS.ErrnoException;
  if (syscall?.startsWith('spawn'))
    return failure(`git cannot be started (${messageOf(error)}). It needs /bin/sh: on Windows, use WSL.`, false);
  if (syscall)
    return failure(`Its cache cannot be written (${messageOf(error)}). Set templateCache to a writable folder.`, false);
  if (!(error instanceof GitFailure)) return failure(messageOf(error), true);
  if (error.exitCode === COMMAND_NOT_FOUND) return failure('git is not installed. Install it on the PATH.', false);

  const cause = CAUSES.find(([pattern]) => pattern.test(error.message))?.[1];
  const log = tail(masked(error.message, remote.credentials), LOG_CHARS).trim();
  return failure(`${cause ?? 'git failed. Check the URL, and that this machine can reach it.'}\n${log}`, !cause);
}

function masked(text: string, credentials: Credentials | undefined): string {
  if (!credentials) return text;
  const { username, password } = credentials;
  // A server may repeat a password in any encoding, so its own lines go altogether.
  const ownWords = text.replace(/^remote:.*\n?/gm, '');
  // Beside a password, a short name such as `x` or `git` is no token, and masking it would garble every word.
  const token = password && username.length < 8 ? '' : username;
  return [Buffer.from(`${username}:${password}`).toString('base64'), token, password]
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret)] : []))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), ownWords);
}
