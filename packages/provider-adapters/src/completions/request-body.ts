import type { AssistantMessage, Message, ModelRequest, ToolCall, UserMessage } from '@buildloop/core';
import { replayReasoning } from '../reasoning-replay.js';
import { inAcceptedOrder } from '../role-order.js';
import type { ChatCompletionsOptions } from './options.js';
import { METADATA_KEY, PROVIDER } from './wire.js';

export function requestBody(request: ModelRequest, options: ChatCompletionsOptions): Record<string, unknown> {
  const { system, tools, outputRoom = Number.POSITIVE_INFINITY } = request;
  const { model: modelId, maxOutputTokens, sendReasoning, body } = options;
  const model = { provider: PROVIDER, modelId };
  const messages = replayReasoning(inAcceptedOrder(request.messages, model), model, sendReasoning).flatMap(toWire);
  return {
    model: modelId,
    messages: /\S/.test(system) ? [{ role: 'system', content: system }, ...messages] : messages,
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema: parameters }) => ({
        type: 'function',
        function: { name, description, parameters },
      })),
    }),
    max_tokens: maxOutputTokens && Math.min(maxOutputTokens, Math.max(1, Math.floor(outputRoom))),
    stream: true,
    stream_options: { include_usage: true },
    ...body,
  };
}

function toWire(message: Message): object | object[] {
  if (message.role === 'user') return { role: 'user', content: userContent(message) };
  if (message.role === 'assistant') return assistantMessage(message);
  return message.content.map(({ callId, output }) => ({ role: 'tool', tool_call_id: callId, content: output }));
}

/** Some servers take only a string. */
function userContent({ content }: UserMessage): string | object[] {
  if (content.every((part) => part.type === 'text')) return content.map(({ text }) => text).join('');
  return content.map((part) =>
    part.type === 'text'
      ? { type: 'text', text: part.text }
      : { type: 'image_url', image_url: { url: `data:${part.mediaType};base64,${part.data}` } },
  );
}

function assistantMessage({ content }: AssistantMessage): object {
  const textOf = (type: string): string =>
    content.map((part) => (part.type === type && 'text' in part ? part.text : '')).join('');
  const calls = content.filter((part) => part.type === 'tool_call');
  const { field = 'reasoning_content', details } =
    content.find(({ type }) => type === 'thinking')?.metadata?.[METADATA_KEY] ?? {};
  return {
    role: 'assistant',
    content: textOf('text'),
    [String(field)]: textOf('thinking') || undefined,
    reasoning_details: details,
    tool_calls: calls.length > 0 ? calls.map(toolCall) : undefined,
  };
}

function toolCall({ callId, name, input, metadata }: ToolCall): object {
  const extra = metadata?.[METADATA_KEY];
  return { id: callId, type: 'function', function: { name, arguments: JSON.stringify(input) }, ...extra };
}
