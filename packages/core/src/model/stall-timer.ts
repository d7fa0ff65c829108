import { MAX_TIMER_MS } from '../async/abort.js';
import type { ModelPart } from '../ports/model.js';

/** Reasoning models and local ones can be silent for minutes before their first token. */
export const DEFAULT_STALL_TIMEOUT_MS = 180_000;
/** Some providers hold a call's input back until it is complete, which for a large file has taken over five minutes. */
const OPEN_INPUT_FACTOR = 5;

/** Times a model's progress, not its bytes: keep-alives and empty deltas do not count. It runs from construction. */
export class StallTimer {
  private readonly timeoutMs: number;
  private readonly onStall: (silentMs: number) => void;
  private readonly openInputs = new Set<string>();
  private timer?: NodeJS.Timeout;

  constructor(timeoutMs: number, onStall: (silentMs: number) => void) {
    this.timeoutMs = timeoutMs;
    this.onStall = onStall;
    this.restart();
  }

  saw(part: ModelPart): void {
    if ('delta' in part) {
      if (part.delta || 'metadata' in part) this.timer?.refresh();
      return;
    }
    if (part.type === 'tool_input_start') this.openInputs.add(part.id);
    if (part.type === 'tool_call') this.openInputs.delete(part.id);
    this.restart();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private restart(): void {
    this.stop();
    const limit = Math.min(this.timeoutMs * (this.openInputs.size > 0 ? OPEN_INPUT_FACTOR : 1), MAX_TIMER_MS);
    this.timer = setTimeout(this.onStall, limit, limit);
  }
}
