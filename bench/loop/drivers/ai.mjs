import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { isStepCount, ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';
import { zodOf } from '../tools.mjs';

export async function run({ baseURL, model, system, prompt, tools, maxTurns, on }) {
  const wrap = (each) => tool({ description: each.description, inputSchema: zodOf(z, each), execute: each.execute });
  const agent = new ToolLoopAgent({
    model: createOpenAICompatible({ name: 'local', baseURL })(model),
    instructions: system,
    tools: Object.fromEntries(tools.map((each) => [each.name, wrap(each)])),
    stopWhen: isStepCount(maxTurns),
  });
  for await (const part of (await agent.stream({ prompt })).stream) {
    if (part.type === 'text-delta') on.text(part.text);
    else if (part.type === 'tool-input-delta') on.args(part.delta);
    else if (part.type === 'error') throw part.error;
  }
}
