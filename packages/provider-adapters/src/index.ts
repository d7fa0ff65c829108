export { type CheckModelOptions, checkModel, type ModelCheck, type ModelReport } from './check-model/check-model.js';
export { chatCompletions } from './completions/chat-completions.js';
export type { ChatCompletionsOptions } from './completions/options.js';
export { fromAiSdk } from './from-ai-sdk.js';
export type { FromAiSdkOptions, ModelOptions, Price, SettingNames } from './options.js';
