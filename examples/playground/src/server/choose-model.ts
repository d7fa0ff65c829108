import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import type { ModelProvider } from '@buildloop/core';
import { chatCompletions, fromAiSdk } from '@buildloop/provider-adapters';
import { MODEL_NAMES, type ModelNames, type ModelOptions } from './common-options.js';

const PROVIDERS = [
  { variable: 'ANTHROPIC_API_KEY', create: createAnthropic, model: 'claude-sonnet-5-5', family: /^claude/ },
  { variable: 'OPENAI_API_KEY', create: createOpenAI, model: 'gpt-6.1-sol', family: /^(gpt|o\d)/ },
  {
    variable: 'GOOGLE_GENERATIVE_AI_API_KEY',
    create: createGoogleGenerativeAI,
    model: 'gemini-3.8-flash',
    family: /^gemini/,
  },
];

/** The model that the options and the environment name, if they name one. */
export function chooseModel(
  options: ModelOptions,
  env: NodeJS.ProcessEnv,
  onWarning: (message: string) => void,
  names: ModelNames = MODEL_NAMES,
): ModelProvider | undefined {
  const { model, baseUrl, contextWindow } = options;
  if (baseUrl) {
    if (!model)
      throw new Error(`${names.baseURL} needs ${names.model}, with the name of a model that the endpoint serves.`);
    return chatCompletions({
      baseURL: baseUrl,
      model,
      apiKey: env[names.apiKey],
      contextWindow,
      settingNames: names,
      onWarning,
    });
  }

  const maker = PROVIDERS.find(({ family }) => family.test(model ?? ''));
  if (maker && !env[maker.variable]) throw new Error(`${model} needs ${maker.variable}, which is not set.`);
  const provider = maker ?? PROVIDERS.find(({ variable }) => env[variable]);
  if (!provider) return undefined;
  const languageModel = provider.create({ apiKey: env[provider.variable] })(model ?? provider.model);
  const settingNames = { model: names.model, contextWindow: names.contextWindow, apiKey: provider.variable };
  return fromAiSdk(languageModel, { contextWindow, settingNames, onWarning });
}
