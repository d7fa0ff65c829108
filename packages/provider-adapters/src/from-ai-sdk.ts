import type { ModelProvider } from '@buildloop/core';
import { type AiSdkModel, checkModel, type LanguageModel, resolveModel } from './language-model.js';
import { modelFacts } from './model-facts.js';
import { AI_SDK_RULES, checkOptions, type FromAiSdkOptions } from './options.js';
import { type Binding, streamReply } from './stream-reply.js';
import { emitWarning, warningReporter } from './warnings.js';

/**
 * Makes an AI SDK language model one of Buildloop's. Each turn is one `doStream` call, with no retries.
 *
 * @param model A model of AI SDK 6 or 7, or a gateway id. An id is resolved on first use, by
 * `globalThis.AI_SDK_DEFAULT_PROVIDER` if that is set, and otherwise by the Vercel AI Gateway.
 * @example
 * fromAiSdk(anthropic('claude-sonnet-5-5'));
 * fromAiSdk('openai/gpt-5.6');
 * fromAiSdk(ollama('qwen3-coder'), { contextWindow: 32_768 });
 */
export function fromAiSdk(model: AiSdkModel | string, options: FromAiSdkOptions = {}): ModelProvider {
  const { provider, modelId, resolve } = sourceOf(model);
  checkOptions('fromAiSdk', AI_SDK_RULES, options);
  const facts = modelFacts(provider, modelId, options);
  const reportWarnings = warningReporter(facts.id, options.onWarning ?? emitWarning);
  const binding: Binding = { ...facts, options, model: resolve, reportWarnings };
  return { ...facts, stream: (request, { signal }) => streamReply(binding, request, signal) };
}

/** A model's names are needed at once, but the model behind an id only when it is first called. */
function sourceOf(given: unknown): { provider: string; modelId: string; resolve(): Promise<LanguageModel> } {
  if (typeof given === 'string' && /\S/.test(given)) {
    let resolved: LanguageModel | undefined;
    return { provider: 'gateway', modelId: given, resolve: async () => (resolved ??= await resolveModel(given)) };
  }
  const model = checkModel(given);
  return { provider: model.provider, modelId: model.modelId, resolve: async () => model };
}
