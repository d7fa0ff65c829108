import { vi } from 'vitest';
import { z } from 'zod';
import { AgentLoop, defineTool, type LoopRunOptions, type Message, ToolRegistry } from '../src/index.js';
import { collect } from './runs.js';

export const DONE = { text: 'Done.' };
export const lookup = (id: string) => ({ name: 'lookup', input: { id } });

/** Runs a loop to its end, with retries that do not wait. Its tool `lookup` calls `execute`. */
export async function play({
  execute = ({ id }) => `found ${id}`,
  tools = [],
  prompt = 'Go',
  history,
  model,
  ...settings
}) {
  const ran = vi.fn(execute);
  const input = z.object({ id: z.string() });
  const registry = new ToolRegistry([
    defineTool({ name: 'lookup', description: 'Finds', readOnly: true, input, execute: ran }),
    ...tools,
  ]);
  const loop = new AgentLoop({ tools: registry, retry: { baseDelayMs: 0 }, ...settings });
  const run = loop.run({ prompt, history, model } satisfies LoopRunOptions);
  const events = await collect(run);
  return { ...(await run.result), events, ran };
}

export const user = (text: string): Message => ({ role: 'user', content: [{ type: 'text', text }] });
export const said = (text: string): Message => ({
  role: 'assistant',
  model: 'scripted',
  content: [{ type: 'text', text }],
});

/** An assistant message with a call for each output, and their results. */
export function step(label: string, ...outputs: string[]): Message[] {
  const calls = outputs.map((_, index) => ({ callId: `${label}${index}`.padEnd(9, 'x'), name: 'lookup' }));
  return [
    {
      role: 'assistant',
      model: 'scripted',
      content: calls.map((call) => ({ type: 'tool_call', ...call, input: { id: label } })),
    },
    { role: 'tool', content: calls.map((call, index) => ({ ...call, output: outputs[index], isError: false })) },
  ];
}

/** All the text that the model would see. */
export function seen(messages: readonly Message[]): string {
  return messages
    .flatMap(({ content }) => content.map((part) => part.output ?? part.text ?? JSON.stringify(part.input)))
    .join('\n');
}
