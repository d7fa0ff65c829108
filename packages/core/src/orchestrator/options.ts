import { z } from 'zod';
import { MAX_TIMER_MS } from '../async/abort.js';
import type { AppBrowser } from '../checks/app-browser.js';
import { AppDatabases } from '../data/app-databases.js';
import type { Gate } from '../gates/gate.js';
import { AgentLoop } from '../loop/agent-loop.js';
import type { Loop, LoopSettings } from '../loop/loop.js';
import { settingsSchema, timeoutSchema } from '../loop/settings.js';
import { DEFAULT_MAX_TURNS } from '../loop/stop-rules.js';
import { memoryBus } from '../memory/bus.js';
import { memoryQueue } from '../memory/queue.js';
import { isInMemory, memoryStore } from '../memory/store.js';
import type { EventBus } from '../ports/bus.js';
import type { DatabaseProvider } from '../ports/database.js';
import type { RunQueue } from '../ports/queue.js';
import type { CreateSandboxOptions, SandboxProvider } from '../ports/sandbox.js';
import type { Store } from '../ports/store.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import { hasMethod } from '../protocol/has-method.js';
import { type Instructions, instructionsTextSchema } from '../run/brief.js';
import type { RunServices } from '../run/run-project.js';
import type { ToolPolicy } from '../run/tool-policy.js';
import type { SecretSink, SecretSource } from '../secrets/project-secrets.js';
import type { ProjectType } from '../stacks/project-type.js';
import { ProjectTypes } from '../stacks/project-types.js';
import type { Tool } from '../tools/define-tool.js';
import { type ToolSet, toolSetSchema } from '../tools/tool-registry.js';

const DEFAULT_IDLE_TIMEOUT_MS = 15 * 60_000;
/** Each takes about 100 MB. */
const DEFAULT_MAX_SITE_SERVERS = 50;
const DEFAULT_QUEUE_TIMEOUT_MS = 15 * 60_000;
/** Long enough that a busy event loop does not lose it, and short enough that a user waits out a crash. */
const DEFAULT_LEASE_MS = 15_000;

/**
 * Options for `new Orchestrator()`. Only `models` and `sandbox` are required. An unknown option throws `invalid_input`.
 */
