import type { LanguageModelV4Message, LanguageModelV4Prompt, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { AssistantMessage, Message, ModelRequest, ProviderMetadata, TextPart } from '@buildloop/core';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

/** A request's system prompt and messages, in the form that V2, V3 and V4 share. */
export function toPrompt({ system, messages }: ModelRequest): LanguageModelV4Prompt {
  const prompt = messages.map(toMessage);
  // Anthropic refuses a blank system prompt.
  return /\S/.test(system) ? [{ role: 'system', content: system }, ...prompt] : prompt;
}

function toMessage(message: Message): LanguageModelV4Message {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: message.content.map(toText) };
    case 'assistant':
      return { role: 'assistant', content: message.content.map(toAssistantPart) };
    case 'tool':
      return {
        role: 'tool',
        content: message.content.map(({ callId, name, output, isError }) => ({
          type: 'tool-result',
          toolCallId: callId,
          toolName: name,
          output: { type: isError ? 'error-text' : 'text', value: output },
        })),
      };
  }
}

function toAssistantPart(part: AssistantMessage['content'][number]): AssistantPart {
  switch (part.type) {
    case 'text':
      return toText(part);
    case 'thinking':
      return { type: 'reasoning', text: part.text, ...sentBack(part.metadata) };
    case 'tool_call': {
      const { callId, name, input, metadata } = part;
      return { type: 'tool-call', toolCallId: callId, toolName: name, input, ...sentBack(metadata) };
    }
  }
}

function toText({ text, metadata }: TextPart): Extract<AssistantPart, { type: 'text' }> {
  return { type: 'text', text, ...sentBack(metadata) };
}

/** What came as a part's `providerMetadata` goes back as its `providerOptions`. */
function sentBack(metadata: ProviderMetadata | undefined): { providerOptions?: SharedV4ProviderOptions } {
  return metadata ? { providerOptions: metadata as SharedV4ProviderOptions } : {};
}
