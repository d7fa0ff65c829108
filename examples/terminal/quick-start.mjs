import { anthropic } from '@ai-sdk/anthropic';
import { Orchestrator } from '@buildloop/core';
import { fromAiSdk } from '@buildloop/provider-adapters';
import { localSandbox } from '@buildloop/sandbox-local';

const builder = new Orchestrator({
  models: { default: fromAiSdk(anthropic('claude-sonnet-5-5')) },
  sandbox: localSandbox(),
});
const run = await builder.send({ projectId: 'habits', prompt: 'A habit tracker with streaks' });
for await (const event of run) if (event.type === 'preview_url') console.log(event.url);
console.log(await run.result); // The preview stays up until it goes idle, or until builder.close().
