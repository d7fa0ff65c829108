import { z } from 'zod';
import { untilAborted } from '../async/abort.js';
import { interruptedResult } from '../log/journal.js';
import type { ToolSpec } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { Delta } from '../protocol/events.js';
import type { ToolCall, ToolResult } from '../protocol/messages.js';
import { asText } from '../text/as-text.js';
import { conflicts } from './access.js';
import type { Access, BoundTool, Tool, ToolContext } from './define-tool.js';
import { ignoredFieldsNote, invalidInput } from './input-feedback.js';
import { boundedProgress, capOutput, DEFAULT_MAX_OUTPUT_CHARS } from './output-limits.js';

/** After an abort, a call in progress has this long to end by itself and say what it did. */
export const TOOL_GRACE_MS = 500;

export interface ExecuteOptions {
  signal: AbortSignal;
  emit(delta: Delta): void;
  workspace?: Workspace;
}

/** A result, with all of the output if the model's copy was cut and no file holds the rest. */
export interface ExecutedCall extends ToolResult {
  fullOutput?: string;
}

/** What a loop needs of its tools. `ToolRegistry` is one, and a plain object can be another. */
export interface ToolSet {
  specs(): ToolSpec[];
  /** Runs one step's calls, and gives a result for each. */
  execute(calls: ToolCall[], options: ExecuteOptions): Promise<ExecutedCall[]>;
}

export const toolSetSchema: z.ZodType<ToolSet> = z.custom<ToolSet>(
  (tools) =>
    [(tools as ToolSet | null)?.specs, (tools as ToolSet | null)?.execute].every(
      (method) => typeof method === 'function',
    ),
  'must be a ToolRegistry, or an object with specs() and execute()',
);

export interface ToolRegistryOptions {
  /** How many characters of one output the model sees, besides a note on what was cut. Default 32,000. */
  maxOutputChars?: number;
}

interface PreparedCall {
  access: Access;
  run(): Promise<ExecutedCall>;
}

/** Holds tools and runs their calls. Whatever goes wrong with a call becomes a result that the model can act on. */
export class ToolRegistry implements ToolSet {
  private readonly tools = new Map<string, Tool>();
  private readonly maxOutputChars: number;

  constructor(tools: readonly Tool[] = [], options: ToolRegistryOptions = {}) {
    checkInput('ToolRegistry', z.object({ maxOutputChars: z.int().min(100).optional() }), options);
    this.maxOutputChars = options.maxOutputChars ?? DEFAULT_MAX_OUTPUT_CHARS;
    if (!Array.isArray(tools)) throw new BuildloopError('invalid_input', 'ToolRegistry takes an array of tools.');
    for (const tool of tools) {
      if (!tool?.spec) throw new BuildloopError('invalid_input', 'Each tool must be made with defineTool().');
      const { name } = tool.spec;
      if (this.tools.has(name)) throw new BuildloopError('invalid_input', `Two tools are named "${name}". Rename one.`);
      this.tools.set(name, tool);
    }
  }

  specs(): ToolSpec[] {
    return [...this.tools.values()].map((tool) => tool.spec);
  }

  async execute(
    calls: ToolCall[],
    { signal = new AbortController().signal, emit = () => {}, workspace }: Partial<ExecuteOptions> = {},
  ): Promise<ExecutedCall[]> {
    const results: ExecutedCall[] = [];
    for (const group of this.splitAtBarriers(calls)) {
      // Prepared only now, because a command before this group may have changed where its paths lead.
      const prepared = await Promise.all(group.map((call) => this.prepare(call, { signal, emit, workspace })));
      const running: Promise<ExecutedCall>[] = [];
      for (const { access, run } of prepared) {
        const blockers = running.filter((_, index) => conflicts(access, prepared[index]?.access ?? {}));
        running.push(Promise.all(blockers).then(run));
      }
      results.push(...(await Promise.all(running)));
    }
    return results;
  }

  /** Each exclusive call is a group of its own. */
  private splitAtBarriers(calls: ToolCall[]): ToolCall[][] {
    const groups: ToolCall[][] = [[]];
    for (const call of calls) {
      if (this.tools.get(call.name)?.exclusive) groups.push([call], []);
      else groups.at(-1)?.push(call);
    }
    return groups;
  }

  private async prepare(call: ToolCall, { signal, emit, workspace }: ExecuteOptions): Promise<PreparedCall> {
    const { callId, name } = call;
    const { maxOutputChars } = this;
    let finished = false;
    const progress = boundedProgress((delta) => {
      if (!finished) emit({ type: 'tool_output', callId, delta });
    });
    const context: ToolContext = { callId, signal, progress, maxOutputChars, workspace };
    const result = async (text: string, isError: boolean, note = ''): Promise<ExecutedCall> => {
      const capped = await capOutput(text.toWellFormed(), { callId, maxChars: maxOutputChars, workspace });
      return { callId, name, isError, ...capped, output: capped.output + note };
    };
    const failure = (error: unknown): Promise<ExecutedCall> =>
      result((error instanceof Error ? error.message : asText(error)) || `${name} failed, and did not say why.`, true);
    const notRun = (): Promise<ExecutedCall> => result('Not run, because the run was aborted first.', true);

    try {
      const { tool, note } = await untilAborted(this.bind(call), signal);
      const access = await untilAborted(tool.access(context), signal);
      const run = async (): Promise<ExecutedCall> => {
        if (signal.aborted) return notRun();
        try {
          return await result(asText(await untilAborted(tool.execute(context), signal, TOOL_GRACE_MS)), false, note);
        } catch (error) {
          const cutShort = signal.aborted && (error === signal.reason || (error as Error)?.name === 'AbortError');
          return cutShort ? interruptedResult(call) : failure(error);
        } finally {
          finished = true;
        }
      };
      return { access, run };
    } catch (error) {
      return { access: {}, run: () => (signal.aborted ? notRun() : failure(error)) };
    }
  }

  private async bind({ name, input }: ToolCall): Promise<{ tool: BoundTool; note: string }> {
    const tool = this.tools.get(name);
    if (!tool) {
      const names = [...this.tools.keys()].join(', ');
      throw new Error(`There is no tool named "${name}". ${names ? `Use one of: ${names}.` : 'Reply with text.'}`);
    }
    try {
      return { tool: await tool.bind(input), note: ignoredFieldsNote(tool.spec, input) };
    } catch (error) {
      throw error instanceof z.ZodError ? new Error(invalidInput(tool.spec, input, error)) : error;
    }
  }
}
