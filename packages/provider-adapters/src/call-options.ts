import type {
  LanguageModelV4CallOptions,
  LanguageModelV4FunctionTool,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelRequest, ToolSpec } from '@buildloop/core';
import { cacheKey, withBreakpoints } from './caching.js';
import { type AiSdkModel, isClaude, speaksChat } from './language-model.js';
import type { FromAiSdkOptions } from './options.js';
import { withinRoom } from './output-limit.js';
import { toPrompt } from './prompt.js';
import { replayReasoning } from './reasoning-replay.js';
import { inAcceptedOrder } from './role-order.js';

/** What `doStream` is called with, but for the signal. */
export function toCallOptions(
  request: ModelRequest,
  model: AiSdkModel,
  options: FromAiSdkOptions,
): LanguageModelV4CallOptions {
  const { maxOutputTokens, reasoning, cache = true } = options;
  const providerOptions = (options.providerOptions ?? {}) as SharedV4ProviderOptions;
  const messages = replayReasoning(inAcceptedOrder(request.messages, model), model, options.sendReasoning);
  const prompt = toPrompt({ ...request, messages }, model.specificationVersion);
  // Writing to Anthropic's cache costs extra, and no later request begins as a summary's does.
  const marked = cache && isClaude(model) && request.purpose !== 'compaction';

  const call: LanguageModelV4CallOptions = {
    prompt: marked ? withBreakpoints(prompt, providerOptions) : prompt,
    ...(request.tools.length > 0 && { tools: request.tools.map(toTool), toolChoice: { type: 'auto' } }),
    maxOutputTokens,
    ...(reasoning && model.specificationVersion === 'v4' && { reasoning }),
    // Raw chunks show a whole reply that has no finish reason. And some servers that speak Chat Completions refuse a
    // field that they do not know, so they get none of OpenAI's.
    ...(speaksChat(model)
      ? { providerOptions, includeRawChunks: true }
      : { providerOptions: forOpenAi(model, providerOptions, cache ? cacheKey(request) : undefined) }),
  };
  return withinRoom(call, model, request.outputRoom);
}

function toTool({ name, description, inputSchema }: ToolSpec): LanguageModelV4FunctionTool {
  return { type: 'function', name, description, inputSchema };
}

/**
 * By default OpenAI's Responses API is sent earlier replies as references to its stored copy, which expires.
 * With `store: false` they go whole. Other providers ignore these options.
 */
function forOpenAi({ provider }: AiSdkModel, options: SharedV4ProviderOptions, key?: string): SharedV4ProviderOptions {
  // Azure reads its own options if there are any, and then ignores `openai`.
  const name = provider.includes('azure') && options.azure ? 'azure' : 'openai';
  const own = options[name];
  return { ...options, [name]: { ...own, store: own?.store ?? false, promptCacheKey: own?.promptCacheKey ?? key } };
}
