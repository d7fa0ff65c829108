import { childController, untilAborted } from '../async/abort.js';
import type { Sandbox, SpawnOptions } from '../ports/sandbox.js';
import type { CommandOptions, CommandResult } from '../ports/workspace.js';
import { OutputBuffer } from '../text/output-buffer.js';

/** Errors tend to come first or last, so both ends are kept. */
const KEPT_CHARS = { head: 450_000, tail: 450_000 };

/** Runs a command to its end, its deadline or an abort. In the last two cases all that it started is ended. */
export async function runCommand(
  sandbox: Sandbox,
  command: string,
  {
    kind,
    env,
    timeoutMs,
    signal,
    onOutput,
  }: CommandOptions & Pick<SpawnOptions, 'env'> & { kind: 'command' | 'install'; timeoutMs: number },
): Promise<CommandResult> {
  signal.throwIfAborted();
  const output = new OutputBuffer(KEPT_CHARS);
  let listening = true;
  const shell = await sandbox.spawn(command, {
    kind,
    env,
    onOutput(text) {
      if (!listening) return;
      output.push(text);
      onOutput?.(text);
    },
  });

  const { controller, release } = childController(signal);
  const deadline = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const exitCode = await untilAborted(shell.exited, controller.signal);
    return { exitCode, timedOut: false, output: output.toString() };
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    await shell.kill();
    return { timedOut: !signal.aborted, output: output.toString() };
  } finally {
    listening = false;
    clearTimeout(deadline);
    release();
  }
}
