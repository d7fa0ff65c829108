import { chatCompletions } from '../../../packages/provider-adapters/dist/index.js';

export const modelOf = ({ baseURL, model }) => chatCompletions({ baseURL, model, contextWindow: 1_000_000 });
