import { untilAborted } from '../async/abort.js';
import { interruptedResult } from '../log/journal.js';
import type { EntryBody } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { type ExecutedCall, type ExecuteOptions, TOOL_GRACE_MS, type ToolSet } from '../tools/tool-registry.js';

/** Runs a step's calls, and gives exactly one result for each, in order, whatever the tool set returns. */
export async function runCalls(tools: ToolSet, calls: ToolCall[], options: ExecuteOptions): Promise<EntryBody[]> {
  const runnable = calls.filter((call) => !call.inputError);
  let executed: ExecutedCall[] = [];
  try {
    // Longer than a registry gives its calls, so that it can still report those that had finished.
    if (runnable.length > 0)
      executed = await untilAborted(tools.execute(runnable, options), options.signal, TOOL_GRACE_MS * 1.5);
  } catch (error) {
    if (!options.signal.aborted) throw error;
  }

  return calls.map((call) => {
    const { callId, name, inputError } = call;
    const result = inputError
      ? { callId, name, output: inputError, isError: true }
      : (executed.find((candidate) => candidate.callId === callId) ?? interruptedResult(call));
    return { ...result, type: 'tool_result' };
  });
}