export interface OrchestratorOptions extends Omit<LoopSettings, 'system' | 'tools'> {
  /** The provider of the sandboxes that hold each project's files and processes, such as `dockerSandbox()`. */
  sandbox: SandboxProvider;
  /**
   * The provider of the apps' databases, such as `localDatabases()`. If you set this option, the model can add a
   * backend to a web app.
   */
  databases?: DatabaseProvider;
  /**
   * Stores each project's log, files and releases. The default store loses its data when the process exits.
   *
   * @defaultValue `memoryStore()`
   */
  store?: Store;
  /**
   * Carries live events to everyone who is reading a project. The default bus works within one process only.
   *
   * @defaultValue `memoryBus()`
   */
  bus?: EventBus;
  /**
   * Hands runs to workers. The default queue works within one process only.
   *
   * @defaultValue `memoryQueue()`
   */
  queue?: RunQueue;
  /**
   * The agent loop that executes each run. Set this option to use a custom loop.
   *
   * @defaultValue An `AgentLoop`
   */
  loop?: Loop;
  /**
   * Custom project types from `defineProjectType()`, added to the built-in `web` and `mobile` types. A custom type
   * named `web` or `mobile` replaces the built-in type.
   */
  projectTypes?: readonly ProjectType[];
  /**
   * The folder in which templates fetched from git are cached.
   *
   * @defaultValue `~/.buildloop/git`
   */
  templateCache?: string;
  /**
   * Custom tools for the model. An array is added to the built-in tools and the project type's tools. A `ToolRegistry`
   * or another `ToolSet` replaces all of those tools.
   */
  tools?: readonly Tool[] | ToolSet;
  /**
   * A browser that opens each app's pages during the checks, such as `browserCheck()`. The browser's tools are added to
   * the model's tools. Without a browser, a verdict is never `working`.
   */
  browser?: AppBrowser;
  /**
   * Whether the engine checks the app when the model finishes. If `false`, no project type is checked and runs have no
   * verdict.
   *
   * @defaultValue `true`
   */
  checks?: boolean;
  /**
   * Whether to revert to the latest `working` checkpoint, if there is one, when a run leaves the app `broken`. Requires
   * the `browser` option, and `checks` must be on.
   *
   * @defaultValue `false`
   */
  revertIfBroken?: boolean;
  /**
   * Gates that allow or deny work, such as `creditGate()`. The engine calls the gates in order before each model call,
   * and before a run, a preview, a build or a publish uses a sandbox.
   */
  gates?: readonly Gate[];
  /**
   * A callback that decides whether each tool call is allowed, is denied or needs the user's approval. Without a
   * policy, every call is allowed, except that a tool with `needsApproval` still needs approval.
   */
  toolPolicy?: ToolPolicy;
  /**
   * Custom instructions for the model, appended to the system prompt of each run. Pass a string of up to 100,000
   * characters, or a function that returns the string for a project.
   */
  instructions?: Instructions;
  /**
   * A callback that returns the secret environment variables for a project's processes. The engine never stores the
   * values, and masks them in tool outputs, events and the log.
   */
  secrets?: SecretSource;
  /**
   * A callback that saves a secret that the user has entered, so that `secrets` returns it from then on. If you set
   * this option, the model can ask the user for an API key with the `request_secret` tool. Requires the `secrets`
   * option.
   */
  saveSecret?: SecretSink;
  /**
   * How long after a worker dies another worker takes over its run, in milliseconds. A worker that is frozen for longer
   * than this is treated as dead.
   *
   * @defaultValue `15_000` (15 seconds)
   */
  leaseMs?: number;
  /**
   * How long a run may wait for a worker before the run fails with `queue_timeout`, in milliseconds. `Infinity` turns
   * the timeout off.
   *
   * @defaultValue `900_000` (15 minutes)
   */
  queueTimeoutMs?: number;
  /**
   * How long a preview keeps running after its project's last run or command, in milliseconds. A published site's
   * server keeps running for the same time after its last request. `Infinity` keeps both running.
   *
   * @defaultValue `900_000` (15 minutes)
   */
  idleTimeoutMs?: number;
  /**
   * The maximum number of published sites' servers that this process runs at once. At the limit, the server that has
   * been idle longest is stopped.
   *
   * @defaultValue `50`
   */
  maxSiteServers?: number;
  /**
   * The number of sandboxes to keep ready for new projects, by project type, such as `{ web: 2 }`. The dev server of
   * each of these sandboxes is already running.
   */
  warmPool?: Readonly<Record<string, number>>;
  /**
   * Called with background errors, such as an exception in an event listener. Without this callback, background errors
   * are not reported.
   */
  onError?(error: unknown): void;
}

const isFunction = (value: unknown): boolean => typeof value === 'function';

const orchestratorSchema = settingsSchema
  .omit({ system: true })
  .strict()
  .extend({
    sandbox: hasMethod('create', 'a SandboxProvider, such as localSandbox()'),
    databases: hasMethod('copy', 'a DatabaseProvider, such as localDatabases()').optional(),
    store: hasMethod('append', 'a Store').optional(),
    bus: hasMethod('publish', 'an EventBus').optional(),
    queue: hasMethod('enqueue', 'a RunQueue').optional(),
    loop: hasMethod('run', 'an object with a run() method').optional(),
    tools: z.preprocess((tools) => (Array.isArray(tools) ? undefined : tools), toolSetSchema.optional()).optional(),
    projectTypes: z.array(z.unknown()).optional(),
    browser: hasMethod('render', 'a browser, such as browserCheck()').optional(),
    checks: z.boolean().optional(),
    revertIfBroken: z.boolean().optional(),
    templateCache: z.string().min(1).optional(),
    idleTimeoutMs: timeoutSchema.optional(),
    maxSiteServers: z.int().min(1).optional(),
    warmPool: z
      .record(z.string(), z.int().min(0).max(1_000), 'must give a count for each type, such as { web: 2 }')
      .optional(),
    queueTimeoutMs: timeoutSchema.optional(),
    leaseMs: z.int().min(10).max(MAX_TIMER_MS).optional(),
    gates: z.array(hasMethod('check', 'an object with a check() method')).optional(),
    toolPolicy: z.custom(isFunction, 'must be a function that takes a tool call').optional(),
    instructions: z
      .union([z.custom(isFunction), instructionsTextSchema], {
        error: 'must be a string, or a function that returns the instructions for a project',
      })
      .optional(),
    secrets: z.custom(isFunction, "must be a function that returns a project's secrets").optional(),
    saveSecret: z.custom(isFunction, 'must be a function that saves a secret').optional(),
    onError: z.custom(isFunction, 'must be a function').optional(),
  } satisfies Record<Exclude<keyof OrchestratorOptions, keyof LoopSettings> | 'tools', z.ZodType>);

