import { withEngineId } from '../log/history.js';
import { interruptedResult } from '../log/journal.js';
import type { ModelProvider, ModelRequest, ToolSpec } from '../ports/model.js';
import type {
  AssistantMessage,
  Message,
  ToolCall,
  ToolMessage,
  ToolResult,
  UserMessage,
} from '../protocol/messages.js';
import { digest } from '../text/digest.js';
import { wellFormed } from '../text/map-strings.js';
import { prefixDigest } from './prefix-digest.js';
import { remembered } from './remembered.js';
import type { Conversation } from './tokens.js';

/** Providers refuse an empty result. */
const EMPTY_OUTPUT = '(no output)';
/** And a conversation that the user does not open. */
const OPENING = '(Earlier turns are left out.)';
/** Or that ends with the model's own words. */
const GO_ON = '(Go on.)';
/** The one form of id that every provider takes: Mistral allows no other. */
const CALL_ID = /^[A-Za-z0-9]{9}$/;

type Parts = AssistantMessage['content'];
type Target = Pick<ModelProvider, 'id' | 'takesImagesInResults'>;

// Messages never change, and each turn sends them all.
const builtSteps = new WeakMap<
  Message,
  { target: Target; results?: Message; messages: Message[]; callIds: string[] }
>();

const wellFormedTool = remembered(wellFormed<ToolSpec>);
const sentForm = remembered((message: UserMessage): UserMessage => ({ role: 'user', content: userParts(message) }));

const hasWords = (text: string): boolean => /\S/.test(text);

/**
 * Turns any history into a request that the model `target` accepts. It is pure, and a longer history gives a request
 * that extends the shorter one's, which prompt caches and signed reasoning depend on.
 */
export function buildRequest({ system, tools, history }: Conversation, target: Target): ModelRequest {
  const messages: Message[] = [];
  const request = { system: system.toWellFormed(), tools: tools.map(wellFormedTool), messages };
  const prefixSoFar = prefixDigest(request);
  const usedIds = new Set<string>();

  for (const [index, message] of history.entries()) {
    const said = message.role === 'user' && sentForm(message);
    if (said && said.content.length > 0) messages.push(said);
    // Results go out only behind the call that they answer.
    if (message.role !== 'assistant' || !message.content.some(isSubstance)) continue;

    if (messages.length === 0) messages.push({ role: 'user', content: [{ type: 'text', text: OPENING }] });
    const next = history[index + 1];
    const results = next?.role === 'tool' ? next : undefined;
    let step = builtSteps.get(message);
    if (step?.target !== target || step.results !== results || step.callIds.some((id) => usedIds.has(id))) {
      const reply = { ...message, content: partsFor(message, target.id, prefixSoFar) };
      step = { target, results, ...buildStep(reply, results, target, usedIds) };
      if (standsAlone(message, step.callIds)) builtSteps.set(message, step);
    }
    for (const id of step.callIds) usedIds.add(id);
    messages.push(...step.messages);
  }
  if ((messages.at(-1)?.role ?? 'assistant') === 'assistant')
    messages.push({ role: 'user', content: [{ type: 'text', text: GO_ON }] });
  return request;
}

function buildStep(
  { model, content: parts }: AssistantMessage,
  given: ToolMessage | undefined,
  { takesImagesInResults }: Target,
  usedIds: Set<string>,
): { messages: Message[]; callIds: string[] } {
  const unclaimed = [...(given?.content ?? [])];
  const results: ToolResult[] = [];
  const shown: UserMessage['content'] = [];
  const content = parts.map((part) => {
    if (part.type !== 'tool_call') return part;
    const call = validCall(part, usedIds);
    const at = unclaimed.findIndex(({ callId }) => callId === part.callId);
    const [{ output, images, isError } = interruptedResult(part)] = at < 0 ? [] : unclaimed.splice(at, 1);
    const { callId, name } = call;
    const result = { callId, name, output: hasWords(output) ? output.toWellFormed() : EMPTY_OUTPUT, isError };
    results.push(images && takesImagesInResults ? { ...result, images } : result);
    if (images && !takesImagesInResults) shown.push({ type: 'text', text: `(From your call to ${name}:)` }, ...images);
    return call;
  });
  const messages: Message[] = [{ role: 'assistant', model, content }];
  if (results.length > 0) messages.push({ role: 'tool', content: results });
  // Only some providers take an image inside a result, and all take one from the user.
  if (shown.length > 0) messages.push({ role: 'user', content: shown });
  return { messages, callIds: results.map(({ callId }) => callId) };
}

/** Whether a step is sent the same whatever comes before it: nothing in it is signed, and its calls have kept their ids. */
function standsAlone({ content }: AssistantMessage, callIds: string[]): boolean {
  const calls = content.filter((part) => part.type === 'tool_call');
  return content.every(({ metadata }) => !metadata) && calls.every(({ callId }, index) => callId === callIds[index]);
}

function isSubstance(part: Parts[number]): boolean {
  return part.type === 'tool_call' || (part.type === 'text' && hasWords(part.text));
}

function userParts({ content }: UserMessage): UserMessage['content'] {
  return content
    .filter((part) => part.type === 'image' || hasWords(part.text))
    .map((part) => (part.type === 'image' ? part : { type: 'text', text: part.text.toWellFormed() }));
}

/**
 * Reasoning and a provider's call ids go back only to the model that made them. What that model signed goes back all
 * together or not at all, unchanged, and only behind the very request that it answered.
 */
function partsFor(message: AssistantMessage, modelId: string, prefixSoFar: () => string): Parts {
  const own = message.model === modelId;
  // Providers refuse reasoning that nothing follows.
  const parts = message.content.slice(0, message.content.findLastIndex(isSubstance) + 1);
  const intact = parts.every((part) => part.type !== 'thinking' || part.text.isWellFormed());
  const signaturesHold = own && intact && message.prefix !== undefined && message.prefix === prefixSoFar();

  return parts
    .filter((part) =>
      part.type === 'thinking' ? own && (part.metadata ? signaturesHold : hasWords(part.text)) : isSubstance(part),
    )
    .map((part) => (part.type === 'tool_call' && !own ? withEngineId(part) : part))
    .map(({ metadata, ...part }) => ({ ...wellFormed(part), ...(signaturesHold && metadata && { metadata }) }));
}

/** The engine's own ids pass unchanged. A history from elsewhere may have others, and a model may invent any name. */
function validCall({ callId: given, providerCallId, name, input, metadata }: ToolCall, usedIds: Set<string>): ToolCall {
  let callId = given;
  while (!CALL_ID.test(callId) || usedIds.has(callId)) callId = digest(`${usedIds.size} ${callId}`).slice(0, 9);
  usedIds.add(callId);
  const validName = name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
  const sentBack = { ...(providerCallId && { providerCallId }), ...(metadata && { metadata }) };
  return { type: 'tool_call', callId, name: validName, input, ...sentBack };
}
