import type { Carried, Message, UserMessage } from '../protocol/messages.js';

/** A history in the pieces that compaction treats differently. Every cut is between whole steps. */
export interface Cut {
  /** What the last compaction handed on. */
  carried?: Carried;
  /** The turns to roll into the summary. */
  older: Message[];
  /** The user's current request and the latest step, in their order, and the engine's words after both. */
  latest: Message[];
  /** The user's own words of that request and of the steering messages after it, which nothing may shorten. */
  request: UserMessage;
  /** How many of the older turns came before it. */
  beforeRequest: number;
}

export function usersWords(message: Message): UserMessage['content'] {
  return message.role === 'user' ? message.content.filter((part) => part.type === 'image' || !part.briefing) : [];
}

/** With `keepStep` off, the latest step is rolled up too. */
export function cut(history: readonly Message[], keepStep = true): Cut {
  const carried = history.find((message): message is UserMessage => 'carried' in message)?.carried;
  const turns = history.filter((message) => !('carried' in message));
  const requestAt = turns.findLastIndex((message) => usersWords(message).length > 0 && !('steering' in message));
  const stepAt = turns.findLastIndex(({ role }) => role === 'assistant');

  const pieces: Cut = { carried, older: [], latest: [], request: { role: 'user', content: [] }, beforeRequest: 0 };
  for (const [index, message] of turns.entries()) {
    const inStep = index === stepAt || (index === stepAt + 1 && message.role === 'tool');
    if (index === requestAt) pieces.beforeRequest = pieces.older.length;
    if (message.role === 'user' && index >= requestAt && usersWords(message).length > 0) {
      const content = usersWords(message);
      pieces.request.content.push(...content);
      // Once a step has followed it, its briefing is out of date.
      pieces.latest.push(keepStep && stepAt < index ? message : { ...message, content });
    } else if (keepStep && (inStep || index > Math.max(requestAt, stepAt))) pieces.latest.push(unbound(message));
    else pieces.older.push(message);
  }
  return pieces;
}

/** A step's signed reasoning and its token count belong to the prefix that is about to go. */
function unbound(message: Message): Message {
  if (message.role !== 'assistant') return message;
  const content = message.content.filter((part) => part.type !== 'thinking' || !part.metadata);
  return { role: 'assistant', model: message.model, content };
}
