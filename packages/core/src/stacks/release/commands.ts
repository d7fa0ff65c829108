import { shellQuote } from '../../text/shell-quote.js';

// The programs beside this file, bundled by the build.
declare const PACK_SERVER_PROGRAM: string;
declare const TRIAL_PROGRAM: string;
declare const SITE_PROGRAM: string;

const node = (program: string): string => `node --input-type=module --eval ${shellQuote(program)}`;

/** Puts the project's server in `folder`, with all that it needs to run with no install. */
export function packServerCommand(folder: string): string {
  return `${node(PACK_SERVER_PROGRAM)} ${folder}`;
}

/** Serves the build in `folder` for the checks, on `$HOST` and `$PORT`. Its server cannot reach the source by a relative path. */
export function trialCommand(folder: string, { hasServer }: { hasServer: boolean }): string {
  return `cd ${folder} && exec ${node(TRIAL_PROGRAM)}${hasServer ? ' with-server' : ''}`;
}

/** Serves a release's `/api` on `$HOST` and `$PORT`. */
export const SITE_COMMAND: string = `exec ${node(SITE_PROGRAM)}`;
