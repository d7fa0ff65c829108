import { type ErrorInfo, isBlockCode, toErrorInfo } from './errors.js';
import type { ImagePart, Message, TextPart, ThinkingPart, ToolCall, ToolResult } from './messages.js';
import type { Selection } from './selection.js';
import type { Usage } from './usage.js';
import type { Trial, Verdict } from './verdict.js';

export type RunStatus = 'completed' | 'max_turns' | 'aborted' | 'blocked' | 'failed';

/** How a run ended. */
export interface RunOutcome {
  status: RunStatus;
  /** Present when the status is `failed` or `blocked`. */
  error?: ErrorInfo;
}

export function outcomeOfError(thrown: unknown): RunOutcome & { error: ErrorInfo } {
  const error = toErrorInfo(thrown);
  return { status: isBlockCode(error.code) ? 'blocked' : 'failed', error };
}

/** In `plan`, the model can read and ask, and change nothing. */
export type Mode = 'build' | 'plan';

/** What a run in plan mode ended with. */
export interface Plan {
  planId: string;
  /** The model's last reply, usually Markdown. */
  text: string;
}

export interface RunResult extends RunOutcome {
  usage: Usage;
  /** The project's files that the run left different, by any tool, sorted. Ignored files are left out. */
  changedFiles: string[];
  /** Absent if the run changed nothing in the app or was aborted, and if checks are off. */
  verdict?: Verdict;
  /** Set when a run in plan mode has completed. If it only answered a question, this is the earlier plan. */
  plan?: Plan;
}

/** Why the model's reply ended. `length` is its output limit. */
export type FinishReason = 'stop' | 'tool_calls' | 'length';

/** A history made short enough. */
export interface Compaction {
  /** What the model has from here on: one summary message, then the user's request and the latest step. */
  history: Message[];
  tokensBefore: number;
  /** An estimate. */
  tokensAfter: number;
  /** Whether the summariser wrote the summary. If not, it is a list of the steps. */
  summarized: boolean;
  /** What the summariser spent. In the log it is a `usage` entry of its own. */
  usage?: Usage;
}

/** Who a run is for. */
export interface Actor {
  id: string;
}

/** What a model call was for. `self_repair` follows a failed call or check, and `lost` is an attempt that came to nothing. */
export type Purpose = 'building' | 'self_repair' | 'compaction' | 'research' | 'lost';

export interface FileVersion {
  /** The SHA-256 of the content, in hex. */
  hash: string;
  size: number;
  /** Permission bits. */
  mode: number;
  /** Set for a symlink, whose content is its target. */
  link?: true;
}

export interface FileChange {
  path: string;
  /** `null` for a deletion. */
  file: FileVersion | null;
  /** Set on data that changed in the sandbox with no tool at work, as when the running app saves it. A revert leaves it alone. */
  byApp?: true;
}

/** How much of a file a call has shown to the model. */
export interface ShownFile {
  path: string;
  /** Absent for all of it. The offsets are in any one unit, such as characters, of which the file has `total`. */
  part?: { from: number; to: number; total: number };
}

/** A file that is in the sandbox but not in the checkpoint. */
export interface SkippedFile {
  path: string;
  reason: string;
}

export interface SentPrompt {
  prompt: string;
  /** Absent for `build`. */
  mode?: 'plan';
  selection?: Selection;
  model?: string;
  actor?: Actor;
  idempotencyKey?: string;
}

