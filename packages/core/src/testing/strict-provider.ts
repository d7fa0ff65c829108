import type { ModelProvider, ModelRequest } from '../ports/model.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Message, ProviderMetadata, ThinkingPart } from '../protocol/messages.js';
import { digest } from '../text/digest.js';
import { mapStrings } from '../text/map-strings.js';

// This file shares no logic with the engine's request builder, which it is there to check.

const CHARS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1_000;

type Part = Message['content'][number];

/** What a scripted model attaches to its thinking. It covers the model, the text and the whole request. */
export function signature(modelId: string, text: string, request: ModelRequest): ProviderMetadata {
  return { scripted: { signature: digest(modelId + text + prefixesOf(request).at(-1)) } };
}

/** The error with which a real provider would refuse this request, if one would. */
export function refusalOf(request: ModelRequest, { id, contextWindow }: ModelProvider): BuildloopError | undefined {
  const [problem] = problemsWith(request, id);
  if (problem) return new BuildloopError('invalid_history', `${id} refuses the request: ${problem}.`);

  const tokens = tokensOf(request) + (request.outputRoom ?? 0);
  if (tokens <= contextWindow) return undefined;
  return new BuildloopError(
    'context_overflow',
    `${id} refuses the request: ${tokens} tokens, for a window of ${contextWindow}.`,
  );
}

function* problemsWith(request: ModelRequest, modelId: string): Generator<string> {
  const { messages } = request;
  const prefixes = prefixesOf(request);
  const seenIds = new Set<string>();
  if (messages[0]?.role !== 'user') yield 'it does not start with a user message';
  if (messages.at(-1)?.role === 'assistant') yield 'it ends with an assistant message';
  if (hasHalfPair(request)) yield 'a string holds half a surrogate pair';

  for (const [index, message] of messages.entries()) {
    const parts: Part[] = message.content;
    const where = `message ${index + 1}`;
    if (parts.length === 0) yield `${where} is empty`;
    if (message.role === 'tool' && messages[index - 1]?.role !== 'assistant')
      yield `${where} has a result with no call`;
    if (parts.some((part) => ('output' in part ? !part.output.trim() : part.type === 'text' && !part.text.trim()))) {
      yield `${where} has a blank block`;
    }
    if (message.role !== 'assistant') continue;

    const next = messages[index + 1];
    const calls = message.content.filter((part) => part.type === 'tool_call');
    const resultIds = next?.role === 'tool' ? next.content.map(({ callId }) => callId) : [];
    for (const { callId, name, input } of calls) {
      if (seenIds.has(callId)) yield `${where} repeats the call id ${callId}`;
      if (!/^[A-Za-z0-9]{9}$/.test(callId) || !/^[\w-]{1,64}$/.test(name))
        yield `${where} has a malformed call id or name`;
      if (typeof input !== 'object' || input === null || Array.isArray(input))
        yield `${where} has input that is not an object`;
      if (!resultIds.includes(callId)) yield `${where} has a call with no result`;
      seenIds.add(callId);
    }
    if (resultIds.length > calls.length) yield `message ${index + 2} has a result with no call`;

    const isOurs = ({ text, metadata }: ThinkingPart): boolean =>
      metadata?.scripted?.signature === digest(modelId + text + prefixes[index]);
    if (message.content.some((part) => part.type === 'thinking' && !isOurs(part))) {
      yield `${where} has thinking that is another model's, was changed, or is bound to another conversation`;
    }
  }
}

/** A digest of what comes before each message, and last of the whole request. */
function prefixesOf({ system, tools, messages }: ModelRequest): string[] {
  const prefixes = [digest(JSON.stringify([system, tools]))];
  for (const message of messages) prefixes.push(digest(prefixes.at(-1) + JSON.stringify(message)));
  return prefixes;
}

function hasHalfPair(request: ModelRequest): boolean {
  let found = false;
  const look = (text: string): string => {
    found ||= !text.isWellFormed();
    return text;
  };
  mapStrings(request, look, look);
  return found;
}

export function tokensOf({ system, tools, messages }: ModelRequest): number {
  const charsOf = (part: Part): number => {
    if ('output' in part) return part.output.length;
    if (part.type === 'image') return TOKENS_PER_IMAGE * CHARS_PER_TOKEN;
    return part.type === 'tool_call' ? JSON.stringify(part.input).length : part.text.length;
  };
  const fixed =
    system + tools.map(({ description, inputSchema }) => description + JSON.stringify(inputSchema)).join('');
  const chars = messages
    .flatMap(({ content }): Part[] => content)
    .reduce((sum, part) => sum + charsOf(part), fixed.length);
  return Math.ceil(chars / CHARS_PER_TOKEN);
}
