import { Agent } from '@earendil-works/pi-agent-core';
import { createModels, createProvider } from '@earendil-works/pi-ai';
import { openAICompletionsApi } from '@earendil-works/pi-ai/api/openai-completions.lazy';

// pi has no turn limit.
export async function run({ baseURL, model: id, system, prompt, tools, on }) {
  const model = {
    id,
    name: id,
    api: 'openai-completions',
    provider: 'local',
    baseUrl: baseURL,
    reasoning: false,
    input: ['text'],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 1_000_000,
    maxTokens: 32_000,
  };
  const models = createModels();
  models.setProvider(
    createProvider({
      id: 'local',
      name: 'local',
      baseUrl: baseURL,
      models: [model],
      api: openAICompletionsApi(),
      auth: { apiKey: { name: 'local', resolve: async () => ({ auth: { apiKey: 'unused' } }) } },
    }),
  );
  const agent = new Agent({
    initialState: {
      systemPrompt: system,
      model,
      tools: tools.map((t) => ({
        name: t.name,
        label: t.name,
        description: t.description,
        parameters: t.schema,
        execute: async (_id, input) => ({ content: [{ type: 'text', text: await t.execute(input) }], details: {} }),
      })),
    },
    streamFn: models.streamSimple.bind(models),
  });
  agent.subscribe(({ type, assistantMessageEvent: event }) => {
    if (type !== 'message_update') return;
    if (event.type === 'text_delta') on.text(event.delta);
    else if (event.type === 'toolcall_delta') on.args(event.delta);
  });
  await agent.prompt(prompt);
}
