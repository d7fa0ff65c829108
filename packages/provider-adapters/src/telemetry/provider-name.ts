/** The conventions' names for providers that the AI SDK calls otherwise. The first match counts. */
const RENAMED: [RegExp, string][] = [
  [/^(amazon-)?bedrock\b/, 'aws.bedrock'],
  [/^azure\b/, 'azure.ai.openai'],
  [/^(google\.?)?vertex\b/i, 'gcp.vertex_ai'],
  [/^google\b/, 'gcp.gemini'],
  [/^mistral\b/, 'mistral_ai'],
  [/^xai\b/, 'x_ai'],
];

/** For `gen_ai.provider.name`. The AI SDK adds the API to a provider's name, as in `openai.responses`. */
export function providerName(provider: string | undefined): string | undefined {
  return provider && (RENAMED.find(([known]) => known.test(provider))?.[1] ?? provider.split('.')[0]);
}
