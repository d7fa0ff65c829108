import { type Tool as AiSdkTool, validateTypes } from '@ai-sdk/provider-utils';
import { BuildloopError, type Tool } from '@buildloop/core';
import { z } from 'zod';
import { checkInput, invalidInput, messageOf } from '../check-input.js';
import { readSchema } from './ai-sdk-schema.js';
import { lastOutput } from './last-output.js';
import { fromModelOutput } from './model-output.js';
import { outsideTool } from './outside-tool.js';
import { type OutsideToolOptions, type Selected, select, selectionShape } from './selection.js';

/** Options for `fromAiSdkTools()`. */
export interface FromAiSdkToolsOptions extends OutsideToolOptions {
  /** The `context` to pass to each tool, keyed by tool name, as in the AI SDK's `streamText`. */
  toolsContext?: Record<string, unknown>;
}

const WHAT = 'fromAiSdkTools()';
const optionsSchema = z.strictObject({ ...selectionShape, toolsContext: z.record(z.string(), z.unknown()).optional() });

/**
 * Adapts tools from AI SDK 6 or 7 for the `tools` option. The tools run in your process, outside the sandbox.
 *
 * @param tools The tools, keyed by name, as in the AI SDK's `streamText`.
 * @throws `invalid_input` if an option is invalid or a tool cannot be used, such as a tool without `execute`.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { fromAiSdkTools } from '@buildloop/provider-adapters/tools';
 * import { tool } from 'ai';
 * import { z } from 'zod';
 *
 * const brandColor = tool({
 *   description: 'Returns the brand color.',
 *   inputSchema: z.object({}),
 *   execute: async () => '#0a7d5a',
 * });
 * const builder = new Orchestrator({ models, sandbox, tools: fromAiSdkTools({ brandColor }) });
 * ```
 */
export function fromAiSdkTools(tools: Record<string, object>, options: FromAiSdkToolsOptions = {}): Tool[] {
  const given: Record<string, unknown> = Object(tools);
  if (given !== tools || Array.isArray(tools) || [given.execute, given.then].some((f) => typeof f === 'function')) {
    throw invalidInput(WHAT, 'Pass the tools by name, such as { weather }. Await them first if they are a promise.');
  }
  checkInput(WHAT, optionsSchema, options);
  return select(WHAT, Object.keys(tools), options).map((selected) => {
    const { ownName } = selected;
    try {
      return adapt(tools[ownName] as AiSdkTool, selected, options.toolsContext?.[ownName]);
    } catch (cause) {
      throw new BuildloopError('invalid_input', `Cannot use the tool "${ownName}": ${messageOf(cause)}.`, { cause });
    }
  });
}

function adapt(tool: AiSdkTool, { name, readOnly, needsApproval }: Selected, givenContext: unknown): Tool {
  checkRunnable(tool);
  const callOptions = async (toolCallId: string) => {
    const context = await contextOf(tool, givenContext);
    // AI SDK 6 reads the second name.
    return { toolCallId, messages: [], context, experimental_context: context };
  };

  return outsideTool({
    name,
    readOnly,
    description: describe(tool, givenContext),
    ...schemaOf(tool),
    async needsApproval(input) {
      if (needsApproval || typeof tool.needsApproval !== 'function') return needsApproval || !!tool.needsApproval;
      return tool.needsApproval(input, await callOptions(''));
    },
    async execute(input, context) {
      const options = { ...(await callOptions(context.callId)), abortSignal: context.signal };
      await tool.onInputStart?.(options);
      await tool.onInputAvailable?.({ ...options, input });
      const output = await lastOutput(tool.execute?.(input, options), context);
      if (!tool.toModelOutput) return output ?? null;
      return fromModelOutput(await tool.toModelOutput({ toolCallId: context.callId, input, output }));
    },
  });
}

function checkRunnable(tool: AiSdkTool): void {
  if (typeof tool !== 'object' || tool === null) throw new Error('it is not a tool. Make it with tool()');
  if (tool.type?.startsWith('provider')) {
    throw new Error(
      "it is defined or run by a model's provider, and a run may change models. Define a custom tool with tool() instead",
    );
  }
  if ('parameters' in tool && !tool.inputSchema) throw new Error('it has `parameters`, which is now `inputSchema`');
  if (typeof tool.execute !== 'function') {
    throw new Error(
      'it has no `execute`, and tools run on the server. To ask the user a question, use the built-in `ask_user` tool',
    );
  }
}

function schemaOf({ inputSchema }: AiSdkTool): ReturnType<typeof readSchema> {
  try {
    return readSchema(inputSchema);
  } catch (cause) {
    throw new Error(`its \`inputSchema\` cannot be used: ${messageOf(cause).replace(/\.$/, '')}`, { cause });
  }
}

/** Worked out once, because prompt caches need the same tools in each request. */
function describe({ description = '', title = '', inputExamples = [] }: AiSdkTool, context: unknown): string {
  const text = typeof description === 'function' ? description({ context }) : description;
  const examples = inputExamples.map(({ input }) => `Example input: ${JSON.stringify(input)}`);
  return [text || title, ...examples].join('\n');
}

/** The validator's own message would show the context, which often holds keys, to the model and the user. */
async function contextOf({ contextSchema }: AiSdkTool, value: unknown): Promise<unknown> {
  if (!contextSchema) return value;
  return validateTypes({ value, schema: contextSchema }).catch((cause: unknown) => {
    throw new Error("The host's `toolsContext` does not fit this tool's `contextSchema`. Do without it.", { cause });
  });
}
