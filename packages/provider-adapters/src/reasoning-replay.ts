import type { AssistantMessage, Message } from '@buildloop/core';
import { type ModelName, speaksChat } from './language-model.js';
import type { ModelOptions } from './options.js';

/** Not empty, because the provider packages leave empty reasoning out. */
const BLANK_REASONING = ' ';

/** Applies `sendReasoning`. The engine has already removed the reasoning of other models. */
export function replayReasoning(
  messages: Message[],
  model: ModelName,
  mode: ModelOptions['sendReasoning'] = needsReasoning(model) ? 'always' : 'own',
): Message[] {
  if (mode === 'own') return messages;
  return messages.flatMap((message): Message[] => {
    if (message.role !== 'assistant') return [message];
    const content = mode === 'always' ? withReasoning(message) : withoutReasoning(message);
    return content.length > 0 ? [{ ...message, content }] : [];
  });
}

/** Groq hosts these families too, but its package sends reasoning under another name. */
function needsReasoning(model: ModelName): boolean {
  const hasField = model.provider === 'gateway' || (speaksChat(model) && model.provider !== 'groq.chat');
  return hasField && /deepseek|kimi/i.test(model.modelId);
}

function withReasoning({ content }: AssistantMessage): AssistantMessage['content'] {
  const calls = content.some(({ type }) => type === 'tool_call');
  const reasoned = content.some((part) => part.type === 'thinking' && part.text);
  return calls && !reasoned ? [{ type: 'thinking', text: BLANK_REASONING }, ...content] : content;
}

/** The metadata of the other parts goes too: it holds signatures, and ids that refer to the reasoning. */
function withoutReasoning({ content }: AssistantMessage): AssistantMessage['content'] {
  return content.filter(({ type }) => type !== 'thinking').map((part) => ({ ...part, metadata: undefined }));
}
