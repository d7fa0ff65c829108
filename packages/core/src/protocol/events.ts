import { type ErrorInfo, isBlockCode, toErrorInfo } from './errors.js';
import type { ImagePart, Message, TextPart, ThinkingPart, ToolCall, ToolResult } from './messages.js';
import type { Selection } from './selection.js';
import type { Usage } from './usage.js';
import type { Trial, Verdict } from './verdict.js';

/** How a run ended. */
export type RunStatus = 'completed' | 'max_turns' | 'aborted' | 'blocked' | 'failed';

/** A run's status, and its error if it has one. */
export interface RunOutcome {
  /** How the run ended. `blocked` means that a gate stopped it. */
  status: RunStatus;
  /**
   * What went wrong. Set when `status` is `failed` or `blocked`. If you close the orchestrator, detach from the run or
   * delete the project before the run ends, `status` is `aborted` and the error's code is `closed`.
   */
  error?: ErrorInfo;
}

export function outcomeOfError(thrown: unknown): RunOutcome & { error: ErrorInfo } {
  const error = toErrorInfo(thrown);
  return { status: isBlockCode(error.code) ? 'blocked' : 'failed', error };
}

/** In `plan` mode the model can read files and ask questions, but it cannot change anything. */
export type Mode = 'build' | 'plan';

/** The plan that a run in plan mode produced. */
export interface Plan {
  /** The id to pass to `approvePlan()`. */
  planId: string;
  /** The model's last reply, usually Markdown. */
  text: string;
}

/** What `run.result` resolves with. */
export interface RunResult extends RunOutcome {
  /** The total tokens and cost of the run's model calls. */
  usage: Usage;
  /** The sorted paths that the run wrote or deleted with any tool. Files that checkpoints leave out are not listed. */
  changedFiles: string[];
  /** Whether the app works. Absent if the run did not change the app, if it was aborted, or if checks are off. */
  verdict?: Verdict;
  /** The plan, if a run in plan mode completed. If the run only answered a question, this is the earlier plan. */
  plan?: Plan;
}

/** Why the model's reply ended. `length` means that the reply reached the output limit. */
export type FinishReason = 'stop' | 'tool_calls' | 'length';

/** The result of shortening a history to fit the model's window. */
export interface Compaction {
  /** The new history: one summary message, then the user's request and the latest step. */
  history: Message[];
  tokensBefore: number;
  /** The estimated size of the next request, in tokens. */
  tokensAfter: number;
  /** Whether the summarizer wrote the summary. If it did not, the summary is a plain list of the steps. */
  summarized: boolean;
  /** The summarizer's tokens and cost. The log records them in a separate `usage` entry. */
  usage?: Usage;
}

/** The user on whose behalf a run or a command is made. Gates, tools and usage records receive the actor. */
export interface Actor {
  /** Your own id for the user. */
  id: string;
}

/**
 * What a model call was for. `self_repair` is a turn after a failed tool call or check. `lost` is a call whose reply
 * was discarded.
 */
export type Purpose = 'building' | 'self_repair' | 'compaction' | 'research' | 'lost';

/** One version of a file, without its content. */
export interface FileVersion {
  /** The SHA-256 of the content, in hex. */
  hash: string;
  /** The size of the content, in bytes. */
  size: number;
  /** Permission bits. */
  mode: number;
  /** Set if the file is a symlink. Its content is then the link's target. */
  link?: true;
}

/** A file that a checkpoint added, changed or deleted. */
export interface FileChange {
  path: string;
  /** The new version of the file, or `null` if the file was deleted. */
  file: FileVersion | null;
  /** Set if this is a data file that the running app changed, and not a tool. A revert does not touch such files. */
  byApp?: true;
}

/** How much of a file a call has shown to the model. */
export interface ShownFile {
  path: string;
  /**
   * The range that was shown, or absent for the whole file. Use any one unit, such as characters, for all three
   * numbers.
   */
  part?: { from: number; to: number; total: number };
}

/** A file that is in the sandbox but not in the checkpoint. */
export interface SkippedFile {
  path: string;
  reason: string;
}

interface SentPrompt {
  prompt: string;
  /** Set if the prompt was sent in plan mode. */
  mode?: 'plan';
  selection?: Selection;
  model?: string;
  actor?: Actor;
  idempotencyKey?: string;
}

