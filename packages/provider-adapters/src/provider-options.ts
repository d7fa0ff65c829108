import type { JSONObject, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { ModelFacts } from './model-facts.js';

type Options = SharedV4ProviderOptions;

const SUMMARIZED = { type: 'adaptive', display: 'summarized' };

/** The options that a package reads, with their name. It takes the first of its names that is given, and ignores the rest. */
export function optionsOf(vendor: string, options: Options, { provider, api }: ModelFacts): [string, JSONObject] {
  const names = [
    ...(api === 'converse' && vendor === 'anthropic' ? ['amazonBedrock', 'bedrock'] : []),
    ...(provider.includes('vertex') && vendor === 'google' ? ['googleVertex', 'vertex'] : []),
    ...(provider.includes('azure') && vendor === 'openai' ? ['azure'] : []),
  ];
  const name = names.find((each) => options[each]) ?? (names.includes('bedrock') ? 'bedrock' : vendor);
  return [name, options[name] ?? {}];
}

/** Where Claude's thinking is set. */
export const thinkingField = ({ api }: ModelFacts): string => (api === 'converse' ? 'reasoningConfig' : 'thinking');

/** Asks for a summary of the reasoning, so that minutes of it are seen to be work. The caller's own choice stands. */
export function withVisibleThinking(options: Options, model: ModelFacts): Options {
  const vendor = model.family.hidesThinking;
  if (!vendor || model.api === 'chat') return options;
  const [name, own] = optionsOf(vendor, options, model);
  const field = thinkingField(model);
  const { type = 'adaptive' } = Object(own[field]);
  const added = {
    anthropic: type === 'adaptive' && { [field]: { ...SUMMARIZED, ...Object(own[field]) } },
    openai: !('reasoningSummary' in own) && own.reasoningEffort !== 'none' && { reasoningSummary: 'auto' },
    google: Object(own.thinkingConfig).thinkingBudget !== 0 && {
      thinkingConfig: { includeThoughts: true, ...Object(own.thinkingConfig) },
    },
  }[vendor];
  return added ? { ...options, [name]: { ...own, ...added } } : options;
}

/**
 * By default OpenAI's Responses API is sent earlier replies as references to its stored copy, which expires.
 * With `store: false` they go whole. Other providers ignore these options.
 */
export function withOpenAiDefaults(options: Options, model: ModelFacts, cacheKey?: string): Options {
  const [name, own] = optionsOf('openai', options, model);
  return { ...options, [name]: { ...own, store: own.store ?? false, promptCacheKey: own.promptCacheKey ?? cacheKey } };
}
