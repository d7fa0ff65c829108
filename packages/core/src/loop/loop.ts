import type { ProjectNotes } from '../context/compaction-plan.js';
import type { ContextFitter } from '../context/context-manager.js';
import type { Journal } from '../log/journal.js';
import type { Answer } from '../log/waits.js';
import type { Models } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import type { Purpose, Run, RunOutcome, RunResult } from '../protocol/events.js';
import type { ImageInput, Message } from '../protocol/messages.js';
import type { ToolSet } from '../tools/tool-registry.js';

/**
 * Options for retrying a model call after a rate limit, an outage or a broken stream. They apply when there is no model
 * to fail over to.
 */
export interface RetryOptions {
  /**
   * The maximum number of retries in each turn. With the default delays, 11 retries take more than two minutes.
   *
   * @defaultValue `11` for a rate limit or an overloaded provider, and `4` for other errors
   */
  maxRetries?: number;
  /**
   * The delay before the first retry, in milliseconds. The delay doubles with each retry, up to 30 seconds.
   *
   * @defaultValue `500`
   */
  baseDelayMs?: number;
  /**
   * The longest delay before a retry, in milliseconds. If the provider asks for a longer delay, the run fails
   * immediately.
   *
   * @defaultValue `120_000` (2 minutes)
   */
  maxDelayMs?: number;
}

/** Options for `new AgentLoop()`. You can override each option for one run by passing it to `run()`. */
export interface LoopSettings {
  /** The models that runs can use: a default model, an optional fallback model and any other available models. */
  models: Models;
  /**
   * The system prompt.
   *
   * @defaultValue `''`
   */
  system?: string;
  /**
   * The tools that the model can call, as a `ToolRegistry` or another `ToolSet`.
   *
   * @defaultValue No tools
   */
  tools?: ToolSet;
  /**
   * Keeps each request within the model's context window.
   *
   * @defaultValue `new ContextManager()`
   */
  context?: ContextFitter;
  /**
   * The maximum number of turns in one run. Retries, summaries and researchers' turns do not count. A run that reaches
   * the limit ends with the status `max_turns`.
   *
   * @defaultValue `15`
   */
  maxTurns?: number;
  /**
   * The maximum number of turns for each researcher that the `spawn_subagent` tool starts.
   *
   * @defaultValue `8`
   */
  maxSubagentTurns?: number;
  /**
   * How long a model may go without producing output before its call fails with `stream_stalled`, in milliseconds. The
   * model has five times as long while it is reasoning or writing a tool call.
   *
   * @defaultValue 3 to 15 minutes, depending on the model and on what it is doing
   */
  stallTimeoutMs?: number;
  /**
   * How long a question or an approval waits for the user, in milliseconds. When a question times out, the model is
   * told to choose for itself. When an approval times out, the tool call is denied.
   *
   * @defaultValue `Infinity`
   */
  questionTimeoutMs?: number;
  /** How failed model calls are retried when there is no model to fail over to. */
  retry?: RetryOptions;
}

/** Options for `AgentLoop.run()`. Any of the loop's settings that you pass here applies to this run only. */
export interface LoopRunOptions extends Partial<LoopSettings> {
  /** The user's message to the model. It must not be blank, and may have up to 1,000,000 characters. */
  prompt: string;
  /** Up to 8 images that the model sees with the prompt. */
  images?: readonly ImageInput[];
  /** Text to put before the prompt in the same message, such as the state of a project. */
  briefing?: string;
  /** The conversation so far, from the `history` of an earlier run's result. The loop does not modify the array. */
  history?: Message[];
  /**
   * The id of the model to use for this run. A run with an explicit model does not fail over to the fallback model.
   *
   * @defaultValue The id of `models.default`
   */
  model?: string;
  /** A signal that aborts the run. */
  signal?: AbortSignal;
}

/** The result of a standalone `AgentLoop` run. */
export interface LoopResult extends RunResult {
  /** The conversation, to pass as `history` to the next run. Compacted turns are replaced by their summary. */
  history: Message[];
}

/** A standalone `AgentLoop` run: an async iterable of the run's events, with `result`, `abort()` and `answer()`. */
export interface LoopRun extends Run<LoopResult> {
  /**
   * Answers a `question` event, so that the run can continue. Rejects with `not_found` if the run has no such question,
   * and with `question_closed` if the question is no longer open.
   */
  answer(answer: Answer): Promise<void>;
}

/** The options that an `Orchestrator` passes to its loop's `run()` method. */
export interface ProjectRunOptions extends Omit<LoopRunOptions, 'images' | 'history'> {
  /** The models that this run may use. */
  models: Models;
  /** The system prompt for the project. */
  system: string;
  /** The tools that the model may call in this run. */
  tools: ToolSet;
  /** A signal that aborts when the run must stop. */
  signal: AbortSignal;
  /** The project's files, commands and preview, which tools work with. */
  workspace: Workspace;
  /**
   * The journal in which the loop records the run. The journal also holds the conversation history. The orchestrator
   * records the run's start and finish itself.
   */
  journal: Journal;
  /**
   * Checks with the gates whether a model call is allowed. Call this function before each model call. If a gate denies
   * the call, the function throws, and the loop must end the run as `blocked`.
   */
  beforeModelCall(call: { model: string; purpose: Exclude<Purpose, 'lost'> }): Promise<void>;
  /** Returns the project notes that a compaction must preserve. */
  notes(): Promise<ProjectNotes>;
  /**
   * Runs the checks of the project's type, and returns the problems to show to the model, or `undefined` if there are
   * none. Call this function when the model says that it is done.
   */
  findProblems(): Promise<FailedCheck | undefined>;
}

/** The problems that the checks found in an app. */
export interface FailedCheck {
  /** The name of the check that found the problems. */
  name: string;
  /** The problems, one per line. */
  output: string;
  /**
   * A fingerprint of the problems, which stays the same as long as the model makes no progress on them. Absent if all
   * the problems are warnings.
   */
  key?: string;
  /** The names of the checks whose warnings are included in `output`. */
  warned: string[];
}

/**
 * The result that a loop returns after it has recorded a question or an approval request. When the user has responded,
 * the orchestrator calls `run()` again with the updated journal.
 */
export interface Parked {
  /** Always `parked`. */
  status: 'parked';
}

/**
 * The interface of the `loop` option of an `Orchestrator`. `AgentLoop` implements it, and a plain object can too.
 * Clients see what the loop records and emits on `options.journal`.
 */
export interface Loop {
  /** Executes a project's run. `result` must resolve when the run ends or parks. */
  run(options: ProjectRunOptions): { result: Promise<RunOutcome | Parked> };
}
