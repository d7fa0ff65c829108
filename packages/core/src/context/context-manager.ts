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

/** Options for `new ContextManager()`. */
export interface ContextManagerOptions {
  /**
   * Whether to switch to the model with the largest context window once the conversation fills more than 75% of the
   * current model's window.
   *
   * @defaultValue `true`
   */
  autoUpgrade?: boolean;
  /**
   * An upper limit on the context window of every model, in tokens. Use this option to control cost, because very long
   * contexts are expensive.
   *
   * @defaultValue No limit
   */
  maxContextTokens?: number;
  /**
   * Writes the summary when the conversation is compacted.
   *
   * @defaultValue One call to the run's current model
   */
  summarizer?: Summarizer;
}

/** Options for `ContextManager.compact()`. */
export interface CompactOptions {
  /** The conversation so far. */
  history: readonly Message[];
  /** The run's current model, whose context window the request must fit. */
  model: ModelProvider;
  /**
   * The system prompt, which counts toward the context window.
   *
   * @defaultValue `''`
   */
  system?: string;
  /**
   * The tool specs, which count toward the context window.
   *
   * @defaultValue `[]`
   */
  tools?: ToolSpec[];
  /** A callback that returns the project notes that the compaction must preserve. */
  notes?(): Promise<ProjectNotes>;
  /**
   * Whether the provider has just rejected this history as too long. If `true`, the history is treated as too long
   * regardless of the token estimate.
   *
   * @defaultValue `false`
   */
  overflowed?: boolean;
  /** Called before the summarizer runs. Throw from this callback to cancel the compaction. */
  beforeSummary?(model: ModelProvider): Promise<void>;
  /**
   * Gets what a summary had cost when `signal` cut it off.
   * @internal
   */
  onAborted?(model: ModelProvider, usage: Usage): void;
  /** @internal */
  onSilence?(silentMs: number): void;
  /** A signal that aborts the compaction. */
  signal?: AbortSignal;
  /**
   * How long the summarizer's model may go without producing output, in milliseconds.
   *
   * @defaultValue `180_000` (3 minutes)
   */
  stallTimeoutMs?: number;
}

/** Options for `ContextFitter.fit()`. */
export interface FitOptions extends CompactOptions {
  /** The models that the run may switch to. */
  available?: ModelProvider[];
  /** Sends a live event, such as a `status` event, to the run's readers. */
  emit?(delta: Delta): void;
}

/** The model and the history to use for one turn. */
export interface Fitted {
  /** The model to call. */
  model: ModelProvider;
  /** The messages to send. The loop turns any list of messages into a valid request. */
  history: readonly Message[];
  /**
   * Set if the history was compacted. The loop records the compaction, and later turns continue from the compacted
   * history.
   */
  compaction?: Compaction;
}

/**
 * Decides which messages are sent in each turn, and to which model. `ContextManager` implements this interface, and a
 * plain object can too.
 */
export interface ContextFitter {
  /** Returns the model and the history for the next model call. */
  fit(options: FitOptions): Promise<Fitted> | Fitted;
}

const optionsSchema = z.strictObject({
  autoUpgrade: z.boolean().optional(),
  maxContextTokens: z.int().min(1).optional(),
  summarizer: hasMethod('summarize', 'an object with a summarize() method').optional(),
});

const compactSchema = z.object({ history: z.array(messageSchema), model: hasMethod('stream', 'a ModelProvider') });

/**
 * Keeps each request within the model's context window, by switching to a larger model or compacting the conversation.
 * One instance can serve many runs.
 *
 * @example
 * ```ts
 * import { ContextManager, Orchestrator } from '@buildloop/core';
 *
 * const context = new ContextManager({ autoUpgrade: false, maxContextTokens: 100_000 });
 * const builder = new Orchestrator({ models, sandbox, context });
 * ```
 */
export class ContextManager implements ContextFitter {
  /** Whether this manager switches to a model with a larger context window before it compacts. */
  readonly autoUpgrade: boolean;
  private readonly maxContextTokens: number;
  private readonly summarizer: Summarizer;

  /** Creates a context manager. Throws `invalid_input` if an option is invalid or unknown. */
  constructor(options: ContextManagerOptions = {}) {
    checkInput('ContextManager', optionsSchema, options);
    this.autoUpgrade = options.autoUpgrade ?? true;
    this.maxContextTokens = options.maxContextTokens ?? Number.POSITIVE_INFINITY;
    this.summarizer = options.summarizer ?? modelSummarizer;
  }

  /**
   * Returns the model and the history for the next model call. The method first tries a model with a larger context
   * window, because that loses no information. If the request would still fill more than 90% of the window, the method
   * compacts the history.
   */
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
   * Replaces everything except the user's latest request and the latest step with one summary message, even if the
   * history is short. The result fits within 90% of the context window. Throws `request_too_large` if the system
   * prompt, the tools and the latest request alone do not fit.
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
