import type { CommandResult, PreviewState } from '../../ports/workspace.js';

/** A command's output if it succeeded. Otherwise it throws the output, with how the command ended. */
export function outputOrThrow({ exitCode, timedOut, output }: CommandResult, adviceOnTimeout: string): string {
  if (exitCode === 0) return output;
  let ending = `Exit code ${exitCode}.`;
  if (exitCode === undefined)
    ending = timedOut ? `Timed out and was stopped. ${adviceOnTimeout}` : 'Stopped by the user.';
  throw new Error(`${output.trimEnd()}\n[${ending}]`.trimStart());
}

export function describePreview(state: PreviewState): string {
  if (state.status === 'running') return 'The dev server is running. Commands reach it at $DEV_SERVER_URL.';
  if (state.status === 'failed') return `The dev server is not running. ${state.message}`;
  return `The dev server is ${state.status}.`;
}
