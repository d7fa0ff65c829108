import type { EventOf, FinishReason, ToolCall } from '@buildloop/core';

/** Backends drop or refuse large attributes. Texts are cut one by one, so that the JSON around them stays valid. */
const MAX_TEXT_CHARS = 16_000;

export interface InputMessage {
  role: 'user' | 'tool';
  parts: object[];
}

export function clip(text: string): string {
  return text.length > MAX_TEXT_CHARS ? `${text.slice(0, MAX_TEXT_CHARS).toWellFormed()}…` : text;
}

export function toJson(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) => (typeof inner === 'string' ? clip(inner) : inner));
}

/** Nothing for a message that holds only the engine's briefing. */
export function inputMessages(event: EventOf<'user_message' | 'tool_result'>): InputMessage[] {
  if (event.type === 'tool_result') {
    return [{ role: 'tool', parts: [{ type: 'tool_call_response', id: event.callId, response: event.output }] }];
  }
  return event.prompt === undefined ? [] : [{ role: 'user', parts: [{ type: 'text', content: event.prompt }] }];
}

export function outputMessages(step: EventOf<'step_finished'>, callOf: (id: string) => ToolCall | undefined): string {
  const parts = step.content.map((part) => {
    if (part.type !== 'tool_call') return { type: part.type === 'text' ? 'text' : 'reasoning', content: part.text };
    const call = callOf(part.callId);
    return { type: 'tool_call', id: part.callId, name: call?.name, arguments: call?.input };
  });
  return toJson([{ role: 'assistant', parts, finish_reason: finishReasonOf(step.finishReason) }]);
}

export function finishReasonOf(reason: FinishReason): string {
  return reason === 'tool_calls' ? 'tool_call' : reason;
}
