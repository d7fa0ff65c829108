import { Agent, OpenAIProvider, Runner, setTraceProcessors, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';
import { zodOf } from '../tools.mjs';

// Tracing uploads by default. worker.mjs also sets OPENAI_AGENTS_DISABLE_TRACING before the import.
setTracingDisabled(true);
setTraceProcessors([]);

export async function run({ baseURL, model, system, prompt, tools, maxTurns, on }) {
  const runner = new Runner({
    tracingDisabled: true,
    modelProvider: new OpenAIProvider({ baseURL, apiKey: 'unused', useResponses: false }),
  });
  const agent = new Agent({
    name: 'builder',
    instructions: system,
    model,
    tools: tools.map((t) =>
      tool({
        name: t.name,
        description: t.description,
        parameters: zodOf(z, t),
        execute: t.execute,
      }),
    ),
  });
  const result = await runner.run(agent, prompt, { stream: true, maxTurns });
  for await (const { type, data } of result) {
    if (type !== 'raw_model_stream_event') continue;
    if (data.type === 'output_text_delta') on.text(data.delta);
    else if (data.type === 'model')
      for (const call of data.event.choices?.[0]?.delta?.tool_calls ?? []) on.args(call.function.arguments);
  }
  await result.completed;
}