/** An entry without its `seq` and `at`, which the log adds. */
export type EntryBody =
  /** A prompt was accepted and its run has started. `planId` is set if the run builds an approved plan. */
  | ({ type: 'run_started'; runId: string; planId?: string } & SentPrompt)
  /**
   * A prompt arrived during a run and is waiting. If the prompt later starts its own run, that run's id is `messageId`.
   */
  | ({ type: 'message_queued'; messageId: string; delivery: 'next_step' | 'next_run' } & SentPrompt)
  /** A waiting message was removed: it was cancelled, its run was aborted, or it did not fit the model's window. */
  | { type: 'message_dropped'; messageId: string; reason: 'cancelled' | 'aborted' | 'too_large' }
  /**
   * The previous run failed or was blocked, so the waiting messages stay queued. Call `resumeQueue()` to start them. A
   * run that fails with `retry_limit` or `request_too_large` does not pause the queue.
   */
  | { type: 'queue_paused' }
  /** The images that were sent with the preceding `run_started` or `message_queued`. */
  | { type: 'images_attached'; messageId: string; images: ImagePart[] }
  /**
   * A message was added to the model's history. `prompt` is the user's text, and `briefing` is context that the engine
   * added. `messageId` is set for a steering message.
   */
  | { type: 'user_message'; prompt?: string; briefing?: string; messageId?: string }
  /** The model called a tool. The call is recorded before it runs. */
  | (ToolCall & { spelledOut?: string[] })
  /**
   * The model finished a reply. `content` holds the whole reply, so use it in place of the deltas that you collected.
   */
  | {
      type: 'step_finished';
      model: string;
      content: (TextPart | ThinkingPart | { type: 'tool_call'; callId: string })[];
      finishReason: FinishReason;
      /** Use this to show how full the context window is. For billing, use the `usage` entry. */
      usage?: Usage;
      /** The model's context window, in tokens. */
      contextWindow?: number;
      /** A digest of the request. Set if the reply contains signed reasoning. */
      prefix?: string;
    }
  /**
   * The model's reply broke off or was aborted, and none of its tool calls ran. Discard the deltas that you collected.
   */
  | { type: 'step_discarded'; model: string; error?: ErrorInfo }
  /**
   * A tool call ended. Every call gets exactly one result, even if the run is aborted. `denied` is set if the user or
   * the tool policy refused the call, or if its approval expired.
   */
  | ({
      type: 'tool_result';
      /** The complete output. Set if `output` was truncated and the rest could not be saved to a project file. */
      fullOutput?: string;
      /** A digest of the call's path, command or input. */
      target?: string;
      /**
       * Set if the call changed its target. Earlier errors on that target then stop counting toward the retry limit.
       */
      wrote?: true;
      /**
       * The user-edited file that this call showed to the model. The model may replace the file once it has seen all of
       * it.
       */
      shown?: ShownFile;
      /** Identifies the error, ignoring times, ports and ids. The fourth failure with one key ends the run. */
      errorKey?: string;
      /** Set if the call did not run because the user or `toolPolicy` refused it, or because its approval expired. */
      denied?: true;
      /** When the tool itself began and ended, in milliseconds since 1970. Absent if it did not run. */
      ran?: { from: number; to: number };
    } & ToolResult)
  /** The run moved to another model, either for a larger context window or because the previous model failed. */
  | { type: 'model_switched'; from: string; to: string; reason: 'context' | 'failover' }
  /** Older turns were replaced by a summary in the model's history. The log still has the original entries. */
  | ({ type: 'context_compacted' } & Omit<Compaction, 'usage'>)
  /**
   * The model asked the user a question, and the run waits for `answer()`. `secret` is set if the question asks for an
   * API key.
   */
  | {
      type: 'question';
      questionId: string;
      callId: string;
      question: string;
      options?: string[];
      /**
       * The name of the secret that is requested. The answer is not stored: `question_answered` has `Saved` or `Skip`.
       */
      secret?: string;
      /** When the question expires, in milliseconds since 1970. */
      expiresAt?: number;
    }
  /** The user answered a question. */
  | { type: 'question_answered'; questionId: string; answer: string }
  /** Nobody answered a question within `questionTimeoutMs`. The model is told to decide for itself. */
  | { type: 'question_expired'; questionId: string }
  /** A tool call needs the user's approval. That call and the later calls of its step wait for `decide()`. */
  | {
      type: 'approval_requested';
      approvalId: string;
      callId: string;
      name: string;
      input: Record<string, unknown>;
      reason?: string;
      expiresAt?: number;
    }
  /** The user allowed or denied a tool call. */
  | { type: 'approval_decided'; approvalId: string; decision: 'allow' | 'deny'; reason?: string; actor?: Actor }
  /** Nobody decided within `questionTimeoutMs`, so the tool call does not run. */
  | { type: 'approval_expired'; approvalId: string }
  /** A run ended with a plan that the user can approve. Pass its `planId` to `approvePlan()`. */
  | ({ type: 'plan' } & Plan)
  /** The run released its worker, because it is waiting for the user or because the worker is shutting down. */
  | { type: 'run_parked' }
  /** A worker picked the run up again. `crashed` is true if the previous worker died. */
  | { type: 'run_resumed'; runId: string; crashed: boolean }
  /** The tool calls that were waiting for approval have started. */
  | { type: 'calls_released' }
  /** The tokens and cost of one model call. `usageId` never changes, so use it to charge for each call only once. */
  | {
      type: 'usage';
      usageId: string;
      model: string;
      provider?: string;
      purpose: Purpose;
      usage: Usage;
      runId?: string;
      actor?: Actor;
      /** Set if a gate charges for this call. The call is unpaid until a `usage_charged` entry names it. */
      chargeable?: true;
    }
  /** A gate's `charge` function succeeded for this model call. */
  | { type: 'usage_charged'; usageId: string }
  /** A gate's `charge` function threw for this model call. The engine will call `charge` again. */
  | { type: 'charge_failed'; usageId: string }
  /** A researcher's progress. The engine stores it so that the researcher can resume after a crash. */
  | { type: 'research_step'; callId: string; index: number; entries: EntryBody[] }
  /**
   * A check found problems, and the engine sent them to the model to fix. `warned` names the checks that only raised
   * warnings.
   */
  | { type: 'check_failed'; name: string; output: string; errorKey: string; warned?: string[] }
  /** A `use_app` call failed, or a retry of a failed call passed. `failedAt` is the step that failed. */
  | ({ type: 'app_tried' } & Trial)
  /** The result of the checks. It is emitted at the end of a run that changed the app, and after `projects.check()`. */
  | ({ type: 'verdict' } & Verdict)
  /**
   * The project's files changed. `reason` is `created`, `step`, `edit` (by the user), `revert` or `install` (between
   * runs).
   */
  | {
      type: 'checkpoint';
      /** The checkpoint's id. */
      checkpointId: string;
      /** What changed the files. */
      reason: 'created' | 'step' | 'edit' | 'revert' | 'install';
      /** The changes since the previous checkpoint. */
      changes: FileChange[];
      /** The files that could not be saved, each with the reason. */
      skipped?: SkippedFile[];
      /** For a `revert`, the id of the checkpoint whose files were restored. */
      revertedTo?: string;
      /** Set if this `edit` was made by `git.pull()`. */
      pulled?: true;
    }
  /** The project was imported from, pushed to or pulled from a git repository. HTTP clients get an empty `url`. */
  | {
      type: 'git_synced';
      how: 'import' | 'push' | 'pull';
      url: string;
      branch?: string;
      commit: string;
      tree: string;
      /** The latest checkpoint that `commit` includes. */
      upTo?: string;
      /** The paths that still have conflicts after a pull. */
      conflicts?: string[];
    }
  /** `projects.update()` changed the project. `metadata` is the complete new value. HTTP clients get only `title`. */
  | { type: 'project_updated'; title?: string; metadata?: Record<string, unknown> }
  /** The project was created as a copy of the project `from`. */
  | { type: 'project_forked'; from: string; history: Message[]; unseen: string[] }
  /**
   * The dev server is running at `url`. This event is emitted when a run starts or resumes, and whenever the dev server
   * restarts.
   */
  | { type: 'preview_url'; url: string }
  /** The dev server could not start. `preview_url` follows once the problem is fixed. */
  | { type: 'preview_failed'; message: string; logTail: string }
  /**
   * The preview stopped, because the project was idle, its sandbox was lost or its local sandbox was closed. The next
   * prompt starts the preview again.
   */
  | { type: 'preview_stopped' }
  /**
   * The project has a new address behind the preview proxy, and the old address no longer works. HTTP clients get the
   * new address as `url`.
   */
  | { type: 'preview_key_rotated'; url?: string }
  /**
   * The app threw errors in the user's own browser. The messages are untrusted text. The model gets them with the next
   * prompt.
   */
  | { type: 'preview_errors'; messages: string[]; page?: string }
  /** A page that threw an error in the user's browser has now loaded there without one. */
  | { type: 'preview_recovered'; page: string }
  /** A new release is live. HTTP clients also get the site's `url`, if the handler has the `sites` option. */
  | {
      type: 'release_published';
      releaseId: string;
      checkpointId: string;
      slug: string;
      createdAt: number;
      pages: string;
      server?: string;
      actor?: Actor;
      url?: string;
    }
  /** The site was rolled back to an earlier release. */
  | { type: 'release_restored'; releaseId: string; checkpointId: string; actor?: Actor }
  /** The site was taken down. */
  | { type: 'site_unpublished' }
  /**
   * A publish threw `publish_failed` or `data_loss`. The model gets `message` with the next prompt. `onLiveData` is set
   * if a migration failed on the live data.
   */
  | { type: 'publish_failed'; checkpointId: string; message: string; onLiveData?: true }
  /**
   * `releases.reportLogs()` saved the end of the site's log for the model's next prompt. The log is untrusted text.
   * HTTP clients get an empty `log`.
   */
  | { type: 'site_logs_reported'; log: string }
  /** Someone asked the run to stop. */
  | { type: 'abort_requested'; runId: string }
  /** The run ended. This is the last event of a run, and it has the same fields as `run.result`. */
  | ({ type: 'run_finished'; runId: string } & RunResult);

