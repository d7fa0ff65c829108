import type { AppAccess } from '../ports/app-browser.js';
import type { ToolEffects, ToolSpec } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import { BuildloopError, messageOf } from '../protocol/errors.js';
import type { Actor, ShownFile } from '../protocol/events.js';
import { type InputSchema, parseLeniently } from './coerce-input.js';

/** What `ask_user` returns in place of an output. */
export class Question {
  readonly question: string;
  readonly options?: string[];
  /** The name of the secret that it asks for. */
  readonly secret?: string;

  constructor(question: string, options?: string[], secret?: string) {
    this.secret = secret;
    this.question = question;
    this.options = options;
  }
}

/** A task for one researcher. */
export interface ResearchTask {
  /** What the researcher must find out, with all the background that it needs. */
  task: string;
  /** The id of the tool call that starts the researcher. */
  callId: string;
  /** The researcher's position among the researchers of that call, counting from 0. */
  index: number;
}

/** The second argument of a tool's `execute` function. */
export interface ToolContext {
  /** The id of this tool call. */
  callId: string;
  /** A signal that aborts when the run is aborted. */
  signal: AbortSignal;
  /** Streams text to the run's readers as a `tool_output` event. The model does not see the text. */
  progress(text: string): void;
  /**
   * The maximum number of output characters that the model sees. A tool that paginates its output can use this number
   * as the page size.
   */
  maxOutputChars: number;
  /**
   * Records that the tool's output shows a file to the model, or that the file cannot be shown. The model may overwrite
   * a file that the user edited only after the file has been shown.
   */
  noteShown?(file: ShownFile): void;
  /** The project's id. Absent in a standalone loop. */
  projectId?: string;
  /** The run's id. Absent in a standalone loop. */
  runId?: string;
  /**
   * The actor that was passed to `send()`, even if another user has since steered the run. Use this value for
   * authorization, never an identity from the model's input.
   */
  actor?: Actor;
  /** The project's files, commands and preview. Absent in a standalone loop. */
  workspace?: Workspace;
  /** The project's running app. Absent in a standalone loop. */
  app?: AppAccess;
  /**
   * Runs one researcher, as `spawn_subagent` does, and returns its findings. Absent in a researcher's own tool calls.
   */
  research?(task: ResearchTask): Promise<string>;
}

/**
 * The resources that a tool call reads and writes. Each resource is a `/`-separated name that also covers every name
 * under it, and `.` covers everything. Two calls conflict if one writes a resource that the other reads or writes.
 */
export interface Access {
  /** The resources that the call reads. */
  reads?: string[];
  /** The resources that the call writes. */
  writes?: string[];
}

