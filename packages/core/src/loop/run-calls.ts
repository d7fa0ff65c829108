import { untilAborted } from '../async/abort.js';
import { interruptedResult } from '../log/journal.js';
import type { EntryBody } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { asText } from '../text/as-text.js';
import { type ExecutedCall, type ExecuteOptions, TOOL_GRACE_MS, type ToolSet } from '../tools/tool-registry.js';

/** Longer than a registry gives its calls, so that it can still report those that had finished. */
const TOOL_SET_GRACE_MS = TOOL_GRACE_MS * 1.5;

/** Runs a step's calls, and gives exactly one result for each, in order, whatever the tool set returns. */
export async function runCalls(tools: ToolSet, calls: ToolCall[], options: ExecuteOptions): Promise<EntryBody[]> {
  const { signal } = options;
  const lateRefusal = signal.aborted ? 'Not run, because the run was aborted first.' : undefined;
  const refusalOf = (call: ToolCall): string | undefined => call.inputError ?? lateRefusal;
  // Copies, so that a tool that changes its input does not change the history.
  const runnable = structuredClone(calls.filter((call) => !refusalOf(call)));

  let executed: ExecutedCall[] = [];
  try {
    if (runnable.length > 0) executed = await untilAborted(tools.execute(runnable, options), signal, TOOL_SET_GRACE_MS);
  } catch (error) {
    if (!signal.aborted) throw error;
  }

  return calls.map((call) => {
    const { callId, name } = call;
    const refusal = refusalOf(call);
    if (refusal) return { type: 'tool_result', callId, name, output: refusal, isError: true };
    const result: ExecutedCall = executed.find((candidate) => candidate.callId === callId) ?? interruptedResult(call);
    // What is recorded stays for ever, so a caller's tool set is not taken on trust.
    const kept = result.fullOutput && { fullOutput: asText(result.fullOutput) };
    return {
      type: 'tool_result',
      callId,
      name,
      output: asText(result.output),
      isError: Boolean(result.isError),
      ...kept,
    };
  });
}
