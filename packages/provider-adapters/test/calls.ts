import { AgentLoop, defineTool, type ModelProvider, type ModelRequest, ToolRegistry } from '@buildloop/core';
import { z } from 'zod';

export const SYSTEM = 'You build small apps for a bakery in Lyon.';
export const PROMPT = 'Add the secret recipe for "pain perdu" to the menu.';
export const REQUEST: ModelRequest = {
  system: SYSTEM,
  messages: [{ role: 'user', content: [{ type: 'text', text: PROMPT }] }],
  tools: [],
};

/** Makes one call, and gives what came of it. `onPart` acts while the reply is still streaming. */
export async function call(model: ModelProvider, options = {}) {
  const { request = REQUEST, signal = new AbortController().signal, onPart } = options;
  const parts = [];
  let error: unknown;
  try {
    for await (const part of model.stream(request, { signal })) {
      parts.push(part);
      onPart?.(part);
    }
  } catch (thrown) {
    error = thrown;
  }
  return { parts, error, finish: parts.find(({ type }) => type === 'finish') };
}

export const ofType = (items, type: string) => items.filter((item) => item.type === type);
export const joined = (items, type: string) =>
  ofType(items, type)
    .map(({ delta }) => delta)
    .join('');

export const save = (path: string, content = 'flour') => ({ name: 'save', input: { path, content } });

export const user = (text: string) => ({ role: 'user', content: [{ type: 'text', text }] });

/** A step of a history: a reply that ends with one call, and that call's result. */
export const step = (model: string, callId: string, ...before) => [
  { role: 'assistant', model, content: [...before, { type: 'tool_call', callId, ...save('a.ts') }] },
  { role: 'tool', content: [{ callId, name: 'save', output: 'Saved a.ts', isError: false }] },
];

/** Runs a real loop with one tool, `save`, which keeps its files in memory. It does not retry unless told to. */
export async function runLoop(model: ModelProvider, { history, onEvent, signal, fallback, ...options } = {}) {
  const saved = [];
  const tool = defineTool({
    name: 'save',
    description: 'Saves a file.',
    input: z.object({ path: z.string(), content: z.string() }),
    streamsFile: { path: 'path', content: 'content' },
    async execute(input) {
      if (input.path === 'locked') throw new Error('That file is locked.');
      saved.push(input);
      return `Saved ${input.path}`;
    },
  });
  const loop = new AgentLoop({
    models: { default: model, fallback },
    system: SYSTEM,
    tools: new ToolRegistry([tool]),
    retry: { maxRetries: 0 },
    ...options,
  });
  const run = loop.run({ prompt: PROMPT, history, signal });
  const events = [];
  for await (const event of run) {
    events.push(event);
    onEvent?.(event);
  }
  return { ...(await run.result), events, saved };
}
