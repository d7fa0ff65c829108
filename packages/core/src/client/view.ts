import type { ErrorInfo } from '../protocol/errors.js';
import type { EventOf, Mode, Phase, Plan, RunOutcome, RunStatus } from '../protocol/events.js';
import type { ImagePart } from '../protocol/messages.js';
import type { Selection } from '../protocol/selection.js';
import type { Usage } from '../protocol/usage.js';
import type { Verdict } from '../protocol/verdict.js';

export interface CallView {
  callId: string;
  name: string;
  /**
   * `writing` lasts until the model has finished the call, and gives it its `input`. `waiting` is for an approval.
   * A call is `denied` by the user, by the host's policy, or for want of an approval in time. One is `stopped` if it
   * gave no result before the run was aborted.
   */
  status: 'writing' | 'waiting' | 'running' | 'done' | 'failed' | 'denied' | 'stopped';
  /** Set once it has asked for approval, with the decision once there is one. */
  approval?: ApprovalView & { decision?: 'allow' | 'deny' };
  input?: Record<string, unknown>;
  /** While it is `writing` a file: that file, as far as it has got. */
  file?: { path: string; content: string };
  /** What it has printed so far, and then its result. */
  output: string;
  images?: ImagePart[];
  /** While it runs: the latest line from each of its researchers. */
  progress?: Record<number, string>;
}

/** A user's prompt, or one reply of the model's. All of its text is untrusted. */
export interface MessageView {
  /** The same from its first delta on, so it can be a React key. */
  id: number;
  role: 'user' | 'assistant';
  text: string;
  thinking: string;
  calls: CallView[];
  streaming: boolean;
  /** When it was recorded, in milliseconds since 1970. */
  at?: number;
  /** On a prompt that started a run. */
  runId?: string;
  /** On a reply after which a check sent the model back to work. */
  failedCheck?: { name: string; output: string };
  /** On the last message of a run that did not complete. */
  outcome?: RunOutcome;
  /** What the user attached. */
  images?: ImagePart[];
  /** The element that the user picked. */
  selection?: Selection;
  /** On a reply that is a plan: that plan's id. */
  proposes?: string;
  /** On a prompt that asked for a plan. */
  mode?: 'plan';
  /** On a prompt that joined a run in progress. */
  steering?: true;
  /** On the prompt that approved this plan. Its text repeats the plan. */
  planId?: string;
}

export interface RunView {
  id: string;
  mode: Mode;
  /** `waiting` is for an answer or a decision. */
  status: 'running' | 'waiting' | RunStatus;
  error?: ErrorInfo;
  changedFiles: string[];
  /** Set from an `abort()` until the run has ended. */
  isStopping?: true;
}

export interface QuestionView extends Omit<EventOf<'question'>, 'type' | 'seq' | 'at' | 'callId'> {}

/** A call that waits for `decide()`. */
export interface ApprovalView extends Omit<EventOf<'approval_requested'>, 'type' | 'seq' | 'at'> {}

/** A message that the model has not been given yet. */
export interface QueuedView {
  messageId: string;
  prompt: string;
  delivery: 'next_step' | 'next_run';
  mode?: 'plan';
  images?: ImagePart[];
  selection?: Selection;
}

export interface PreviewView {
  status: 'none' | 'running' | 'failed' | 'stopped';
  /** The latest address. Behind the preview proxy it changes only with the project's key, and loading it wakes a stopped preview. */
  url?: string;
  /** Why it `failed`, and the end of the dev server's log. */
  failure?: { message: string; logTail: string };
  /** What the app has thrown in the user's browser, which the next prompt takes to the model. */
  errors: string[];
}

export interface SiteView {
  slug: string;
  /** Set if the handler has a site server. */
  url?: string;
  /** Absent once it is unpublished. The site lacks the latest changes unless `checkpointId` is the view's. */
  live?: { releaseId: string; checkpointId: string };
}

/** What a user interface shows of a project. It is plain data, and parts that an event leaves alone keep their identity. */
export interface ProjectView {
  /** The number of the last entry in it. */
  seq: number;
  title?: string;
  messages: MessageView[];
  /** The latest run. */
  run?: RunView;
  /** What the engine is doing now. */
  activity?: { phase: Phase; message: string };
  /** The file that the model is writing, as far as it has got. */
  file?: { callId: string; path: string; content: string };
  preview: PreviewView;
  /** Set from the first publish on. */
  site?: SiteView;
  /** The open questions, oldest first. */
  questions: QuestionView[];
  /** The open approvals, oldest first. */
  approvals: ApprovalView[];
  /** The messages that wait, oldest first. If the run has ended, the queue is paused: offer `resumeQueue()`. */
  queued: QueuedView[];
  /** The plan that can be approved now. Send a reply to it with `mode: 'auto'`, or the reply starts a build. */
  plan?: Plan;
  /** How much of the model's window the conversation fills, as of its last reply or compaction. */
  context?: { tokens: number; window: number };
  /** The latest checkpoint. The files have changed whenever this does. */
  checkpointId?: string;
  /** The latest verdict. It is of the present files if its `checkpointId` is the view's. */
  verdict?: Verdict;
  spend: { run: Usage; project: Usage };
}