type Defaulted = 'store' | 'bus' | 'queue' | 'idleTimeoutMs' | 'queueTimeoutMs' | 'leaseMs' | 'maxSiteServers';

type Setup = Pick<OrchestratorOptions, 'sandbox' | 'warmPool' | 'saveSecret'> &
  Required<Pick<OrchestratorOptions, Defaulted>> &
  Omit<RunServices, 'lives'> &
  Pick<CreateSandboxOptions, 'forgottenAt'> & { handsOver: boolean; databases?: AppDatabases };

/** Checks an orchestrator's options, and fills in the defaults. */
export function withDefaults(options: OrchestratorOptions): Setup {
  checkInput('Orchestrator', orchestratorSchema, options);
  const { models, maxTurns, loop, browser, databases, onError } = options;
  const conflict = conflictIn(options);
  if (conflict) throw new BuildloopError('invalid_input', conflict);
  const projectTypes = new ProjectTypes({ ...options, browserTools: browser?.tools });
  // It throws for a name that it does not know.
  for (const name of Object.keys(options.warmPool ?? {})) projectTypes.named(name);
  const forLoop = Object.entries(options).filter(([name]) => name in settingsSchema.shape && name !== 'tools');
  return {
    ...options,
    projectTypes,
    databases: databases && new AppDatabases(databases, { areTemporary: !options.store }),
    store: options.store ?? memoryStore(),
    bus: options.bus ?? memoryBus(),
    queue: options.queue ?? memoryQueue(),
    gates: options.gates ?? [],
    idleTimeoutMs: options.idleTimeoutMs ?? DEFAULT_IDLE_TIMEOUT_MS,
    queueTimeoutMs: options.queueTimeoutMs ?? DEFAULT_QUEUE_TIMEOUT_MS,
    leaseMs: options.leaseMs ?? DEFAULT_LEASE_MS,
    maxSiteServers: options.maxSiteServers ?? DEFAULT_MAX_SITE_SERVERS,
    handsOver: options.store !== undefined,
    forgottenAt: !options.store ? 'close' : isInMemory(options.store) ? 'exit' : undefined,
    // A handler that throws or rejects has nobody left to tell.
    onError: (error) => void new Promise((resolve) => resolve(onError?.(error))).catch(() => {}),
    loop: loop ?? new AgentLoop({ models }),
    // The caller's loop may have a limit of its own.
    loopSettings: {
      ...Object.fromEntries(forLoop),
      models,
      maxTurns: maxTurns ?? (loop ? undefined : DEFAULT_MAX_TURNS),
    },
  };
}

function conflictIn(options: OrchestratorOptions): string | undefined {
  const { revertIfBroken, browser, checks = true, sandbox, databases, secrets, saveSecret } = options;
  if (revertIfBroken && !(browser && checks))
    return 'revertIfBroken needs the browser option, with checks on: otherwise no checkpoint is known to work.';
  if (sandbox.isRemote && databases?.isLocal)
    return 'Remote sandboxes cannot reach a database on this machine. Use postgresDatabases() with a server or an appHost that the sandboxes can reach.';
  return saveSecret && !secrets
    ? 'saveSecret needs the secrets option, which must return the saved secrets.'
    : undefined;
}
