import type { Message } from '@buildloop/core';
import type { ModelName } from './language-model.js';

const MISTRAL = /mistral|codestral|devstral|magistral|ministral/i;

/** Mistral refuses a user message straight after tool results, as there is after an abort or the last turn. */
export function inAcceptedOrder(messages: Message[], { provider, modelId }: ModelName): Message[] {
  if (!MISTRAL.test(`${provider} ${modelId}`)) return messages;
  const bridge: Message = { role: 'assistant', model: modelId, content: [{ type: 'text', text: '(Stopped here.)' }] };
  return messages.flatMap((message, index) =>
    message.role === 'user' && messages[index - 1]?.role === 'tool' ? [bridge, message] : [message],
  );
}