/** The definition of a tool, for `defineTool()` or `defineProjectTool()`. */
export interface ToolDefinition<Input, Context = ToolContext> {
  /** The name by which the model calls the tool: up to 64 letters, digits, `_` and `-`. */
  name: string;
  /** Tells the model what the tool does and when to use it. */
  description: string;
  /**
   * The schema of the tool's input: a `z.object()` from zod 4.2 or later. The model sees the schema's `.describe()`
   * texts.
   */
  input: InputSchema<Input>;
  /**
   * Controls which calls of one step may run in parallel. A function returns what a call reads and writes, and calls
   * that conflict run in the model's order. An `exclusive` call waits for all earlier calls and delays all later calls.
   * Without this option, a call runs in parallel with every call that is not `exclusive`.
   */
  access?: 'exclusive' | ((input: Input, context: Context) => Access | Promise<Access>);
  /**
   * Whether the user must approve each call, even if the `toolPolicy` allows the call. Where the user cannot be asked,
   * as in a standalone loop, the call is rejected. To require approval for some calls only, use a `toolPolicy`.
   *
   * @defaultValue `false`
   */
  needsApproval?: boolean;
  /**
   * Whether running the same call twice is harmless. After a crash, the engine runs a repeatable call again instead of
   * reporting the call as interrupted.
   *
   * @defaultValue `false`
   */
  repeatable?: boolean;
  /**
   * Whether the tool changes nothing. Researchers and runs in plan mode may use read-only tools. After a crash, the
   * engine runs a read-only call again.
   *
   * @defaultValue `false`
   */
  readOnly?: boolean;
  /**
   * Whether runs in plan mode may use the tool although it is not `readOnly`. Set this option for a tool that changes
   * nothing but that researchers must not use, such as a tool that asks the user.
   *
   * @defaultValue `false`
   */
  whilePlanning?: boolean;
  /**
   * The names of the input fields that hold a file's path and content. The engine streams the content as
   * `file_streaming_chunk` events while the model writes it.
   */
  streamsFile?: { path: keyof Input & string; content: keyof Input & string };
  /**
   * Declares what the tool does to the project, so that the engine applies the same safeguards as for the built-in
   * tools.
   */
  effects?: ToolEffects<keyof Input & string>;
  /** Text that an `Orchestrator` adds to the system prompt, such as advice on when to use the tool. */
  guidance?: string;
  /**
   * Runs the tool with the validated input. The model reads a returned string as it is, and any other value as JSON. If
   * the function throws, the model reads the error's message as a failed result.
   */
  execute(input: Input, context: Context): unknown;
}

/** A tool that the model can call. Create one with `defineTool()`. */
export interface Tool {
  /** The tool's name, description, input schema and flags. */
  readonly spec: ToolSpec;
  /** Whether each call must run alone, after the step's earlier calls and before its later calls. */
  readonly exclusive: boolean;
  /**
   * Validates a call's input, and returns the tool bound to that input. Throws a `ZodError` if the input is invalid.
   */
  bind(input: unknown): Promise<BoundTool>;
}

/** A tool together with the validated input of one call. */
export interface BoundTool {
  /**
   * The input that the tool will receive, which is passed to the `toolPolicy`. If this field is absent, the policy
   * receives the model's original input.
   */
  input?: unknown;
  /** Whether the user must approve this call. */
  needsApproval?: boolean;
  /** Returns the resources that the call reads and writes. */
  access(context: ToolContext): Access | Promise<Access>;
  /** Runs the call and returns its output. */
  execute(context: ToolContext): unknown;
}

/**
 * Defines a tool whose input is validated and typed by a zod schema. Throws `invalid_input` if the definition is
 * invalid.
 *
 * @example
 * ```ts
 * import { defineTool, Orchestrator } from '@buildloop/core';
 * import { z } from 'zod';
 *
 * const brandColor = defineTool({
 *   name: 'brand_color',
 *   description: 'Returns a brand color as a hex code.',
 *   input: z.object({ role: z.enum(['primary', 'accent']) }),
 *   readOnly: true,
 *   execute: ({ role }) => (role === 'primary' ? '#0f766e' : '#f59e0b'),
 * });
 * const builder = new Orchestrator({ models, sandbox, tools: [brandColor] });
 * ```
 */
