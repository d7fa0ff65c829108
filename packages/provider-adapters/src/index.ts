export { fromAiSdk } from './from-ai-sdk.js';
export type { AiSdkModel } from './language-model.js';
export type { FromAiSdkOptions, Price } from './options.js';
