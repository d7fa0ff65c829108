import type { AssistantMessage, Message, ModelRequest } from '@buildloop/core';
import type { ModelFacts } from './model-facts.js';
import type { ModelOptions } from './options.js';
import { portableSchema } from './portable-schema.js';

/** Not empty, because the provider packages leave empty reasoning out. */
const BLANK_REASONING = ' ';

/** A request in the form that this model and its server take. A longer history still extends a shorter one. */
export function portableRequest(request: ModelRequest, model: ModelFacts, options: ModelOptions): ModelRequest {
  const { api, family, id } = model;
  const { sendReasoning = needsReasoning(model) ? 'always' : 'own' } = options;
  let messages = withProviderIds(request.messages, family.callIds);
  if (sendReasoning === 'never') messages = messages.flatMap(withoutReasoning);
  if (api === 'chat') messages = withUserMessagesJoined(messages);
  if (family.needsAlternatingRoles) messages = withRolesAlternating(messages, id);
  if (sendReasoning === 'always') messages = messages.map(withReasoning);
  const tools = request.tools.map((tool) => ({ ...tool, inputSchema: portableSchema(tool.inputSchema) }));
  return { ...request, messages, tools };
}

/** A message is the same object from one request to the next, so that what is made of it can be kept too. */
const renamedBefore = new WeakMap<Message, Message>();

/** Gives calls and results the ids that the server made, to which signatures may be bound. A repeated one stays the engine's. */
function withProviderIds(messages: Message[], allowed = /./): Message[] {
  const used = new Set<string>();
  const renamed = new Map<string, string>();
  const idFor = (part: Message['content'][number]): string | undefined => {
    if (!('callId' in part)) return undefined;
    const own = 'providerCallId' in part && part.providerCallId;
    if (own && !used.has(own) && allowed.test(own)) renamed.set(part.callId, own);
    const id = renamed.get(part.callId) ?? part.callId;
    used.add(id);
    return id;
  };
  return messages.map((message) => {
    const ids = message.content.map(idFor);
    const before = renamedBefore.get(message) ?? message;
    if (before.content.every((part, index) => !('callId' in part) || part.callId === ids[index])) return before;
    const content = message.content.map((part, index) => (ids[index] ? { ...part, callId: ids[index] } : part));
    const result = { ...message, content } as Message;
    renamedBefore.set(message, result);
    return result;
  });
}

/** Some chat templates refuse two in a row, as a compaction or a failed run leaves. */
function withUserMessagesJoined(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role !== 'user' || last?.role !== 'user') {
      joined.push(message);
      continue;
    }
    // A blank part of its own would be refused, so the break goes before the next words.
    const content = message.content.map((part, index) =>
      index === 0 && part.type === 'text' ? { ...part, text: `\n\n${part.text}` } : part,
    );
    joined[joined.length - 1] = { role: 'user', content: [...last.content, ...content] };
  }
  return joined;
}

/** Puts a reply between tool results and a user message, as follow each other after an abort or the last turn. */
function withRolesAlternating(messages: Message[], model: string): Message[] {
  const bridge: Message = { role: 'assistant', model, content: [{ type: 'text', text: '(Stopped here.)' }] };
  return messages.flatMap((message, index) =>
    message.role === 'user' && messages[index - 1]?.role === 'tool' ? [bridge, message] : [message],
  );
}

/** Groq hosts these families too, but its package sends reasoning under another name. */
function needsReasoning({ api, provider, family }: ModelFacts): boolean {
  return Boolean(family.needsReasoning) && (api === 'gateway' || (api === 'chat' && provider !== 'groq.chat'));
}

function withReasoning(message: Message): Message {
  if (message.role !== 'assistant' || message.content.some((part) => part.type === 'thinking' && part.text)) {
    return message;
  }
  return { ...message, content: [{ type: 'thinking', text: BLANK_REASONING }, ...message.content] };
}

/** The metadata of the other parts goes too: it holds signatures, and ids that refer to the reasoning. */
function withoutReasoning(message: Message): Message[] {
  if (message.role !== 'assistant') return [message];
  const content: AssistantMessage['content'] = message.content
    .filter(({ type }) => type !== 'thinking')
    .map((part) => ({ ...part, metadata: undefined }));
  return content.length > 0 ? [{ ...message, content }] : [];
}