/** What an entry says. The log adds the number. */
export type EntryBody =
  /** With `planId`, it builds that plan, which its prompt holds. */
  | ({ type: 'run_started'; runId: string; planId?: string } & SentPrompt)
  /** A prompt that came during a run. If it starts a run of its own, `messageId` is that run's id. */
  | ({ type: 'message_queued'; messageId: string; delivery: 'next_step' | 'next_run' } & SentPrompt)
  | { type: 'message_dropped'; messageId: string; reason: 'cancelled' | 'aborted' | 'too_large' }
  /** The run before failed or was blocked, so the waiting messages stay until `resumeQueue()`, or until another run has ended. */
  | { type: 'queue_paused' }
  /** Of the `run_started` or `message_queued` before it. They stand apart so that a search of those need not read them. */
  | { type: 'images_attached'; messageId: string; images: ImagePart[] }
  /** Words for the model: the user's `prompt`, the engine's `briefing`, or both. `messageId` marks a steering message. */
  | { type: 'user_message'; prompt?: string; briefing?: string; messageId?: string }
  /** Recorded with its step, before it runs. `spelledOut` are the masks in it whose values the model wrote itself. */
  | (ToolCall & { spelledOut?: string[] })
  /** The model's whole reply, which replaces its deltas. `content` names the calls before it, to keep their order. */
  | {
      type: 'step_finished';
      model: string;
      content: (TextPart | ThinkingPart | { type: 'tool_call'; callId: string })[];
      finishReason: FinishReason;
      /** For the size of the context. What is spent is in the `usage` entry. */
      usage?: Usage;
      /** The model's, in tokens. */
      contextWindow?: number;
      /** A digest of the request, if the reply holds anything signed. */
      prefix?: string;
    }
  /** The reply broke off or was aborted: drop its deltas. None of its calls ran. */
  | { type: 'step_discarded'; model: string; error?: ErrorInfo }
  | ({
      type: 'tool_result';
      /** Present when `output` was cut and no project file holds the rest. */
      fullOutput?: string;
      /** A digest of the call's path, command or input. */
      target?: string;
      /** Set when the call changed its target, which makes the earlier errors there moot. */
      wrote?: true;
      /** An edit of the user's that the call has shown. Once the model has seen all of it, it may replace it. */
      shown?: ShownFile;
      /** The same for failures that differ only in times, ports and ids. The fourth ends the run. */
      errorKey?: string;
      /** Set when it was not run because the user or the `toolPolicy` said no, or nobody approved it in time. */
      denied?: true;
      /** When the tool itself began and ended, in milliseconds since 1970. Absent if it did not run. */
      ran?: { from: number; to: number };
    } & ToolResult)
  /** For the rest of the run: for a larger window, or because `from` failed. */
  | { type: 'model_switched'; from: string; to: string; reason: 'context' | 'failover' }
  /** The entries before it stay in the log. */
  | ({ type: 'context_compacted' } & Omit<Compaction, 'usage'>)
  /** The run waits for `answer()`. */
  | {
      type: 'question';
      questionId: string;
      callId: string;
      question: string;
      options?: string[];
      /** Set if it asks for the secret of this name. The answer is then not stored: `question_answered` has `Saved` or `Skip`. */
      secret?: string;
      /** In milliseconds since 1970. */
      expiresAt?: number;
    }
  | { type: 'question_answered'; questionId: string; answer: string }
  | { type: 'question_expired'; questionId: string }
  /** The run waits for `decide()`, and so do the calls after this one. */
  | {
      type: 'approval_requested';
      approvalId: string;
      callId: string;
      name: string;
      input: Record<string, unknown>;
      reason?: string;
      expiresAt?: number;
    }
  | { type: 'approval_decided'; approvalId: string; decision: 'allow' | 'deny'; reason?: string; actor?: Actor }
  /** Nobody decided in time, so the call is not run. */
  | { type: 'approval_expired'; approvalId: string }
  | ({ type: 'plan' } & Plan)
  /** The run has given up its worker: until its questions and approvals are settled, or because the worker is closing. */
  | { type: 'run_parked' }
  /** A worker has taken the run up again. */
  | { type: 'run_resumed'; runId: string; crashed: boolean }
  /** The calls that waited for approval begin. Until this, a crash leaves them to be run. */
  | { type: 'calls_released' }
  /** One model call. `usageId` never changes, so charge for each id once. An orchestrator adds the run and its actor. */
  | {
      type: 'usage';
      usageId: string;
      model: string;
      provider?: string;
      purpose: Purpose;
      usage: Usage;
      runId?: string;
      actor?: Actor;
      /** Set if a gate is to charge for it. It is unpaid until its `usage_charged`. */
      chargeable?: true;
    }
  | { type: 'usage_charged'; usageId: string }
  /** A gate's `charge` threw, and is tried again. */
  | { type: 'charge_failed'; usageId: string }
  /** A researcher's own entries up to a model call, so that after a crash it goes on and nothing is paid for twice. */
  | { type: 'research_step'; callId: string; index: number; entries: EntryBody[] }
  /** A check found problems, and the `user_message` after it tells the model. `warned` are the checks that only warn. */
  | { type: 'check_failed'; name: string; output: string; errorKey: string; warned?: string[] }
  /** The model used the app and a step failed, or it then used the app and none did. */
  | ({ type: 'app_tried' } & Trial)
  | ({ type: 'verdict' } & Verdict)
  /** The files changed: at the start, in a step, by the user's own edit, by a revert, or by an install between runs. */
  | {
      type: 'checkpoint';
      checkpointId: string;
      reason: 'created' | 'step' | 'edit' | 'revert' | 'install';
      /** Since the checkpoint before. */
      changes: FileChange[];
      skipped?: SkippedFile[];
      revertedTo?: string;
      /** Set on an `edit` that came by `git.pull()`. */
      pulled?: true;
    }
  /** The project and a repository have met. `tree` is the hash of a list of that commit's files. Clients get an empty `url`. */
  | {
      type: 'git_synced';
      how: 'import' | 'push' | 'pull';
      url: string;
      branch?: string;
      commit: string;
      tree: string;
      /** The last checkpoint whose changes that commit has. */
      upTo?: string;
      /** The paths that a pull left to be resolved. */
      conflicts?: string[];
    }
  /** `metadata` is the whole of it, as it now is. Clients get only the `title`. */
  | { type: 'project_updated'; title?: string; metadata?: Record<string, unknown> }
  /** The project began as a copy. `unseen` are the user's edits that the model had not read. */
  | { type: 'project_forked'; from: string; history: Message[]; unseen: string[] }
  | { type: 'preview_url'; url: string }
  /** The dev server cannot start. `preview_url` follows when it has been repaired. */
  | { type: 'preview_failed'; message: string; logTail: string }
  /** The project went idle or the engine closed. The next prompt starts the preview again. */
  | { type: 'preview_stopped' }
  /** The old address behind the preview proxy is dead. A handler that has a proxy adds the new one, as `url`. */
  | { type: 'preview_key_rotated'; url?: string }
  /** What the app threw in the user's own browser. It is untrusted text, which goes to the model with the next prompt. */
  | { type: 'preview_errors'; messages: string[]; page?: string }
  /** A page that had thrown in the user's browser has loaded there with no error. */
  | { type: 'preview_recovered'; page: string }
  /** The site serves a new release. `pages` and `server` are the hashes of its lists of files. A handler that has a site server adds `url`. */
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
  /** The site serves an earlier release again. */
  | { type: 'release_restored'; releaseId: string; checkpointId: string; actor?: Actor }
  | { type: 'site_unpublished' }
  /** Why the app could not be published. The model is told with the next prompt. With `onLiveData`, it may change the migration at fault. */
  | { type: 'publish_failed'; checkpointId: string; message: string; onLiveData?: true }
  /** The end of the published server's log. It is untrusted text, which goes to the model with the next prompt. */
  | { type: 'site_logs_reported'; log: string }
  | { type: 'abort_requested'; runId: string }
  | ({ type: 'run_finished'; runId: string } & RunResult);

