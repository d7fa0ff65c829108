import type { ProjectNotes } from '../context/compaction-plan.js';
import type { ContextFitter } from '../context/context-manager.js';
import type { Journal } from '../log/journal.js';
import type { Answer } from '../log/waits.js';
import type { Models } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import type { Purpose, Run, RunOutcome, RunResult } from '../protocol/events.js';
import type { ImageInput, Message } from '../protocol/messages.js';
import type { ToolSet } from '../tools/tool-registry.js';

/** How a rate limit, an outage or a broken stream is retried when there is no model to fail over to. */
export interface RetryOptions {
  /** For each turn. Default: 11 for a rate limit or an overload, which outlasts two minutes, and otherwise 4. */
  maxRetries?: number;
  /** The first wait, which doubles each time up to 30 s. Default 500. */
  baseDelayMs?: number;
  /** The longest wait. If the provider asks for a longer one, the run fails at once. Default 120,000. */
  maxDelayMs?: number;
}

/** What a loop runs with. One run can override each of them. */
export interface LoopSettings {
  models: Models;
  /** The system prompt. */
  system?: string;
  tools?: ToolSet;
  /** Keeps each request within the window. Default: a `ContextManager`. */
  context?: ContextFitter;
  /** The most turns in one run. Retries, summaries and researchers' turns do not count. Default 15. */
  maxTurns?: number;
  /** The most turns of one researcher. Default 8. */
  maxSubagentTurns?: number;
  /**
   * How long a model may make no progress. It has five times as long while it reasons or writes a call. Default: 3
   * minutes, but 5 before its first part, and 15 for a model that `worksSilently`.
   */
  stallTimeoutMs?: number;
  /** How long a question or an approval waits. Then the model is told to choose, or the call is refused. Default `Infinity`. */
  questionTimeoutMs?: number;
  retry?: RetryOptions;
}

export interface LoopRunOptions extends Partial<LoopSettings> {
  prompt: string;
  /** Up to 8, which the model sees with the prompt. */
  images?: readonly ImageInput[];
  /** Text that goes before the prompt in the same message, such as the state of a project. */
  briefing?: string;
  /** The conversation so far, as an earlier run's result gave it. It is not changed. */
  history?: Message[];
  /** The id of the model to use in place of the default. It never fails over. */
  model?: string;
  signal?: AbortSignal;
}

export interface LoopResult extends RunResult {
  /** The conversation to pass to the next run. Compacted turns are in it as their summary. */
  history: Message[];
}

export interface LoopRun extends Run<LoopResult> {
  /** Answers a `question` event. Rejects with `not_found` or `question_closed` unless that question is open. */
  answer(answer: Answer): Promise<void>;
}

/** What an `Orchestrator` passes to its loop. */
export interface ProjectRunOptions extends Omit<LoopRunOptions, 'images' | 'history'> {
  models: Models;
  system: string;
  tools: ToolSet;
  signal: AbortSignal;
  /** The project that tools work in. */
  workspace: Workspace;
  /** Where to record the run. It holds the history, and the orchestrator records the run's start and finish. */
  journal: Journal;
  /** Asks the gates. It throws their denial, with which the run must end as `blocked`. */
  beforeModelCall(call: { model: string; purpose: Exclude<Purpose, 'lost'> }): Promise<void>;
  /** Reads what a compaction carries forward. */
  notes(): Promise<ProjectNotes>;
  /** Runs the checks of the project's type. Call it when the model says that it is done. */
  findProblems(): Promise<FailedCheck | undefined>;
}

export interface FailedCheck {
  name: string;
  /** The problems, one to a line. */
  output: string;
  /** What stays the same while the model makes no progress. Absent if all the problems are warnings. */
  key?: string;
  /** The checks whose warnings are in `output`. */
  warned: string[];
}

/** The run has recorded a question or an approval. Once that is settled, `run` is called again with the journal's new state. */
export interface Parked {
  status: 'parked';
}

/**
 * What an `Orchestrator` needs of a loop. `AgentLoop` is one, and a plain object can be another.
 * Clients see what the loop records and emits on `options.journal`.
 */
export interface Loop {
  run(options: ProjectRunOptions): { result: Promise<RunOutcome | Parked> };
}
