// worker.mjs sets MASTRA_TELEMETRY_DISABLED and MASTRA_OFFLINE before this import.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { zodOf } from '../tools.mjs';

export async function run({ baseURL, model, system, prompt, tools, maxTurns, on }) {
  const agent = new Agent({
    id: 'builder',
    name: 'builder',
    instructions: system,
    model: createOpenAICompatible({ name: 'local', baseURL })(model),
    tools: Object.fromEntries(
      tools.map((t) => [
        t.name,
        createTool({
          id: t.name,
          description: t.description,
          inputSchema: zodOf(z, t),
          execute: t.execute,
        }),
      ]),
    ),
  });
  for await (const { type, payload } of (await agent.stream(prompt, { maxSteps: maxTurns })).fullStream) {
    if (type === 'text-delta') on.text(payload.text);
    else if (type === 'tool-call-delta') on.args(payload.argsTextDelta);
    else if (type === 'error') throw payload.error;
  }
}
