import { z } from 'zod';
import { untilAborted } from '../async/abort.js';
import { interruptedResult } from '../log/journal.js';
import type { ToolSpec } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import { BuildloopError, checkInput, shownMessageOf } from '../protocol/errors.js';
import type { Delta, Mode, ShownFile } from '../protocol/events.js';
import type { ToolCall, ToolResult } from '../protocol/messages.js';
import { asText } from '../text/as-text.js';
import { conflicts, earlierTwin, type PlannedCall } from './call-order.js';
import { type Access, type BoundTool, Question, type Tool, type ToolContext } from './define-tool.js';
import { ignoredFieldsNote, invalidInput } from './input-feedback.js';
import { boundedProgress, capOutput, DEFAULT_MAX_OUTPUT_CHARS } from './output-limits.js';
import { planRefusal } from './specs.js';
import { IllustratedOutput } from './with-images.js';

/** After an abort, a call in progress has this long to end by itself and say what it did. */
export const TOOL_GRACE_MS = 500;

export const NOT_RUN_ABORTED = 'Not run, because the run was aborted first.';

/** A set that wraps another must pass these on whole, since the engine adds fields of its own. */
export interface ExecuteOptions extends Pick<ToolContext, 'projectId' | 'runId' | 'actor'> {
  signal: AbortSignal;
  emit(delta: Delta): void;
  workspace?: Workspace;
  app?: ToolContext['app'];
  research?: ToolContext['research'];
  /** Refuse every tool that is not marked `readOnly`. */
  readOnly?: boolean;
  /** With `plan`, refuse every tool that is marked neither `readOnly` nor `whilePlanning`. */
  mode?: Mode;
  /** The ids of the calls that the user has allowed. */
  approved?: string[];
  /**
   * Is told when each tool began and ended, in milliseconds since 1970.
   * @internal
   */
  onRan?(callId: string, span: { from: number; to: number }): void;
  /**
   * Applied to each output before it is cut or kept.
   * @internal
   */
  mask?(text: string): string;
  /**
   * Gets an outage of the sandbox, browser or store that a call runs into. Its result then has no details.
   * @internal
   */
  onError?(error: unknown): void;
}

/** A result, with all of the output if the model's copy was cut and no file holds the rest. */
export interface ExecutedCall extends ToolResult {
  fullOutput?: string;
  /** What the tool gave to `noteShown`, unless its output was cut. */
  shown?: ShownFile;
  /** Set in place of an output: the run parks, and the user's answer becomes the result. */
  question?: { question: string; options?: string[]; secret?: string };
  /** The call has not run, and stays open: the run parks until the user decides. They are shown `input`, or else the call's. */
  approval?: { reason?: string; input?: Record<string, unknown> };
  /** The call has not run, and stays open, since an earlier one waits for approval. */
  held?: boolean;
  /** The call was not run, because the user or the host's policy did not allow it. */
  denied?: boolean;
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

/** Options for `new ToolRegistry()`. */
export interface ToolRegistryOptions {
  /**
   * The maximum number of characters that the model sees of one tool call's output. A longer output is truncated, and a
   * note about the truncation is added. The minimum is 100.
   *
   * @defaultValue `32_000`
   */
  maxOutputChars?: number;
}

interface PreparedCall {
  call: ToolCall;
  access: Access;
  run(): Promise<ExecutedCall>;
}

/**
 * Holds tools and runs their calls. Whatever goes wrong with a call becomes a result that the model can act on.
 * Identical calls in one step run once, unless a change lies between them.
 */
export class ToolRegistry implements ToolSet {
  private readonly tools = new Map<string, Tool>();
  private readonly maxOutputChars: number;

