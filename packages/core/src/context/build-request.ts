import { interruptedResult } from '../log/journal.js';
import type { ModelRequest } from '../ports/model.js';
import type { AssistantMessage, Message, TextPart, ToolResult } from '../protocol/messages.js';

/** Providers refuse an empty result. */
const EMPTY_OUTPUT = '(no output)';

const hasWords = (part: TextPart): boolean => /\S/.test(part.text);
const wellFormed = <Part extends { text: string }>(part: Part): Part =>
  part.text.isWellFormed() ? part : { ...part, text: part.text.toWellFormed() };

/**
 * Turns a stored history into a request that the model `modelId` accepts. It is pure, and a longer history gives a
 * request that extends the shorter one's, which prompt caches and signed reasoning depend on.
 */
export function buildRequest({ system, messages, tools }: ModelRequest, modelId: string): ModelRequest {
  const valid = messages.flatMap((message, index): Message[] => {
    if (message.role === 'user') return [{ role: 'user', content: message.content.filter(hasWords).map(wellFormed) }];
    // Results go out only behind the call that they answer.
    if (message.role === 'tool') return [];
    return [forModel(message, modelId), { role: 'tool', content: resultsOf(message, messages[index + 1]) }];
  });
  return { system: system.toWellFormed(), messages: valid.filter((message) => message.content.length > 0), tools };
}

/** Reasoning and metadata belong to the model that made them. */
function forModel(message: AssistantMessage, modelId: string): AssistantMessage {
  const own = message.model === modelId;
  const content = message.content
    .filter((part) => (part.type === 'text' ? hasWords(part) : own || part.type === 'tool_call'))
    .map((part) => (part.type === 'tool_call' ? part : wellFormed(part)))
    .map((part) => (own ? part : { ...part, metadata: undefined }));
  return { ...message, content: content.some((part) => part.type !== 'thinking') ? content : [] };
}

function resultsOf(message: AssistantMessage, next: Message | undefined): ToolResult[] {
  const results = new Map(next?.role === 'tool' ? next.content.map((result) => [result.callId, result]) : []);
  return message.content
    .filter((part) => part.type === 'tool_call')
    .map((call) => results.get(call.callId) ?? interruptedResult(call))
    .map((result) => ({ ...result, output: /\S/.test(result.output) ? result.output.toWellFormed() : EMPTY_OUTPUT }));
}
