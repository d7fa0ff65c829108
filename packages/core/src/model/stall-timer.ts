import type { ModelPart } from '../ports/model.js';

/** A model that streams its text and then stops has almost certainly been cut off. */
export const DEFAULT_STALL_TIMEOUT_MS = 180_000;
/** Queues, long prompts and hidden reasoning all come before the first part. Node's `fetch` waits as long. */
const FIRST_PART_TIMEOUT_MS = 300_000;
/** Reasoning, or a large file that is held back until it is whole, has taken over five minutes. */
const UNSEEN_WORK_FACTOR = 5;
/** How often a silence is reported. */
const TICK_MS = 15_000;

interface StallTimerOptions {
  /** The host's own limit, which holds for every model. */
  timeoutMs?: number;
  /** As a `ModelProvider` says it. */
  worksSilently?: boolean;
  /** Told how long a silence has lasted, and then 0 when it ends. */
  onSilence?(silentMs: number): void;
  onStall(silentMs: number): void;
}

/** Times a model's progress, not its bytes: keep-alives and empty deltas do not count. It runs from construction. */
export class StallTimer {
  private readonly options: StallTimerOptions;
  /** To the last whole tick. */
  private silentMs = 0;
  private readonly openCalls = new Set<string>();
  private latest?: ModelPart['type'];
  private timer?: NodeJS.Timeout;

  constructor(options: StallTimerOptions) {
    this.options = options;
    this.schedule();
  }

  saw(part: ModelPart): void {
    if ('delta' in part) {
      const opensReasoning = part.type === 'thinking' && this.latest !== 'thinking';
      if (!part.delta && !('metadata' in part) && !opensReasoning) return;
      // The usual case, which needs no new timer.
      if (part.type === this.latest && this.silentMs === 0) return void this.timer?.refresh();
    }
    this.latest = part.type;
    if (part.type === 'tool_input_start') this.openCalls.add(part.id);
    if (part.type === 'tool_call') this.openCalls.delete(part.id);
    if (this.silentMs > 0) this.options.onSilence?.(0);
    this.silentMs = 0;
    this.stop();
    this.schedule();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private allowanceMs(): number {
    const { timeoutMs, worksSilently } = this.options;
    const isAtWork = this.latest === 'thinking' || this.openCalls.size > 0;
    if (timeoutMs !== undefined) return timeoutMs * (isAtWork ? UNSEEN_WORK_FACTOR : 1);
    if (isAtWork || worksSilently) return DEFAULT_STALL_TIMEOUT_MS * UNSEEN_WORK_FACTOR;
    return this.latest ? DEFAULT_STALL_TIMEOUT_MS : FIRST_PART_TIMEOUT_MS;
  }

  private schedule(): void {
    const leftMs = this.allowanceMs() - this.silentMs;
    const waitMs = Math.min(leftMs, TICK_MS);
    this.timer = setTimeout(() => {
      this.silentMs += waitMs;
      if (waitMs === leftMs) return this.options.onStall(this.silentMs);
      this.schedule();
      this.options.onSilence?.(this.silentMs);
    }, waitMs);
  }
}
