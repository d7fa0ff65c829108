import type { ErrorInfo } from './errors.js';
import type { TextPart, ThinkingPart, ToolCall, ToolResult } from './messages.js';
import type { Usage } from './usage.js';

export type RunStatus = 'completed' | 'max_turns' | 'aborted' | 'blocked' | 'failed';

/** How a run ended. */
export interface RunOutcome {
  status: RunStatus;
  /** Present when the status is `failed` or `blocked`. */
  error?: ErrorInfo;
}

export interface RunResult extends RunOutcome {
  usage: Usage;
  /** The project's files that the run wrote or deleted, by any tool, sorted. Ignored files are left out. */
  changedFiles: string[];
}

/** Why the model's reply ended. `length` is its output limit. */
export type FinishReason = 'stop' | 'tool_calls' | 'length';

/** What an entry says. The log adds the number. */
export type EntryBody =
  | { type: 'run_started'; runId: string; prompt: string; model?: string }
  /** Words for the model: the user's `prompt`, the engine's `briefing`, or both. */
  | { type: 'user_message'; prompt?: string; briefing?: string }
  /** Recorded with its step, before it runs. */
  | ToolCall
  /** The model's whole reply, which replaces its deltas. `content` names the calls before it, to keep their order. */
  | {
      type: 'step_finished';
      model: string;
      content: (TextPart | ThinkingPart | { type: 'tool_call'; callId: string })[];
      finishReason: FinishReason;
      /** Absent when the provider reported none. */
      usage?: Usage;
    }
  /** The reply broke off or was aborted: drop its deltas. None of its calls ran. */
  | { type: 'step_discarded'; model: string; error?: ErrorInfo; usage?: Usage }
  /** `fullOutput` is there when `output` was cut and no project file holds the rest. */
  | ({ type: 'tool_result'; fullOutput?: string } & ToolResult)
  | { type: 'preview_url'; url: string }
  /** The dev server cannot start. `preview_url` follows when it has been repaired. */
  | { type: 'preview_failed'; message: string; logTail: string }
  /** The project went idle or the engine closed. The next prompt starts the preview again. */
  | { type: 'preview_stopped' }
  | { type: 'abort_requested'; runId: string }
  | ({ type: 'run_finished'; runId: string } & RunResult);

/** A durable event. `seq` counts a project's entries from 1, with no gaps. */
export type Entry = EntryBody & { seq: number };

export type Phase = 'preparing' | 'installing' | 'starting_preview' | 'calling_model';

/** A live event. It has no number and is never stored. */
export type Delta =
  | { type: 'text'; delta: string }
  | { type: 'thinking'; delta: string }
  | { type: 'tool_call_start'; callId: string; name: string }
  /** Decoded file content, while the model is still writing it. */
  | { type: 'file_streaming_chunk'; callId: string; path: string; delta: string }
  /** What a running tool prints. */
  | { type: 'tool_output'; callId: string; delta: string }
  | { type: 'status'; phase: Phase; message: string };

/** Anything that a run or a project emits. Later releases add types, so ignore those you do not know. */
export type BuildEvent = Entry | Delta;

/** The event of one type, such as `EventOf<'preview_url'>`. */
export type EventOf<Type extends BuildEvent['type']> = Extract<BuildEvent, { type: Type }>;

/** A run in progress. Each iteration gives all its events from the start, and leaving one does not abort it. */
export interface Run<Result = RunResult> extends AsyncIterable<BuildEvent> {
  readonly id: string;
  /** Resolves however the run ends, whether or not anyone iterates. */
  readonly result: Promise<Result>;
  /** Ends the run as `aborted`. Does nothing once it has ended. */
  abort(): void;
}
