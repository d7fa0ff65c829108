import type { Journal } from '../log/journal.js';
import type { ModelProvider, ModelRequest, ToolSpec } from '../ports/model.js';
import { buildRequest } from './build-request.js';

export interface FitOptions {
  /** Holds the history. */
  journal: Journal;
  system: string;
  tools: ToolSpec[];
  model: ModelProvider;
  signal: AbortSignal;
}

export interface FittedRequest {
  model: ModelProvider;
  request: ModelRequest;
}

/** Decides what is sent at each turn, and to which model. */
export interface ContextFitter {
  fit(options: FitOptions): Promise<FittedRequest>;
}

/** Builds each turn's request from the history. It holds no state of its own. */
export class ContextManager implements ContextFitter {
  async fit({ journal, system, tools, model }: FitOptions): Promise<FittedRequest> {
    return { model, request: buildRequest({ system, messages: journal.state.history, tools }, model.id) };
  }
}
