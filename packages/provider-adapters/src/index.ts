export { chatCompletions } from './completions/chat-completions.js';
export type { ChatCompletionsOptions } from './completions/options.js';
export { fromAiSdk } from './from-ai-sdk.js';
export type { AiSdkModel } from './language-model.js';
export type { FromAiSdkOptions, ModelOptions, Price } from './options.js';
