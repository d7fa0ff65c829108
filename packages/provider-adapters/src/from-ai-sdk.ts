import type { ModelProvider } from '@buildloop/core';
import { adapter } from './adapter.js';
import {
  type AiSdkModel,
  asLanguageModel,
  defaultProvider,
  type LanguageModel,
  resolveModel,
} from './language-model.js';
import { modelFacts } from './model-facts.js';
import { AI_SDK_RULES, checkOptions, type FromAiSdkOptions, type SettingNames } from './options.js';
import { type Binding, streamReply } from './stream-reply.js';
import { emitWarning, warningReporter } from './warnings.js';

/**
 * Adapts an AI SDK language model for Buildloop. Each turn makes one `doStream` call.
 *
 * @param model A language model from AI SDK 6 or 7, or a gateway id such as `'openai/gpt-5.6'`. An id is resolved on
 * first use by `globalThis.AI_SDK_DEFAULT_PROVIDER` if that is set, and otherwise by the Vercel AI Gateway.
 * @throws `invalid_input` if the model or an option is invalid.
 *
 * @example
 * ```ts
 * import { anthropic } from '@ai-sdk/anthropic';
 * import { Orchestrator } from '@buildloop/core';
 * import { fromAiSdk } from '@buildloop/provider-adapters';
 *
 * const model = fromAiSdk(anthropic('claude-sonnet-5-5'));
 * const builder = new Orchestrator({ models: { default: model }, sandbox });
 * ```
 */
export function fromAiSdk(model: AiSdkModel | string, options: FromAiSdkOptions = {}): ModelProvider {
  const { provider, modelId, names, resolve } = sourceOf(model);
  checkOptions('fromAiSdk', AI_SDK_RULES, options);
  const facts = modelFacts(provider, modelId, options, names);
  const reportWarnings = warningReporter(facts.id, options.onWarning ?? emitWarning);
  const binding: Binding = { options, resolve, reportWarnings };
  const takesImagesInResults =
    facts.api === 'google' && facts.family.takesImagesInResults && Object(model).specificationVersion === 'v4';
  return {
    ...adapter(facts, options, (...call) => streamReply(binding, ...call)),
    ...(takesImagesInResults && { takesImagesInResults }),
  };
}

interface Source {
  provider: string;
  modelId: string;
  names: SettingNames;
  resolve(): Promise<LanguageModel>;
}

/** A model's names are needed at once, but the model behind an id only when it is first called. */
function sourceOf(given: unknown): Source {
  if (typeof given === 'string' && /\S/.test(given)) {
    let resolved: LanguageModel | undefined;
    return {
      provider: 'gateway',
      modelId: given,
      names: defaultProvider() ? {} : { apiKey: 'AI_GATEWAY_API_KEY' },
      resolve: async () => (resolved ??= await resolveModel(given)),
    };
  }
  const model = asLanguageModel(given);
  const { provider, modelId } = model;
  return { provider, modelId, names: { baseURL: "the provider's base URL" }, resolve: async () => model };
}