export type BodyOf<Type extends EntryBody['type']> = Extract<EntryBody, { type: Type }>;

/** A durable event. `seq` counts a project's entries from 1, with no gaps. */
export type Entry = EntryBody & {
  seq: number;
  /** When it was recorded, in milliseconds since 1970. Entries of format 1 have no time. */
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

export type Phase = (typeof PHASES)[number];

/** A live event. It has no number and is never stored. */
export type Delta =
  | { type: 'text'; delta: string }
  | { type: 'thinking'; delta: string }
  | { type: 'tool_call_start'; callId: string; name: string }
  /** Decoded file content, while the model is still writing it. */
  | { type: 'file_streaming_chunk'; callId: string; path: string; delta: string }
  /** What a running tool prints. */
  | { type: 'tool_output'; callId: string; delta: string }
  /** One line on what a researcher is doing. */
  | { type: 'subagent_progress'; callId: string; index: number; message: string }
  | { type: 'status'; phase: Phase; message: string };

/** Anything that a run or a project emits. Later releases add types, so ignore those you do not know. */
export type BuildEvent = Entry | Delta;

/** The start and the end of a project. They are in no log, so only `Orchestrator.on()` gives them. */
export type LifecycleEvent = { type: 'project_created'; actor?: Actor } | { type: 'project_deleted' };

/** The event of one type, such as `EventOf<'preview_url'>`. */
export type EventOf<Type extends (BuildEvent | LifecycleEvent)['type']> = Extract<
  BuildEvent | LifecycleEvent,
  { type: Type }
>;

/** A run in progress. Each iteration gives all its events from the start, and leaving one does not abort it. */
export interface Run<Result = RunResult> extends AsyncIterable<BuildEvent> {
  readonly id: string;
  /** Resolves however the run ends, whether or not anyone iterates. */
  readonly result: Promise<Result>;
  /** Ends the run as `aborted`. Does nothing once it has ended. */
  abort(): void;
}
