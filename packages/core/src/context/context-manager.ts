import { z } from 'zod';
import { DEFAULT_STALL_TIMEOUT_MS } from '../model/stall-timer.js';
import type { ModelProvider, ToolSpec } from '../ports/model.js';
import { checkInput } from '../protocol/errors.js';
import type { Compaction, Delta } from '../protocol/events.js';
import { hasMethod } from '../protocol/has-method.js';
import { type Message, messageSchema } from '../protocol/messages.js';
import { silenceStatus } from '../protocol/model-failures.js';
import type { Usage } from '../protocol/usage.js';
import { compact } from './compact.js';
import { PREAMBLE_TOKENS, type ProjectNotes } from './compaction-plan.js';
import { cut } from './cut.js';
import { hasTooManyImages } from './image-budget.js';
import { modelSummarizer, type Summarizer } from './summarizer.js';
import { estimateTokens, inputLimit, projectTokens } from './tokens.js';

const ROUTE_PAST = 0.75;
export const COMPACT_PAST = 0.9;

export interface ContextManagerOptions {
  /** Whether to move to the model with the largest window past 75% of the present one's. Default `true`. */
  autoUpgrade?: boolean;
  /** Treats any larger window as this one, since very long contexts are dear. */
  maxContextTokens?: number;
  /** Default: one call to the run's model. */
  summarizer?: Summarizer;
}

export interface CompactOptions {
  history: readonly Message[];
  model: ModelProvider;
  system?: string;
  tools?: ToolSpec[];
  /** Reads what a compaction carries forward. */
  notes?(): Promise<ProjectNotes>;
  /** The provider has just refused this history as too long, whatever the count says. */
  overflowed?: boolean;
  /** Called before the summariser, and may throw to stop the compaction. */
  beforeSummary?(model: ModelProvider): Promise<void>;
  /**
   * Gets what a summary had cost when `signal` cut it off.
   * @internal
   */
  onAborted?(model: ModelProvider, usage: Usage): void;
  /** @internal */
  onSilence?(silentMs: number): void;
  signal?: AbortSignal;
  stallTimeoutMs?: number;
}

export interface FitOptions extends CompactOptions {
  /** The models that the run may move to. */
  available?: ModelProvider[];
  emit?(delta: Delta): void;
}

export interface Fitted {
  model: ModelProvider;
  /** What to send. The loop makes a valid request of it, whatever it holds. */
  history: readonly Message[];
  /** If there was one, the loop records it, and later turns build on its history. */
  compaction?: Compaction;
}

/** Decides what is sent at each turn, and to which model. `ContextManager` is one, and a plain object can be another. */
export interface ContextFitter {
  fit(options: FitOptions): Promise<Fitted> | Fitted;
}

const optionsSchema = z.strictObject({
  autoUpgrade: z.boolean().optional(),
  maxContextTokens: z.int().min(1).optional(),
  summarizer: hasMethod('summarize', 'an object with a summarize() method').optional(),
});

const compactSchema = z.object({ history: z.array(messageSchema), model: hasMethod('stream', 'a ModelProvider') });

/** Keeps each request within a model's window. It holds no state of a run. */
export class ContextManager implements ContextFitter {
  readonly autoUpgrade: boolean;
  private readonly maxContextTokens: number;
  private readonly summarizer: Summarizer;

  constructor(options: ContextManagerOptions = {}) {
    checkInput('ContextManager', optionsSchema, options);
    this.autoUpgrade = options.autoUpgrade ?? true;
    this.maxContextTokens = options.maxContextTokens ?? Number.POSITIVE_INFINITY;
    this.summarizer = options.summarizer ?? modelSummarizer;
  }

  /** Routes, and then compacts if that was not enough. A larger window loses nothing, so it is tried first. */
  async fit(options: FitOptions): Promise<Fitted> {
    const { history, system = '', tools = [], overflowed, emit } = options;
    const estimate = estimateTokens({ system, tools, history });
    const tokensFor = ({ id }: ModelProvider): number => projectTokens({ system, tools, history }, id, estimate);
    const model = this.route(overflowed ? Number.POSITIVE_INFINITY : tokensFor(options.model), options);
    const fits = tokensFor(model) <= this.windowOf(model) * COMPACT_PAST && !hasTooManyImages(history);
    if (fits && !overflowed) return { model, history };

    const showWait = (silentMs: number): void =>
      emit?.(
        silentMs > 0
          ? silenceStatus(model.id, silentMs)
          : { type: 'status', phase: 'compacting', message: 'Compacting the conversation' },
      );
    showWait(0);
    const compaction = await this.compact({ ...options, model, onSilence: showWait });
    return { model, history: compaction.history, compaction };
  }

  /**
   * Rolls all but the latest request and step into one message, however short the history is. The result is within
   * 90% of the window. Throws `request_too_large` if the system prompt, the tools and that request are not.
   */
  async compact(options: CompactOptions): Promise<Compaction> {
    checkInput('compact()', compactSchema, options);
    const { model, system = '', tools = [], overflowed = false } = options;
    const { signal = new AbortController().signal, stallTimeoutMs = DEFAULT_STALL_TIMEOUT_MS } = options;
    const notes = (await options.notes?.()) ?? { changedFiles: [] };
    const limit = Math.floor(this.windowOf(model) * COMPACT_PAST);
    const { summarizer } = this;
    return compact({ ...options, system, tools, limit, overflowed, notes, summarizer, signal, stallTimeoutMs });
  }

  /** @internal */
  hasRoomFor(options: FitOptions): boolean {
    const { history, system = '', tools = [] } = options;
    const fixed = estimateTokens({ system, tools, history: [cut(history).request] }) + PREAMBLE_TOKENS;
    return fixed <= this.windowOf(this.route(fixed, options)) * COMPACT_PAST;
  }

  private route(tokens: number, { model, available = [] }: FitOptions): ModelProvider {
    if (!this.autoUpgrade || tokens <= this.windowOf(model) * ROUTE_PAST) return model;
    const largest = available.reduce((best, next) => (inputLimit(next) > inputLimit(best) ? next : best), model);
    return this.windowOf(largest) > this.windowOf(model) ? largest : model;
  }

  private windowOf(model: ModelProvider): number {
    return Math.min(inputLimit(model), this.maxContextTokens);
  }
}

/** Whether the user's words, which no compaction shortens, fit a model. A caller's own fitter may have other means. */
export function canHold(fitter: ContextFitter, options: FitOptions): boolean {
  return !(fitter instanceof ContextManager) || fitter.hasRoomFor(options);
}
