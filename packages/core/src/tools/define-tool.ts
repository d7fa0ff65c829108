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

export interface ResearchTask {
  task: string;
  /** The call that it is part of, and its place in that call. */
  callId: string;
  index: number;
}

export interface ToolContext {
  callId: string;
  /** Aborts with the run. */
  signal: AbortSignal;
  /** Streams text to whoever is watching, as `tool_output`. The model does not see it. */
  progress(text: string): void;
  /** How much of the output the model will see. A tool that pages its output can fit a page to it. */
  maxOutputChars: number;
  /** Says that the output shows a file, or that nobody can be shown it. The model must see a user's edit before it replaces it. */
  noteShown?(file: ShownFile): void;
  /** Absent when the loop stands alone. */
  projectId?: string;
  /** Absent when the loop stands alone. */
  runId?: string;
  /** Whoever was passed to `send()`, even once another has steered the run. Go by this, and not by the model's word. */
  actor?: Actor;
  /** The project. Absent when the loop stands alone. */
  workspace?: Workspace;
  /** The project's running app. Absent when the loop stands alone. */
  app?: AppAccess;
  /** Runs one researcher, as `spawn_subagent` does. A researcher's own calls do not get it. */
  research?(task: ResearchTask): Promise<string>;
}

/**
 * What a call touches, as `/`-separated names, each of which covers all that is under it. `.` covers everything.
 * Two calls conflict when one writes what the other reads or writes.
 */
export interface Access {
  reads?: string[];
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
   * Whether the tool changes nothing. Researchers and runs in plan mode may use read-only tools.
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

/** A tool, as `defineTool` makes it. */
export interface Tool {
  readonly spec: ToolSpec;
  readonly exclusive: boolean;
  /** Checks a call's input, and throws a `ZodError` if it is wrong. */
  bind(input: unknown): Promise<BoundTool>;
}

/** A tool with its checked input. */
export interface BoundTool {
  /** As the tool will get it, which is what a `toolPolicy` must judge. Default: as the model gave it. */
  input?: unknown;
  /** As in a `ToolDefinition`, for this call. */
  needsApproval?: boolean;
  access(context: ToolContext): Access | Promise<Access>;
  execute(context: ToolContext): unknown;
}

/** Makes a tool whose input is checked and typed by a zod schema. */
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
  if (unknown) throw invalidTool(name, `\`${unknown}\` is not a part of a tool`);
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
      `\`input\` must be a zod 4 schema, of 4.2 or later, that JSON can express (${messageOf(error)})`,
    );
  }
  if (schema.type !== 'object') throw invalidTool(name, '`input` must be a z.object(), which is all that models take');
  const { $schema: _dialect, ...rest } = schema;
  return rest;
}

function invalidTool(name: string, problem: string): BuildloopError {
  return new BuildloopError('invalid_input', `Cannot define the tool "${name}": ${problem}.`);
}

export interface ProjectToolContext extends ToolContext {
  workspace: Workspace;
}

/** `defineTool` for a tool that needs the project's `workspace`. In a loop that stands alone, each call of it fails. */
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
