import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  LanguageModelV4ToolResultOutput,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type {
  AssistantMessage,
  ImagePart,
  Message,
  ModelRequest,
  ProviderMetadata,
  TextPart,
  ToolResult,
} from '@buildloop/core';
import type { AiSdkModel } from './language-model.js';

type Version = AiSdkModel['specificationVersion'];
type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

/** A request's system prompt and messages. V2, V3 and V4 share this form, but for images. */
export function toPrompt({ system, messages }: ModelRequest, version: Version): LanguageModelV4Prompt {
  const prompt = messages.map((message) => toMessage(message, version));
  // Anthropic refuses a blank system prompt.
  return /\S/.test(system) ? [{ role: 'system', content: system }, ...prompt] : prompt;
}

function toMessage(message: Message, version: Version): LanguageModelV4Message {
  switch (message.role) {
    case 'user':
      return {
        role: 'user',
        content: message.content.map((part) => (part.type === 'image' ? toFile(part, version) : toText(part))),
      };
    case 'assistant':
      return { role: 'assistant', content: message.content.map(toAssistantPart) };
    case 'tool':
      return {
        role: 'tool',
        content: message.content.map((result) => ({
          type: 'tool-result',
          toolCallId: result.callId,
          toolName: result.name,
          output: toOutput(result),
        })),
      };
  }
}

/** Only a V4 model is given images in a result. */
function toOutput({ output, images, isError }: ToolResult): LanguageModelV4ToolResultOutput {
  if (!images) return { type: isError ? 'error-text' : 'text', value: output };
  const files = images.map(
    ({ mediaType, data }) => ({ type: 'file', mediaType, data: { type: 'data', data } }) as const,
  );
  return { type: 'content', value: [{ type: 'text', text: output }, ...files] };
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

function toFile({ mediaType, data }: ImagePart, version: Version): LanguageModelV4FilePart {
  // Before V4, a file's data is the bare base64.
  return { type: 'file', mediaType, data: version === 'v4' ? { type: 'data', data } : (data as never) };
}

/** What came as a part's `providerMetadata` goes back as its `providerOptions`. */
function sentBack(metadata: ProviderMetadata | undefined): { providerOptions?: SharedV4ProviderOptions } {
  return metadata ? { providerOptions: metadata as SharedV4ProviderOptions } : {};
}
