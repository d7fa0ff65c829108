export { type FromAiSdkToolsOptions, fromAiSdkTools } from './from-ai-sdk-tools.js';
