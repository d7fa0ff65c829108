import { z } from '../../../node_modules/zod/index.js';
import { AgentLoop, defineTool, ToolRegistry } from '../../../packages/core/dist/index.js';
import { zodOf } from '../tools.mjs';
import { drain } from './drain.mjs';

function wrap(tool) {
  const { name, description, params, execute } = tool;
  const streamsFile = params.includes('content') ? { path: 'path', content: 'content' } : undefined;
  return defineTool({ name, description, input: zodOf(z, tool), streamsFile, execute });
}

export const loopOn = (modelOf) => async (options) => {
  const { system, prompt, tools, maxTurns, on } = options;
  const models = { default: modelOf(options) };
  await drain(
    new AgentLoop({ models, system, tools: new ToolRegistry(tools.map(wrap)), maxTurns }).run({ prompt }),
    on,
  );
};
