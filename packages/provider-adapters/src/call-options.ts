import type {
  LanguageModelV4CallOptions,
  LanguageModelV4FunctionTool,
  LanguageModelV4Message,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelRequest, ToolSpec } from '@buildloop/core';
import { CACHE_MARK, cacheKey, needsMarks, withMarks } from './caching.js';
import { type Api, PLACEHOLDER_SIGNATURE } from './families.js';
import type { AiSdkModel } from './language-model.js';
import type { ModelFacts } from './model-facts.js';
import type { FromAiSdkOptions } from './options.js';
import { withinRoom } from './output-limit.js';
import { toPrompt } from './prompt.js';
import { withOpenAiDefaults, withVisibleThinking } from './provider-options.js';

/** What `doStream` is called with, but for the signal. */
export function toCallOptions(
  request: ModelRequest,
  model: ModelFacts,
  version: AiSdkModel['specificationVersion'],
  options: FromAiSdkOptions,
): LanguageModelV4CallOptions {
  const { maxOutputTokens, reasoning, cache = true } = options;
  const given = (options.providerOptions ?? {}) as SharedV4ProviderOptions;
  let prompt = toPrompt(request, version);
  if (needsMarks(request, model, options)) prompt = withMarks(prompt, (message) => marked(message, model.api, given));
  if (model.api === 'chat' && model.family.needsSignedCalls) prompt = prompt.map(signed);
  // Older packages may refuse the options that ask for a summary.
  const providerOptions = version === 'v4' && reasoning !== 'none' ? withVisibleThinking(given, model) : given;

  const call: LanguageModelV4CallOptions = {
    prompt,
    ...(request.tools.length > 0 && { tools: request.tools.map(toTool), toolChoice: { type: 'auto' } }),
    maxOutputTokens,
    ...(reasoning && version === 'v4' && { reasoning }),
    // Raw chunks show a whole reply that has no finish reason. And some servers that speak Chat Completions refuse a
    // field that they do not know, so they get none of OpenAI's.
    ...(model.api === 'chat'
      ? { providerOptions, includeRawChunks: true }
      : { providerOptions: withOpenAiDefaults(providerOptions, model, cache ? cacheKey(request) : undefined) }),
  };
  return withinRoom(call, model, request.outputRoom);
}

function toTool({ name, description, inputSchema }: ToolSpec): LanguageModelV4FunctionTool {
  return { type: 'function', name, description, inputSchema };
}

function marked(message: LanguageModelV4Message, api: Api, given: SharedV4ProviderOptions): LanguageModelV4Message {
  // A mark may not outlive one before it, so ours take the lifetime of the caller's.
  const cacheControl = given.anthropic?.cacheControl ?? CACHE_MARK;
  if (api === 'converse') {
    const cachePoint = { ...Object(cacheControl), type: 'default' };
    return { ...message, providerOptions: { bedrock: { cachePoint } } };
  }
  const providerOptions = { anthropic: { cacheControl } };
  if (api !== 'chat') return { ...message, providerOptions };

  // The OpenAI-compatible package copies these fields to the wire: a system message's own, or else those of a part.
  const copied = { openaiCompatible: { cache_control: cacheControl } };
  if (message.role === 'system') return { ...message, providerOptions: { ...providerOptions, ...copied } };
  const last = message.content.length - 1;
  const content = message.content.map((part, index) => (index === last ? { ...part, providerOptions: copied } : part));
  return { ...message, content, providerOptions } as LanguageModelV4Message;
}

/** Gemini looks for a signature on the first call of each reply. */
function signed(message: LanguageModelV4Message): LanguageModelV4Message {
  if (message.role !== 'assistant') return message;
  const first = message.content.find(({ type }) => type === 'tool-call');
  const [thoughtSignature = PLACEHOLDER_SIGNATURE] = Object.values(first?.providerOptions ?? {}).flatMap(
    (values) => values.thoughtSignature ?? [],
  );
  const content = message.content.map((part) =>
    part === first ? { ...part, providerOptions: { ...part.providerOptions, google: { thoughtSignature } } } : part,
  );
  return { ...message, content };
}
