import { randomUUID } from 'node:crypto';
import { untilAborted } from '../async/abort.js';
import { interruptedResult } from '../log/journal.js';
import { isSameCall, replyTo, userRefusal } from '../log/waits.js';
import type { EntryBody } from '../protocol/events.js';
import { type ToolCall, toolResultSchema } from '../protocol/messages.js';
import { asText } from '../text/as-text.js';
import { copyJson } from '../text/map-strings.js';
import { type ExecutedCall, type ExecuteOptions, NOT_RUN_ABORTED, TOOL_GRACE_MS } from '../tools/tool-registry.js';
import type { ActiveRun } from './active-run.js';
import { describeAttempt } from './self-heal.js';

/** Longer than a registry gives its calls, so that it can still report those that had finished. */
const TOOL_SET_GRACE_MS = TOOL_GRACE_MS * 1.5;

/** Runs the open calls. Whatever the tool set returns, each gets one result, or waits for the user. */
export async function runCalls(run: ActiveRun): Promise<EntryBody[]> {
  const { run: state } = run.journal.state;
  const calls = state.openCalls;
  const settled = calls.flatMap((call) => withoutRunning(call, run) ?? []);
  const runnable = calls.filter(({ callId }) => !settled.some((result) => result.callId === callId));
  const spans = new Map<string, { from: number; to: number }>();
  const executed = [...settled, ...(await execute(runnable, run, (callId, span) => spans.set(callId, span)))];

  const specs = run.tools.specs();
  const results: EntryBody[] = [];
  const approvals: EntryBody[] = [];
  const deadline = Number.isFinite(run.questionTimeoutMs) && { expiresAt: Date.now() + run.questionTimeoutMs };
  const questions: { call: ToolCall; entry: EntryBody }[] = [];
  for (const call of calls) {
    const { callId, name } = call;
    const found: ExecutedCall = executed.find((result) => result.callId === callId) ?? interruptedResult(call);
    if (found.approval) {
      const reason = found.approval.reason && { reason: asText(found.approval.reason) };
      const input = copyJson(found.approval.input ?? call.input);
      const asked = { approvalId: randomUUID(), callId, name, input, ...reason, ...deadline };
      approvals.push({ type: 'approval_requested', ...asked });
    } else if (found.held && executed.some(({ approval }) => approval)) {
      // It stays open, and runs once that is decided.
    } else if (!found.question) {
      // What is recorded stays for ever, so a caller's tool set is not taken on trust.
      const result = { callId, name, output: asText(found.output), isError: Boolean(found.isError) };
      const kept = found.fullOutput && { fullOutput: asText(found.fullOutput) };
      const images = toolResultSchema.safeParse({ ...result, images: found.images }).data?.images;
      results.push({
        type: 'tool_result',
        ...result,
        // The user's choice is no error of the model's.
        ...(!userRefusal(call, state) && describeAttempt(call, result, specs, state)),
        ...kept,
        ...(found.denied && { denied: true }),
        ...(spans.has(callId) && { ran: spans.get(callId) }),
        ...(images?.length && { images }),
      });
    } else if (!questions.some((asked) => isSameCall(asked.call, call))) {
      questions.push({ call, entry: { ...questionEntry(callId, found.question), ...deadline } });
    }
  }
  return [...results, ...questions.map(({ entry }) => entry), ...approvals];
}

function withoutRunning(call: ToolCall, { journal, signal }: ActiveRun): ExecutedCall | undefined {
  const { callId, name, inputError } = call;
  const reply = replyTo(call, journal.state.run);
  const output = inputError ?? reply ?? (signal.aborted ? NOT_RUN_ABORTED : undefined);
  return output === undefined ? undefined : { callId, name, output, isError: output !== reply };
}

async function execute(
  calls: ToolCall[],
  { tools, signal, journal, workspace, research }: ActiveRun,
  onRan: ExecuteOptions['onRan'],
): Promise<ExecutedCall[]> {
  if (calls.length === 0) return [];
  try {
    // Copies, so that a tool that changes its input does not change the history.
    const results = tools.execute(copyJson(calls), { signal, emit: journal.emit, workspace, research, onRan });
    return await untilAborted(results, signal, TOOL_SET_GRACE_MS);
  } catch (error) {
    if (signal.aborted) return [];
    throw error;
  }
}

function questionEntry(
  callId: string,
  { question, options, secret }: NonNullable<ExecutedCall['question']>,
): EntryBody {
  return {
    type: 'question',
    questionId: randomUUID(),
    callId,
    question: asText(question),
    ...(options?.length && { options: options.map(asText) }),
    ...(secret && { secret }),
  };
}
