// The workspace's copy, so that it shares one zod with the engine, as it would in an app.

import { fromAiSdk } from '../../../packages/provider-adapters/dist/index.js';
import { createOpenAICompatible } from '../../../packages/provider-adapters/node_modules/@ai-sdk/openai-compatible/dist/index.js';

export const modelOf = ({ baseURL, model }) =>
  fromAiSdk(createOpenAICompatible({ name: 'local', baseURL })(model), { contextWindow: 1_000_000 });