export type BodyOf<Type extends EntryBody['type']> = Extract<EntryBody, { type: Type }>;

/** An event that is stored in the project's log. `seq` numbers a project's entries from 1, with no gaps. */
export type Entry = EntryBody & {
  /** The entry's position in the project's log. */
  seq: number;
  /** When the entry was recorded, in milliseconds since 1970. Absent on entries that were stored in format 1. */
  at?: number;
};

export const PHASES = [
  'preparing',
  'installing',
  'starting_preview',
  'calling_model',
  'model_silent',
  'retrying',
  'compacting',
  'checking',
] as const;

/** The `phase` of a `status` event. */
export type Phase = (typeof PHASES)[number];

/** An event that is only streamed. A delta has no `seq` and is never stored. */
export type Delta =
  /** A piece of the model's reply. */
  | { type: 'text'; delta: string }
  /** A piece of the model's reasoning. */
  | { type: 'thinking'; delta: string }
  /** The model started to write a tool call. */
  | { type: 'tool_call_start'; callId: string; name: string }
  /** A piece of a file that the model is still writing. `delta` is plain text, already decoded from JSON. */
  | { type: 'file_streaming_chunk'; callId: string; path: string; delta: string }
  /** A piece of the output of a running tool, such as a shell command. */
  | { type: 'tool_output'; callId: string; delta: string }
  /** One line that says what a researcher is doing. */
  | { type: 'subagent_progress'; callId: string; index: number; message: string }
  /** What the engine is doing now. `message` is a sentence that you can show to the user. */
  | { type: 'status'; phase: Phase; message: string };

/**
 * Any event that a run or a project emits. Later releases add event types, so ignore the types that you do not know.
 */
export type BuildEvent = Entry | Delta;

/** A project's creation or deletion. These events are not stored, so only `Orchestrator.on()` delivers them. */
export type LifecycleEvent =
  /** A project was created. */
  | { type: 'project_created'; actor?: Actor }
  /** A project was deleted. */
  | { type: 'project_deleted' };

/** The event of one type, such as `EventOf<'preview_url'>`. */
export type EventOf<Type extends (BuildEvent | LifecycleEvent)['type']> = Extract<
  BuildEvent | LifecycleEvent,
  { type: Type }
>;

/** A run in progress. Iterate over it to get its events from the start. Leaving the loop does not abort the run. */
export interface Run<Result = RunResult> extends AsyncIterable<BuildEvent> {
  /** The run's id, which its events have as `runId`. */
  readonly id: string;
  /** Resolves when the run ends, even if the run fails. You do not have to iterate over the events. */
  readonly result: Promise<Result>;
  /** Stops the run with the status `aborted`. Does nothing if the run has already ended. */
  abort(): void;
}
