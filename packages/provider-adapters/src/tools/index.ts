export { type FromAiSdkToolsOptions, fromAiSdkTools } from './from-ai-sdk-tools.js';
export type { OutsideToolOptions } from './selection.js';
