import type { EventOf, ToolCall } from '@buildloop/core';
import { clip, toJson } from './content.js';
import type { TimedSpan } from './timed-span.js';

interface OpenCall {
  /** Absent if it was made before this worker took the run. */
  call?: ToolCall;
  /** The earliest that it can have begun. */
  start: number;
  /** Its researchers' model calls. */
  children: TimedSpan[];
  /** When each researcher's last model call ended. */
  researchers: Map<number, number>;
}

/** Times the calls of a step. */
export class ToolSpans {
  /** When this worker took the run, and with it the calls that an earlier one left open. */
  private readonly start: number;
  private readonly open = new Map<string, OpenCall>();
  private readonly recordContent: boolean;

  constructor(start: number, recordContent: boolean) {
    this.start = start;
    this.recordContent = recordContent;
  }

  begin(call: ToolCall, start: number): void {
    this.open.set(call.callId, { call, start, children: [], researchers: new Map() });
  }

  callOf(callId: string): ToolCall | undefined {
    return this.open.get(callId)?.call;
  }

  /** A researcher's model call is announced only at its end, so it is timed from the end of the one before. */
  addResearch({ callId, index }: EventOf<'research_step'>, spanFrom: (start: number) => TimedSpan): void {
    const { start, children, researchers } = this.opened(callId);
    const span = spanFrom(researchers.get(index) ?? start);
    researchers.set(index, span.end);
    children.push({ ...span, attributes: { ...span.attributes, 'buildloop.researcher': index } });
  }

  /** A step's results are recorded together, so only `ran` says when each call ran. One that never did takes no time. */
  finish({ callId, name, output, isError, ran }: EventOf<'tool_result'>, now: number): TimedSpan {
    const span = this.take(callId, name, ran ?? { from: now, to: now });
    if (this.recordContent) span.attributes['gen_ai.tool.call.result'] = clip(output);
    return isError ? { ...span, failure: { type: 'tool_error' } } : span;
  }

  /** The calls that this worker will see no result of. */
  abandon(end: number): TimedSpan[] {
    return [...this.open].map(([callId, { call, start }]) =>
      // Of an earlier worker's calls, only one with researchers is known before its result.
      this.take(callId, call?.name ?? 'spawn_subagent', { from: start, to: end }),
    );
  }

  private opened(callId: string): OpenCall {
    const open = this.open.get(callId) ?? { start: this.start, children: [], researchers: new Map() };
    this.open.set(callId, open);
    return open;
  }

  private take(callId: string, name: string, { from, to }: { from: number; to: number }): TimedSpan {
    const { call, children } = this.opened(callId);
    this.open.delete(callId);
    const attributes = {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.type': 'function',
      'gen_ai.tool.call.id': callId,
      ...(this.recordContent && call && { 'gen_ai.tool.call.arguments': toJson(call.input) }),
    };
    const inside = children.map((child) => ({ ...child, start: Math.min(Math.max(child.start, from), child.end) }));
    return { name: `execute_tool ${name}`, start: from, end: to, attributes, children: inside };
  }
}
