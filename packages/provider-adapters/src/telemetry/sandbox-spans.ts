import type { BuildEvent, Phase } from '@buildloop/core';
import type { Failure, TimedSpan } from './timed-span.js';

const OPERATIONS: Partial<Record<Phase, string>> = {
  preparing: 'prepare',
  installing: 'install',
  starting_preview: 'start_preview',
  checking: 'check',
};

/** These come only once the sandbox's work before them is over. */
const ENDS_ANY = new Set<BuildEvent['type']>(['user_message', 'tool_result', 'check_failed', 'verdict']);

/** Times the work in the sandbox. A `status` begins each piece, and the next thing that happens ends it. */
export class SandboxSpans {
  private open?: { operation: string; start: number };
  private readonly recordContent: boolean;

  constructor(recordContent: boolean) {
    this.recordContent = recordContent;
  }

  /** Gives the span that `event` ends, if there is one. */
  add(event: BuildEvent, now: number): TimedSpan | undefined {
    if (event.type === 'status') {
      const operation = OPERATIONS[event.phase];
      if (operation === this.open?.operation) return undefined;
      const ended = this.end(now);
      this.open = operation ? { operation, start: now } : undefined;
      return ended;
    }
    if (ENDS_ANY.has(event.type)) return this.end(now);
    // The dev server may restart during a check, which goes on.
    if (this.open?.operation === 'check') return undefined;
    if (event.type === 'preview_url') return this.end(now);
    if (event.type !== 'preview_failed') return undefined;
    return this.end(now, { type: 'preview_failed', message: this.recordContent ? event.message : undefined });
  }

  end(end: number, failure?: Failure): TimedSpan | undefined {
    if (!this.open) return undefined;
    const { operation, start } = this.open;
    this.open = undefined;
    const attributes = { 'buildloop.sandbox.operation': operation };
    return { name: `sandbox ${operation}`, start, end, attributes, failure };
  }
}
