import type {
  LanguageModelV4CallOptions,
  LanguageModelV4FunctionTool,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelRequest, ToolSpec } from '@buildloop/core';
import type { FromAiSdkOptions } from './options.js';
import { toPrompt } from './prompt.js';

/** What `doStream` is called with, but for the signal. `provider` is the model's, such as `openai.responses`. */
export function toCallOptions(
  request: ModelRequest,
  provider: string,
  { maxOutputTokens, providerOptions = {} }: FromAiSdkOptions,
): LanguageModelV4CallOptions {
  return {
    prompt: toPrompt(request),
    ...(request.tools.length > 0 && { tools: request.tools.map(toTool), toolChoice: { type: 'auto' } }),
    maxOutputTokens,
    providerOptions: unstored(provider, providerOptions as SharedV4ProviderOptions),
  };
}

function toTool({ name, description, inputSchema }: ToolSpec): LanguageModelV4FunctionTool {
  return { type: 'function', name, description, inputSchema };
}

/**
 * By default OpenAI's Responses API is sent earlier replies as references to its stored copy, which expires.
 * With `store: false` they go whole. Other providers ignore the key.
 */
function unstored(provider: string, options: SharedV4ProviderOptions): SharedV4ProviderOptions {
  // Chat Completions has no references, and some servers that speak it refuse a field that they do not know.
  if (provider.endsWith('.chat')) return options;
  // Azure reads its own key if there is one, and then ignores `openai`.
  const key = provider.includes('azure') && options.azure ? 'azure' : 'openai';
  return { ...options, [key]: { ...options[key], store: options[key]?.store ?? false } };
}
