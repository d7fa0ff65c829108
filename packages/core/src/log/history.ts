import type { BodyOf } from '../protocol/events.js';
import type { AssistantMessage, ImagePart, Message, TextPart, ToolCall, ToolResult } from '../protocol/messages.js';
import { copyJson } from '../text/map-strings.js';

const IMAGE_NOTE: TextPart = {
  type: 'text',
  text: '[An image that the user attached here cannot be shown to you. Tell them so, and do not guess what it holds.]',
};

/** Providers advise that images come before the words about them. */
export function userMessage(
  { briefing, prompt, messageId }: { briefing?: string; prompt?: string; messageId?: string },
  images: ImagePart[],
): Message {
  const before: TextPart[] = briefing ? [{ type: 'text', text: briefing, briefing: true }] : [];
  const after: TextPart[] = prompt ? [{ type: 'text', text: prompt }] : [];
  return { role: 'user', content: [...before, ...images, ...after], ...(messageId && { steering: true }) };
}

export function callIn({ type, callId, providerCallId, name, input, inputError, metadata }: ToolCall): ToolCall {
  return copyJson({
    type,
    callId,
    ...(providerCallId && { providerCallId }),
    name,
    input,
    ...(inputError && { inputError }),
    ...(metadata && { metadata }),
  });
}

export function assistantMessage(
  { model, content, prefix, usage }: BodyOf<'step_finished'>,
  calls: ToolCall[],
): Message {
  return {
    role: 'assistant',
    model,
    content: content.flatMap((part): AssistantMessage['content'] =>
      part.type === 'tool_call' ? calls.filter((call) => call.callId === part.callId) : [copyJson(part)],
    ),
    ...(prefix && { prefix }),
    ...(usage && !usage.estimated && { tokens: { input: usage.inputTokens, output: usage.outputTokens } }),
  };
}

export function addResult(history: Message[], { callId, name, output, images, isError }: ToolResult): void {
  const last = history.at(-1);
  const earlier = last?.role === 'tool' ? last.content : [];
  if (earlier.length > 0) history.pop();
  history.push({
    role: 'tool',
    content: [...earlier, { callId, name, output, isError, ...(images && { images: copyJson(images) }) }],
  });
}

/** For a provider that has refused the history as it was: without its reasoning, signatures and own call ids. */
export function withoutReasoning(message: Message): Message {
  if (message.role !== 'assistant') return message;
  const { prefix: _signedFor, content, ...rest } = message;
  const said = content.filter(({ type }) => type !== 'thinking');
  return { ...rest, content: said.map((part) => (part.type === 'tool_call' ? withEngineId(part) : part)) };
}

export function withEngineId({ providerCallId: _own, ...call }: ToolCall): ToolCall {
  return call;
}

/** With a note in place of each image. */
export function withoutImages(message: Message): Message {
  if (message.role === 'assistant') return message;
  if (message.role === 'tool') return { ...message, content: message.content.map(resultWithoutImages) };
  return { ...message, content: message.content.map((part) => (part.type === 'image' ? { ...IMAGE_NOTE } : part)) };
}

export function resultWithoutImages({ images, ...result }: ToolResult): ToolResult {
  return images ? { ...result, output: `${result.output}\n[Its image cannot be shown to you.]` } : result;
}

export function textOf(messages: Message[]): string {
  const parts = messages.flatMap((message) => (message.role === 'assistant' ? message.content : []));
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

/** The text of the last reply, with any before it that the output limit cut off. */
export function lastWords(history: Message[]): string {
  const isInput = (message: Message): boolean =>
    message.role === 'tool' || (message.role === 'user' && message.content.some((part) => !('briefing' in part)));
  const replies = history.slice(history.findLastIndex(isInput) + 1);
  return replies.map((message) => textOf([message])).join('');
}
