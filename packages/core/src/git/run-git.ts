import { spawn } from 'node:child_process';
import { type Duplex, Readable } from 'node:stream';
import { untilAborted } from '../async/abort.js';
import { type Credentials, PROTOCOLS } from './remote.js';

const MAX_LOG_CHARS = 100_000;

/**
 * Git inherits the host's environment, for its proxies and ssh keys, less whatever points at another repository or
 * opens a prompt. Descriptor 3 brings the credentials, which so stay out of all arguments. When it closes, at an abort
 * or at the host's death, the whole process group is killed.
 */
const LAUNCHER = `
IFS= read -r BUILDLOOP_GIT_USERNAME <&3
IFS= read -r BUILDLOOP_GIT_PASSWORD <&3
export BUILDLOOP_GIT_USERNAME BUILDLOOP_GIT_PASSWORD LC_ALL=C GIT_ALLOW_PROTOCOL=${PROTOCOLS.join(':')}
export GIT_TERMINAL_PROMPT=0 GIT_ASKPASS= SSH_ASKPASS_REQUIRE=never GCM_INTERACTIVE=never
unset GIT_DIR GIT_COMMON_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_NAMESPACE GIT_SHALLOW_FILE GIT_QUARANTINE_PATH
unset GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES SSH_ASKPASS DISPLAY
(read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 &
git "$@" 3<&-
code=$?
{ kill $!; wait; } 2>/dev/null
exit $code`;

const HELPER = String.raw`!f() { [ "$1" != get ] || printf 'username=%s\npassword=%s\n' "$BUILDLOOP_GIT_USERNAME" "$BUILDLOOP_GIT_PASSWORD"; }; f`;
const SETTINGS = ['core.hooksPath=/dev/null', 'gc.auto=0', 'maintenance.auto=false'];

export interface GitOptions {
  /** The folder of a bare repository. */
  repository: string;
  signal: AbortSignal;
  credentials?: Credentials;
  input?: string | AsyncIterable<string | Uint8Array>;
  /** More of git's settings, as `name=value`. */
  settings?: string[];
  /** The highest exit code that is no failure. Default 0. */
  okUpTo?: number;
  /** Git is ended once it has printed more than this. */
  maxBytes?: number;
}

/** Git's own words may quote a server that quotes a password, so this error must not reach a caller. */
export class GitFailure extends Error {
  readonly exitCode: number | null;

  constructor(log: string, exitCode: number | null) {
    super(log);
    this.exitCode = exitCode;
  }
}

/** Gives what git printed. It settles only once git has ended, at an abort too. */
export async function runGit(args: string[], options: GitOptions): Promise<Buffer> {
  const { repository, signal, credentials, input, maxBytes = Number.POSITIVE_INFINITY } = options;
  signal.throwIfAborted();
  // The empty helper drops the host's own, which would save the password.
  const helpers = credentials ? ['credential.helper=', `credential.${credentials.origin}.helper=${HELPER}`] : [];
  const settings = [...SETTINGS, ...(options.settings ?? []), ...helpers].flatMap((setting) => ['-c', setting]);
  // In a session of its own it has no terminal, so ssh cannot ask anything either.
  const child = spawn('/bin/sh', ['-c', LAUNCHER, 'sh', ...settings, `--git-dir=${repository}`, ...args], {
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  const closed = new Promise<number | null>((resolve, reject) => child.on('close', resolve).on('error', reject));
  const tether = child.stdio[3] as Duplex;
  // A git that has ended reads neither, and its exit code says why.
  for (const stream of [tether, child.stdin]) stream.on('error', () => {});
  tether.resume().write(`${credentials?.username ?? ''}\n${credentials?.password ?? ''}\n`);
  let inputFault: unknown;
  // Git must not take the first part of its input for all of it.
  Readable.from(input ?? [])
    .on('error', (error) => {
      inputFault = error;
      tether.destroy();
    })
    .pipe(child.stdin);

  const output: Buffer[] = [];
  let bytes = 0;
  let log = '';
  child.stdout.on('data', (chunk: Buffer) => {
    output.push(chunk);
    bytes += chunk.length;
    if (bytes > maxBytes) tether.destroy();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    log += text;
    // Whole lines go, since half of a password could not be masked.
    if (log.length > MAX_LOG_CHARS) log = log.slice(-MAX_LOG_CHARS).replace(/^.*/, '');
  });

  try {
    const exitCode = await untilAborted(closed, signal);
    if (inputFault) throw inputFault;
    if (bytes > maxBytes) throw new GitFailure(`git ${args[0]} printed more than ${maxBytes} bytes.`, null);
    if (exitCode === null || exitCode > (options.okUpTo ?? 0)) throw new GitFailure(log, exitCode);
    return Buffer.concat(output);
  } finally {
    for (const stream of child.stdio) stream?.destroy();
    await exited;
  }
}
