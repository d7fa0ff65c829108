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

/**
 * Options for `ToolSet.execute()`. A tool set that wraps another must pass the whole object on, because the engine adds
 * internal fields.
 */
export interface ExecuteOptions extends Pick<ToolContext, 'projectId' | 'runId' | 'actor'> {
  /** A signal that aborts the calls. */
  signal: AbortSignal;
  /** Sends a live event, such as `tool_output`, to the run's readers. */
  emit(delta: Delta): void;
  /** The project's files, commands and preview. Absent in a standalone loop. */
  workspace?: Workspace;
  /** The project's running app. Absent in a standalone loop. */
  app?: ToolContext['app'];
  /** Runs one researcher, and returns its findings. Absent in a researcher's own tool calls. */
  research?: ToolContext['research'];
  /** If `true`, calls to tools that are not marked `readOnly` are rejected. */
  readOnly?: boolean;
  /**
   * The run's mode. In `plan` mode, calls to tools that are marked neither `readOnly` nor `whilePlanning` are rejected.
   */
  mode?: Mode;
  /** The ids of the calls that the user has approved. */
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

/** The outcome of one tool call, as `ToolSet.execute()` returns it. */
export interface ExecutedCall extends ToolResult {
  /** The complete output. Set if `output` was truncated and no project file holds the rest. */
  fullOutput?: string;
  /** The value that the tool passed to `noteShown()`. Absent if the output was truncated. */
  shown?: ShownFile;
  /**
   * A question for the user, set instead of an output. The run parks, and the user's answer becomes the call's result.
   */
  question?: { question: string; options?: string[]; secret?: string };
  /**
   * Set if the call has not run because it needs approval. The run parks until the user decides. The user is shown
   * `input`, or the call's own input if `input` is absent.
   */
  approval?: { reason?: string; input?: Record<string, unknown> };
  /** Whether the call has not run yet because an earlier call is waiting for approval. */
  held?: boolean;
  /** Whether the call was not run because the user or the `toolPolicy` denied it. */
  denied?: boolean;
}

/** The tools of a loop. `ToolRegistry` implements this interface, and a plain object can too. */
export interface ToolSet {
  /** Returns the specs of the tools that the model may call. */
  specs(): ToolSpec[];
  /** Runs the tool calls of one step, and returns one result for each call. */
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
 * Holds a set of tools and runs their calls. Any error in a call becomes a failed result that the model can act on.
 * Identical calls in one step run only once, unless a call between them changes something.
 *
 * @example
 * ```ts
 * import { AgentLoop, askUser, ToolRegistry } from '@buildloop/core';
 *
 * const tools = new ToolRegistry([askUser], { maxOutputChars: 8_000 });
 * const loop = new AgentLoop({ models, tools });
 * ```
 */
export class ToolRegistry implements ToolSet {
  private readonly tools = new Map<string, Tool>();
  private readonly maxOutputChars: number;

  /** Creates a registry. Throws `invalid_input` if two tools have the same name or an option is invalid. */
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

  /** Returns the specs of the registered tools. */
  specs(): ToolSpec[] {
    return [...this.tools.values()].map((tool) => tool.spec);
  }

  /**
   * Runs the tool calls of one step, in parallel where their `access` allows. Returns one result for each call, in the
   * order of the calls.
   */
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
