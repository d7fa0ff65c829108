import type { ErrorInfo } from '../protocol/errors.js';
import type { EventOf, Mode, Phase, Plan, RunOutcome, RunStatus } from '../protocol/events.js';
import type { ImagePart } from '../protocol/messages.js';
import type { Selection } from '../protocol/selection.js';
import type { Usage } from '../protocol/usage.js';
import type { Verdict } from '../protocol/verdict.js';

/** A tool call, as a user interface shows it. */
export interface CallView {
  /** The call's id. */
  callId: string;
  /** The name of the tool. */
  name: string;
  /**
   * The call's state. `writing` means that the model is still writing the call's input. `waiting` means that the call
   * needs approval. `denied` means that the user or the `toolPolicy` denied the call, or that the approval timed out.
   * `stopped` means that the run was aborted before the call had a result.
   */
  status: 'writing' | 'waiting' | 'running' | 'done' | 'failed' | 'denied' | 'stopped';
  /**
   * The call's approval request, with the `decision` once the user has decided. Set only if the call needed approval.
   */
  approval?: ApprovalView & { decision?: 'allow' | 'deny' };
  /** The call's input. Set once the model has finished writing the call. */
  input?: Record<string, unknown>;
  /** The file that the call is writing, with the content so far. Set only while the status is `writing`. */
  file?: { path: string; content: string };
  /** The tool's output so far while the call runs, and the call's result afterwards. */
  output: string;
  /** The images that the tool returned. */
  images?: ImagePart[];
  /** The latest progress message from each of the call's researchers, by index. Set only while the call runs. */
  progress?: Record<number, string>;
}

/** A user's prompt or one reply from the model. Treat all of its text as untrusted. */
export interface MessageView {
  /** The message's id. The id does not change while the message streams, so you can use it as a React key. */
  id: number;
  /** Whether the message is from the user or from the model. */
  role: 'user' | 'assistant';
  /** The message's text. */
  text: string;
  /** The model's reasoning text, or an empty string if there is none. */
  thinking: string;
  /** The tool calls in the reply. */
  calls: CallView[];
  /** Whether the model is still writing the reply. */
  streaming: boolean;
  /** When the message was recorded, in milliseconds since 1970. */
  at?: number;
  /** The id of the run that this prompt started, if it started one. */
  runId?: string;
  /** The check that failed after this reply and sent the model back to work, if any. */
  failedCheck?: { name: string; output: string };
  /** How the run ended. Set on the last message of a run that did not complete. */
  outcome?: RunOutcome;
  /** The images that the user attached to the prompt. */
  images?: ImagePart[];
  /** The element that the user picked for the prompt. */
  selection?: Selection;
  /** The id of the plan, if this reply is a plan. */
  proposes?: string;
  /** Set to `plan` if this prompt was sent in plan mode. */
  mode?: 'plan';
  /** Set if this prompt joined a run in progress. */
  steering?: true;
  /** The id of the plan that this prompt approved, if any. The prompt's text then repeats the plan. */
  planId?: string;
}

/** A run, as a user interface shows it. */
export interface RunView {
  /** The run's id. */
  id: string;
  /** Whether the run builds or plans. */
  mode: Mode;
  /** The run's state. `waiting` means that the run needs an answer or an approval from the user. */
  status: 'running' | 'waiting' | RunStatus;
  /** The error, if the run failed or was blocked. */
  error?: ErrorInfo;
  /** The paths of the files that the run changed. Empty until the run has ended. */
  changedFiles: string[];
  /** Set after `abort()` has been called, until the run ends. */
  isStopping?: true;
}

/** A question that is waiting for `answer()`. */
export interface QuestionView extends Omit<EventOf<'question'>, 'type' | 'seq' | 'at' | 'callId'> {}

/** A tool call that is waiting for `decide()`. */
export interface ApprovalView extends Omit<EventOf<'approval_requested'>, 'type' | 'seq' | 'at'> {}

/** A message that is waiting to be sent to the model. */
export interface QueuedView {
  /** The message's id, which you can pass to `cancelMessage()`. */
  messageId: string;
  /** The message's text. */
  prompt: string;
  /** When the model receives the message: `next_step` for a steering message, or `next_run` for a queued run. */
  delivery: 'next_step' | 'next_run';
  /** Set to `plan` if the message is in plan mode. */
  mode?: 'plan';
  /** The images that the user attached to the message. */
  images?: ImagePart[];
  /** The element that the user picked for the message. */
  selection?: Selection;
}

/** A project's preview, as a user interface shows it. */
export interface PreviewView {
  /** The preview's state. `none` means that the preview has not started yet. */
  status: 'none' | 'running' | 'failed' | 'stopped';
  /**
   * The preview's latest address. Behind the preview proxy, the address changes only when the preview key is rotated,
   * and loading the address restarts a stopped preview.
   */
  url?: string;
  /** The reason that the preview failed, and the end of the dev server's log. Set if the status is `failed`. */
  failure?: { message: string; logTail: string };
  /** The errors that the app has thrown in the user's browser. The model receives them with the next prompt. */
  errors: string[];
}

/** A project's published site, as a user interface shows it. */
export interface SiteView {
  /** The site's slug, which is the first label of its host name. */
  slug: string;
  /** The site's address. Set only if the handler has a site server. */
  url?: string;
  /**
   * The live release. Absent after the site is unpublished. If `checkpointId` differs from the view's `checkpointId`,
   * the site does not have the latest changes.
   */
  live?: { releaseId: string; checkpointId: string };
}

/**
 * The state of a project, as a user interface shows it. The view is plain data. Parts that an event does not change
 * keep their object identity.
 */
export interface ProjectView {
  /** The sequence number of the last entry that the view includes. */
  seq: number;
  /** The project's title. Absent until the project has a prompt or is given a title. */
  title?: string;
  /** The conversation, oldest message first. */
  messages: MessageView[];
  /** The latest run, whether it is in progress or has ended. */
  run?: RunView;
  /** What the engine is doing now, with a message to show to the user. */
  activity?: { phase: Phase; message: string };
  /** The file that the model is writing now, with the content so far. */
  file?: { callId: string; path: string; content: string };
  /** The state and address of the project's preview. */
  preview: PreviewView;
  /** The project's published site. Absent until the first publish. */
  site?: SiteView;
  /** The questions that are waiting for `answer()`, oldest first. */
  questions: QuestionView[];
  /** The tool calls that are waiting for `decide()`, oldest first. */
  approvals: ApprovalView[];
  /**
   * The waiting messages, oldest first. If messages are waiting and the run has ended, the queue is paused. Call
   * `resumeQueue()` to continue.
   */
  queued: QueuedView[];
  /**
   * The plan that the user can approve now. Send a reply to the plan with `mode: 'auto'`, because a reply in the
   * default mode starts a build.
   */
  plan?: Plan;
  /** The size of the conversation and of the model's context window, in tokens, as of the last reply or compaction. */
  context?: { tokens: number; window: number };
  /** The id of the latest checkpoint. When this id changes, the project's files have changed. */
  checkpointId?: string;
  /** The latest verdict. The verdict describes the current files only if its `checkpointId` equals the view's. */
  verdict?: Verdict;
  /** The tokens and cost of the latest run, and of the whole project. */
  spend: { run: Usage; project: Usage };
}
