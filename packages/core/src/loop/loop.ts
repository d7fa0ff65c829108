import type { ContextFitter } from '../context/context-manager.js';
import type { Journal } from '../log/journal.js';
import type { Models } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import type { RunOutcome, RunResult } from '../protocol/events.js';
import type { Message } from '../protocol/messages.js';
import type { ToolSet } from '../tools/tool-registry.js';

/** What a loop runs with. One run can override each of them. */
export interface LoopSettings {
  models: Models;
  /** The system prompt. */
  system?: string;
  tools?: ToolSet;
  /** Builds each request. Default: a `ContextManager`. */
  context?: ContextFitter;
  /** The most model calls in one run. Default 15. */
  maxTurns?: number;
}

export interface LoopRunOptions extends Partial<LoopSettings> {
  prompt: string;
  /** Text that goes before the prompt in the same message, such as the state of a project. */
  briefing?: string;
  /** The conversation so far, as an earlier run's result gave it. It is not changed. */
  history?: Message[];
  /** The id of the model to use in place of the default. */
  model?: string;
  signal?: AbortSignal;
  /** The project that tools work in. */
  workspace?: Workspace;
  /** Where to record the run. It then supplies the history, and its owner records the run's start and finish. */
  journal?: Journal;
}

export interface LoopResult extends RunResult {
  /** The whole conversation, to pass to the next run. */
  history: Message[];
}

/** What an `Orchestrator` passes to its loop. */
export interface ProjectRunOptions extends LoopRunOptions {
  models: Models;
  system: string;
  tools: ToolSet;
  signal: AbortSignal;
  workspace: Workspace;
  journal: Journal;
}

/**
 * What an `Orchestrator` needs of a loop. `AgentLoop` is one, and a plain object can be another.
 * Clients see what the loop records and emits on `options.journal`.
 */
export interface Loop {
  run(options: ProjectRunOptions): { result: Promise<RunOutcome> };
}
