import { tail } from '../text/clip.js';
import type { Credentials } from './remote.js';
import type { GitFailure } from './run-git.js';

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
    'The server refused the credentials. Check that they are current and may use the repository.',
  ],
  [/returned error: 30\d/, 'The repository has moved. Give its new URL.'],
  [/\[remote rejected\]/, 'The server declined the push, as it does for a protected branch. Try another branch.'],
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

/** The first line says why git failed and what to do, and git's own words follow. None of it holds the credentials. */
export function explain(
  error: GitFailure,
  credentials: Credentials | undefined,
): { reason: string; retryable: boolean } {
  if (error.exitCode === COMMAND_NOT_FOUND)
    return { reason: 'git is not installed. Install it on the PATH.', retryable: false };
  const cause = CAUSES.find(([pattern]) => pattern.test(error.message))?.[1];
  const log = tail(masked(error.message, credentials), LOG_CHARS).trim();
  return {
    reason: `${cause ?? 'git failed. Check the URL, and that this machine can reach it.'}\n${log}`,
    retryable: !cause,
  };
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
