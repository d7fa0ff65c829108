import type { EntryBody, FinishReason } from '../protocol/events.js';
import type { AssistantMessage, Message, ToolCall } from '../protocol/messages.js';
import { addUsage, noUsage, type Usage } from '../protocol/usage.js';

/** The counters of the latest run. */
export interface RunState {
  id: string;
  prompt: string;
  /** The model that the caller picked. */
  model?: string;
  /** Whether the prompt has joined the history. */
  prompted: boolean;
  turns: number;
  usage: Usage;
  /** Calls that are recorded and have no result yet. */
  openCalls: ToolCall[];
  /** Why the latest step ended, if it held no calls and nothing has been said to the model since. */
  stopped?: FinishReason;
  abortRequested: boolean;
  finished: boolean;
}

/** All that a log says. Only `applyEntry` changes it. */
export interface LogState {
  /** A message in it is never mutated, so a copy of the array is a snapshot. */
  history: Message[];
  run: RunState;
}

function newRun(id: string, prompt: string, model?: string): RunState {
  const counters = { turns: 0, usage: noUsage(), openCalls: [] };
  return { id, prompt, model, ...counters, prompted: false, abortRequested: false, finished: false };
}

export function initialState(history: Message[] = []): LogState {
  return { history: [...history], run: { ...newRun('', ''), finished: true } };
}

/** Folds in one entry. The state shares no object with it, because listeners get the same entry and may change it. */
export function applyEntry(state: LogState, entry: EntryBody): void {
  const { history, run } = state;
  switch (entry.type) {
    case 'run_started':
      state.run = newRun(entry.runId, entry.prompt, entry.model);
      break;
    case 'user_message':
      history.push(userMessage(entry.briefing, entry.prompt));
      run.prompted ||= entry.prompt !== undefined;
      run.stopped = undefined;
      break;
    case 'tool_call': {
      const { type, callId, name, input, inputError, metadata } = entry;
      run.openCalls.push({
        type,
        callId,
        name,
        input: structuredClone(input),
        ...(inputError && { inputError }),
        ...(metadata && { metadata: structuredClone(metadata) }),
      });
      break;
    }
    case 'step_finished': {
      const content = entry.content.flatMap((part): AssistantMessage['content'] =>
        part.type === 'tool_call'
          ? run.openCalls.filter((call) => call.callId === part.callId)
          : [structuredClone(part)],
      );
      history.push({ role: 'assistant', model: entry.model, content });
      run.turns++;
      run.stopped = run.openCalls.length === 0 ? entry.finishReason : undefined;
      if (entry.usage) run.usage = addUsage(run.usage, entry.usage);
      break;
    }
    case 'step_discarded':
      if (entry.usage) run.usage = addUsage(run.usage, entry.usage);
      break;
    case 'tool_result': {
      const { callId, name, output, isError } = entry;
      const last = history.at(-1);
      const earlier = last?.role === 'tool' ? last.content : [];
      if (earlier.length > 0) history.pop();
      history.push({ role: 'tool', content: [...earlier, { callId, name, output, isError }] });
      run.openCalls = run.openCalls.filter((call) => call.callId !== callId);
      break;
    }
    case 'abort_requested':
      run.abortRequested ||= entry.runId === run.id;
      break;
    case 'run_finished':
      // A run can end before the model hears of it. "Try again" must still mean something.
      if (!run.prompted) history.push(userMessage(run.prompt));
      run.finished = true;
      break;
  }
}

function userMessage(...texts: (string | undefined)[]): Message {
  return { role: 'user', content: texts.flatMap((text) => (text ? [{ type: 'text', text }] : [])) };
}
