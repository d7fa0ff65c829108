import { randomUUID } from 'node:crypto';
import type { Guest } from '@buildloop/sandbox-kit';
import type { Sandbox } from 'e2b';
import { HOME, USER } from './layout.js';
import { shellWords } from './shell-words.js';

/** Linux allows 128 KiB in one variable. */
const MAX_VARIABLE_BYTES = 100_000;
/** As long as the engine waits for a reply. The SDK's own minute is short for a large batch on a slow link. */
const UPLOAD_TIMEOUT_MS = 120_000;
const STDERR_TAIL_CHARS = 1_000;
/** E2B runs a login shell, and what its profile prints comes before this line. */
const OPENING = 'buildloop-guest-follows\n';

/** A request may hold secrets, so it is never in a command line, and the guest's children do not inherit it. */
const FROM_VARIABLE = 'exec <<< "$BUILDLOOP_REQUEST"; unset BUILDLOOP_REQUEST';
/** An open file can still be read once it is removed, and then nothing is left whatever becomes of the guest. */
const FROM_FILE = 'exec < "$BUILDLOOP_REQUEST" || exit; rm -f "$BUILDLOOP_REQUEST"; unset BUILDLOOP_REQUEST';

export interface GuestStart {
  command: string[];
  input: string;
  onOutput(text: string): void;
  /** Puts an error of the SDK's in words that may be shown. */
  reasonOf(error: unknown): string;
}

/** Starts a guest for one request, in one call to E2B, or in two if the request is large. Throws the SDK's errors. */
export async function startGuest(sandbox: Sandbox, start: GuestStart): Promise<Guest> {
  const { input } = start;
  if (Buffer.byteLength(input) <= MAX_VARIABLE_BYTES) return run(sandbox, FROM_VARIABLE, input.trimEnd(), start);

  const path = `/tmp/buildloop-request-${randomUUID()}`;
  try {
    await sandbox.files.write(path, input, { user: USER, requestTimeoutMs: UPLOAD_TIMEOUT_MS });
    return await run(sandbox, FROM_FILE, path, start);
  } catch (error) {
    await sandbox.files.remove(path, { user: USER }).catch(() => {});
    throw error;
  }
}

async function run(sandbox: Sandbox, takeInput: string, request: string, start: GuestStart): Promise<Guest> {
  let stderr = '';
  const handle = await sandbox.commands.run(
    `${takeInput}; printf %s ${shellWords(OPENING)}; exec ${shellWords(...start.command)}`,
    {
      background: true,
      // Otherwise E2B kills it after a minute, and a dev server with it.
      timeoutMs: 0,
      retainOutput: false,
      user: USER,
      cwd: HOME,
      envs: { BUILDLOOP_REQUEST: request },
      onStdout: afterOpening(start.onOutput),
      onStderr(text) {
        stderr = (stderr + text).slice(-STDERR_TAIL_CHARS);
      },
    },
  );
  return {
    ended: handle.wait().then(
      () => stderr,
      (error: unknown) => `${stderr}\n${start.reasonOf(error)}`,
    ),
    close: () => void handle.disconnect(),
  };
}

function afterOpening(onOutput: (text: string) => void): (text: string) => void {
  let before: string | undefined = '';
  return (text) => {
    if (before === undefined) return onOutput(text);
    const seen = before + text;
    const at = seen.indexOf(OPENING);
    before = at < 0 ? seen.slice(-OPENING.length) : undefined;
    if (at >= 0) onOutput(seen.slice(at + OPENING.length));
  };
}
