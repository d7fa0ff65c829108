import type { AppCheckContext, AppProblem } from '../../ports/app-check.js';
import { tail } from '../../text/clip.js';
import { shellQuote } from '../../text/shell-quote.js';

const TIMEOUT_MS = 120_000;
/** It must leave nothing in the project. */
const FLAGS = '--noEmit --pretty false --incremental false --composite false';
const ERROR = /^(?:(\S.*?)\((\d+),\d+\): )?error (TS\d+: .*(?:\n {2}.*)?)/gm;

/** The errors that the project's own compiler finds. `prepare` is a command that may move to another folder first. */
export async function typeErrors(
  { workspace, signal }: AppCheckContext,
  configs: string[],
  prepare = 'true',
): Promise<AppProblem[]> {
  const each = `for config in ${configs.map(shellQuote).join(' ')}; do node_modules/.bin/tsc -p "$config" ${FLAGS} || code=$?; done`;
  const command = `${prepare} && pwd -P && { code=0; ${each}; exit $code; }`;
  const { exitCode, output } = await workspace.run(command, { signal, timeoutMs: TIMEOUT_MS });
  const [folder = ''] = output.split('\n', 1);
  const errors = [...output.replaceAll(`"${folder}/`, '"').matchAll(ERROR)].map(
    ([, path, line, message = '']): AppProblem => ({
      ...(path && { path, line: Number(line) }),
      message: message.replace(/\s+/g, ' '),
      severity: 'warning',
    }),
  );
  if (exitCode === 0 || (exitCode !== undefined && errors.length > 0)) return errors;
  throw new Error(`The type checker ${exitCode === undefined ? 'did not finish' : 'failed'}. ${tail(output, 500)}`);
}
