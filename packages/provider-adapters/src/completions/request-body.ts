import type { AssistantMessage, Message, ModelRequest, ToolCall, UserMessage } from '@buildloop/core';
import { CACHE_MARK, needsMarks, withMarks } from '../caching.js';
import { PLACEHOLDER_SIGNATURE } from '../families.js';
import type { ModelFacts } from '../model-facts.js';
import type { ChatCompletionsOptions } from './options.js';
import { METADATA_KEY, type ReasoningDetail, type ThinkingBlock } from './wire.js';

interface WireMessage {
  role: string;
  content: string | object[];
  reasoning_details?: ReasoningDetail[];
  tool_calls?: { id: string; extra_content?: unknown }[];
  [field: string]: unknown;
}

/** What `ChunkReader` keeps with a reply's reasoning. */
interface SentBack {
  field?: string;
  details?: ReasoningDetail[];
  blocks?: ThinkingBlock[];
}

/** Each turn sends all the messages again, so each is translated and written as JSON only once. */
const wireForms = new WeakMap<Message, WireMessage[]>();
const jsonTexts = new WeakMap<WireMessage, string>();

export function requestBody(request: ModelRequest, model: ModelFacts, options: ChatCompletionsOptions): string {
  const { system, tools, outputRoom = Number.POSITIVE_INFINITY } = request;
  const { baseURL, maxOutputTokens, body } = options;
  const isOpenRouter = /(?:^|\.)openrouter\.ai$/.test(new URL(baseURL).hostname);
  let messages: WireMessage[] = /\S/.test(system) ? [{ role: 'system', content: system }] : [];
  for (const message of request.messages) messages.push(...once(wireForms, message, toWire));
  if (needsMarks(request, model, options)) messages = withMarks(messages, (each) => marked(each, isOpenRouter));
  if (model.family.needsSignedCalls) messages = messages.map((each) => signed(each, isOpenRouter));
  const others = JSON.stringify({
    model: model.modelId,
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
  });
  const texts = messages.map((message) => once(jsonTexts, message, JSON.stringify));
  // One join makes the whole text, where adding its ends afterwards would copy it again.
  texts[0] = `{"messages":[${texts[0] ?? ''}`;
  texts[texts.length - 1] += `],${others.slice(1)}`;
  return texts.join();
}

function once<From extends object, Made>(made: WeakMap<From, Made>, from: From, make: (from: From) => Made): Made {
  return made.get(from) ?? (made.set(from, make(from)).get(from) as Made);
}

function toWire(message: Message): WireMessage[] {
  if (message.role === 'user') return [{ role: 'user', content: userContent(message) }];
  if (message.role === 'assistant') return [assistantMessage(message)];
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

function assistantMessage({ content }: AssistantMessage): WireMessage {
  const textOf = (type: string): string =>
    content.map((part) => (part.type === type && 'text' in part ? part.text : '')).join('');
  const calls = content.filter((part) => part.type === 'tool_call');
  const wanted: SentBack =
    content.findLast((part) => part.type === 'thinking' && part.metadata)?.metadata?.[METADATA_KEY] ?? {};
  const { field = 'reasoning_content', details, blocks = [] } = wanted;
  // Anthropic refuses thinking that has no signature.
  const signedBlocks = blocks.filter(({ type, signature }) => type !== 'thinking' || signature);
  return {
    role: 'assistant',
    content: textOf('text'),
    [field]: textOf('thinking') || undefined,
    reasoning_details: details,
    thinking_blocks: signedBlocks.length > 0 ? signedBlocks : undefined,
    tool_calls: calls.length > 0 ? calls.map(toolCall) : undefined,
  };
}

function toolCall({ callId, name, input, metadata }: ToolCall): { id: string } {
  const extra = metadata?.[METADATA_KEY];
  return { id: callId, ...{ type: 'function', function: { name, arguments: JSON.stringify(input) } }, ...extra };
}

/** A mark goes on the last part. But a proxy that passes a result's parts on to Anthropic may have none inside them. */
function marked(message: WireMessage, isOpenRouter: boolean): WireMessage {
  if (message.role === 'tool' && !isOpenRouter) return { ...message, cache_control: CACHE_MARK };
  const parts = typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content;
  return { ...message, content: parts.with(-1, { ...parts.at(-1), cache_control: CACHE_MARK }) };
}

/** Gemini looks for a signature on the first call of each reply. OpenRouter takes it from the details, by the call's id. */
function signed(message: WireMessage, isOpenRouter: boolean): WireMessage {
  const { tool_calls: [first, ...others] = [], reasoning_details: details = [] } = message;
  if (!first || first.extra_content || details.some(({ id }) => id === first.id)) return message;
  if (isOpenRouter) {
    const detail = { type: 'reasoning.encrypted', id: first.id, format: 'google-gemini-v1', index: 0 };
    return { ...message, reasoning_details: [...details, { ...detail, data: PLACEHOLDER_SIGNATURE }] };
  }
  const extra_content = { google: { thought_signature: PLACEHOLDER_SIGNATURE } };
  return { ...message, tool_calls: [{ ...first, extra_content }, ...others] };
}