  constructor(tools: readonly Tool[] = [], options: ToolRegistryOptions = {}) {
    checkInput('ToolRegistry', z.strictObject({ maxOutputChars: z.int().min(100).optional() }), options);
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

  async execute(calls: ToolCall[], options: Partial<ExecuteOptions> = {}): Promise<ExecutedCall[]> {
    const { signal = new AbortController().signal, emit = () => {} } = options;
    const started: (PlannedCall & { result: Promise<ExecutedCall> })[] = [];
    for (const group of this.splitAtBarriers(calls)) {
      // Prepared only now, because a command before this group may have changed where its paths lead.
      const prepared = await Promise.all(group.map((call) => this.prepare(call, { ...options, signal, emit })));
      const running: { access: Access; result: Promise<ExecutedCall> }[] = [];
      for (const { call, access, run } of prepared) {
        const { exclusive, spec } = this.tools.get(call.name) ?? {};
        const planned: PlannedCall = { call, access: exclusive ? 'exclusive' : access, readOnly: spec?.readOnly };
        const blockers = running.filter((other) => conflicts(access, other.access)).map(({ result }) => result);
        const shared = earlierTwin(planned, started)?.result.then((result) => ({ ...result, callId: call.callId }));
        const result = shared ?? Promise.all(blockers).then(run);
        running.push({ access, result });
        started.push({ ...planned, result });
      }
      await Promise.all(running.map(({ result }) => result));
    }
    return Promise.all(started.map(({ result }) => result));
  }

  /**
   * A call's tool, bound to its checked input. It runs nothing, and throws what the model is to be told.
   * @internal
   */
  async bind(
    { name, input }: ToolCall,
    { readOnly, mode }: Partial<ExecuteOptions> = {},
  ): Promise<{ tool: BoundTool; note: string }> {
    const tool = this.tools.get(name);
    if (!tool) {
      const names = [...this.tools.keys()].join(', ');
      throw new Error(`There is no tool named "${name}". ${names ? `Use one of: ${names}.` : 'Reply with text.'}`);
    }
    if (readOnly && !tool.spec.readOnly) throw new Error(`Not run: you can only read, and ${name} changes things.`);
    const refusal = mode === 'plan' && planRefusal(name, tool.spec);
    if (refusal) throw new Error(refusal);
    try {
      return { tool: await tool.bind(input), note: ignoredFieldsNote(tool.spec, input) };
    } catch (error) {
      throw error instanceof z.ZodError ? new Error(invalidInput(tool.spec, input, error)) : error;
    }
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

  private async prepare(call: ToolCall, options: ExecuteOptions): Promise<PreparedCall> {
    const { signal, emit, workspace, app, research, approved, onRan, onError, mask = (text) => text } = options;
    const { callId, name } = call;
    const { maxOutputChars } = this;
    let finished = false;
    const progress = boundedProgress((delta) => {
      if (!finished) emit({ type: 'tool_output', callId, delta });
    });
    const sender = { projectId: options.projectId, runId: options.runId, actor: options.actor && { ...options.actor } };
    let shown: ShownFile | undefined;
    const noteShown = (file: ShownFile): void => {
      shown = file;
    };
    const context: ToolContext = {
      callId,
      signal,
      progress,
      maxOutputChars,
      noteShown,
      workspace,
      app,
      research,
      ...sender,
    };
    const result = async (text: string, isError: boolean, note = ''): Promise<ExecutedCall> => {
      const whole = mask(text).toWellFormed();
      const capped = await capOutput(whole, { callId, maxChars: maxOutputChars, workspace });
      const seen = shown && capped.output === whole && { shown };
      return { callId, name, isError, ...capped, ...seen, output: capped.output + note };
    };
    const failure = (error: unknown): Promise<ExecutedCall> => {
      const message = error instanceof Error ? shownMessageOf(error, onError) : asText(error);
      return result(message || `${name} failed, and did not say why.`, true);
    };
    const notRun = (): Promise<ExecutedCall> => result(NOT_RUN_ABORTED, true);

    try {
      const { tool, note } = await untilAborted(this.bind(call, options), signal);
      if (tool.needsApproval && !approved?.includes(callId))
        throw new Error(`Not run: ${name} needs the user's approval, which cannot be asked for here.`);
      const access = await untilAborted(tool.access(context), signal);
      const run = async (): Promise<ExecutedCall> => {
        if (signal.aborted) return notRun();
        const from = Date.now();
        try {
          const value = await untilAborted(tool.execute(context), signal, TOOL_GRACE_MS);
          if (value instanceof Question) return { callId, name, output: '', isError: false, question: value };
          if (value instanceof IllustratedOutput)
            return { ...(await result(value.text, false, note)), images: value.images };
          return await result(asText(value), false, note);
        } catch (error) {
          const cutShort = signal.aborted && (error === signal.reason || (error as Error)?.name === 'AbortError');
          return cutShort ? interruptedResult(call) : failure(error);
        } finally {
          finished = true;
          onRan?.(callId, { from, to: Date.now() });
        }
      };
      return { call, access, run };
    } catch (error) {
      return { call, access: {}, run: () => (signal.aborted ? notRun() : failure(error)) };
    }
  }
}
