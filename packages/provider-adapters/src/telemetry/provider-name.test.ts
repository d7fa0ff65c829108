import { anthropic } from '@ai-sdk/anthropic';
import { google } from '@ai-sdk/google';
import { mistral } from '@ai-sdk/mistral';
import { openai } from '@ai-sdk/openai';
import { xai } from '@ai-sdk/xai';
import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { expect, it } from 'vitest';
import { providerName } from './provider-name.js';

it.each([
  [anthropic('m').provider, conventions.GEN_AI_PROVIDER_NAME_VALUE_ANTHROPIC],
  [openai('m').provider, conventions.GEN_AI_PROVIDER_NAME_VALUE_OPENAI],
  [google('m').provider, conventions.GEN_AI_PROVIDER_NAME_VALUE_GCP_GEMINI],
  [mistral('m').provider, conventions.GEN_AI_PROVIDER_NAME_VALUE_MISTRAL_AI],
  [xai('m').provider, conventions.GEN_AI_PROVIDER_NAME_VALUE_X_AI],
  ['amazon-bedrock', conventions.GEN_AI_PROVIDER_NAME_VALUE_AWS_BEDROCK],
  ['bedrock.anthropic.messages', conventions.GEN_AI_PROVIDER_NAME_VALUE_AWS_BEDROCK],
  ['azure.responses', conventions.GEN_AI_PROVIDER_NAME_VALUE_AZURE_AI_OPENAI],
  ['google.vertex.chat', conventions.GEN_AI_PROVIDER_NAME_VALUE_GCP_VERTEX_AI],
  ['googleVertex.anthropic.messages', conventions.GEN_AI_PROVIDER_NAME_VALUE_GCP_VERTEX_AI],
])("gives %s the conventions' name", (provider, name) => {
  expect(providerName(provider)).toBe(name);
});

it('keeps the name of any other provider, and invents none', () => {
  expect([providerName('ollama.chat'), providerName(undefined)]).toEqual(['ollama', undefined]);
});