export function defineTool<Input>(definition: ToolDefinition<Input>): Tool {
  const { name, description, input: schema, execute, access, needsApproval = false, ...flags } = definition;
  const { streamsFile, readOnly, whilePlanning, repeatable, effects, guidance, ...others } = flags;
  if (!/^[\w-]{1,64}$/.test(name ?? '')) throw invalidTool(name, 'its name must be 1 to 64 letters, digits, _ or -');
  if (typeof description !== 'string') throw invalidTool(name, '`description` must be a string');
  if (typeof execute !== 'function') throw invalidTool(name, '`execute` must be a function');
  if (access !== undefined && access !== 'exclusive' && typeof access !== 'function') {
    throw invalidTool(name, "`access` must be 'exclusive' or a function");
  }
  if (typeof needsApproval !== 'boolean') throw invalidTool(name, '`needsApproval` must be true or false');
  const inputSchema = jsonSchemaOf(name, schema);
  const [unknown] = Object.keys(others);
  if (unknown) throw invalidTool(name, `\`${unknown}\` is not an option of a tool`);
  const { replaces, edits, runs, asks, takesSecrets: _takesSecrets, ...otherEffects } = effects ?? {};
  const [unknownEffect] = Object.keys(otherEffects);
  if (unknownEffect) throw invalidTool(name, `\`${unknownEffect}\` is not one of a tool's effects`);
  const named = {
    streamsFile: streamsFile ? [streamsFile.path, streamsFile.content] : [],
    effects: [replaces, edits, runs, asks].filter((field) => field !== undefined),
  };
  for (const [part, fields] of Object.entries(named)) {
    const at = fields.findIndex((field) => !Object.hasOwn(inputSchema.properties ?? {}, field));
    if (at >= 0) throw invalidTool(name, `\`${part}\` names "${fields[at]}", which is not a field of \`input\``);
  }

  return {
    spec: {
      name,
      description,
      inputSchema,
      ...(streamsFile && { streamsFile }),
      ...(readOnly && { readOnly }),
      ...(whilePlanning && { whilePlanning }),
      ...(repeatable && { repeatable }),
      ...(effects && { effects }),
      ...(guidance && { guidance }),
    },
    exclusive: access === 'exclusive',
    async bind(raw) {
      const input = await parseLeniently(schema, raw);
      return {
        input,
        ...(needsApproval && { needsApproval }),
        access: (context) => (typeof access === 'function' ? access(input, context) : {}),
        execute: (context) => definition.execute(input, context),
      };
    },
  };
}

function jsonSchemaOf(name: string, input: InputSchema<unknown>): Record<string, unknown> {
  let schema: Record<string, unknown>;
  try {
    schema = { ...input.toJSONSchema({ target: 'draft-7', io: 'input' }) };
  } catch (error) {
    throw invalidTool(
      name,
      `\`input\` must be a schema from zod 4.2 or later that can be converted to JSON Schema (${messageOf(error)})`,
    );
  }
  if (schema.type !== 'object')
    throw invalidTool(name, '`input` must be a z.object(), because models accept only an object as input');
  const { $schema: _dialect, ...rest } = schema;
  return rest;
}

function invalidTool(name: string, problem: string): BuildloopError {
  return new BuildloopError('invalid_input', `Cannot define the tool "${name}": ${problem}.`);
}

/** The context of a tool from `defineProjectTool()`, in which `workspace` is always set. */
export interface ProjectToolContext extends ToolContext {
  /** The project's files, commands and preview. */
  workspace: Workspace;
}

/**
 * Defines a tool that needs the project's `workspace`. It takes the same definition as `defineTool()`. In a standalone
 * loop, every call to the tool fails.
 *
 * @example
 * ```ts
 * import { defineProjectTool } from '@buildloop/core';
 * import { z } from 'zod';
 *
 * const runTests = defineProjectTool({
 *   name: 'run_tests',
 *   description: "Runs the project's tests.",
 *   input: z.object({}),
 *   access: 'exclusive',
 *   execute: (_input, { workspace, signal }) => workspace.run('npm test', { signal, timeoutMs: 60_000 }),
 * });
 * ```
 */
export function defineProjectTool<Input>(definition: ToolDefinition<Input, ProjectToolContext>): Tool {
  const { name, access, execute } = definition;
  const inProject = ({ workspace, ...context }: ToolContext): ProjectToolContext => {
    if (!workspace) throw new Error(`${name} needs a project, and this run has none. Run it through an Orchestrator.`);
    return { ...context, workspace };
  };
  return defineTool({
    ...definition,
    access: typeof access === 'function' ? (input, context) => access(input, inProject(context)) : access,
    execute:
      typeof execute === 'function' ? (input, context) => definition.execute(input, inProject(context)) : execute,
  });
}
