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

export interface OrchestratorOptions extends Omit<LoopSettings, 'system' | 'tools'> {
  /** Where projects' files and processes live. */
  sandbox: SandboxProvider;
  /** Where apps' data lives, such as `localDatabases()`. With it, the model can give a web app a backend. */
  databases?: DatabaseProvider;
  /** Default: `memoryStore()`, which ends with the process. */
  store?: Store;
  /** Default: `memoryBus()`. */
  bus?: EventBus;
  /** Default: `memoryQueue()`. */
  queue?: RunQueue;
  /** Default: an `AgentLoop`. */
  loop?: Loop;
  /** From `defineProjectType`, besides `web` and `mobile`. One that has the name of either takes its place. */
  projectTypes?: readonly ProjectType[];
  /** The folder that holds git templates. Default `~/.buildloop/git`. */
  templateCache?: string;
  /** An array adds to the built-in tools and the project type's. A `ToolRegistry`, or an object like one, takes their place. */
  tools?: readonly Tool[] | ToolSet;
  /** Runs each app's pages, as `browserCheck()` does, and adds its tools. Without one, no verdict is `working`. */
  browser?: AppBrowser;
  /** `false` turns off the checks of every project type, and the verdict with them. */
  checks?: boolean;
  /** When a run leaves the app `broken`, go back to the last `working` checkpoint, if there is one. It needs `browser`. */
  revertIfBroken?: boolean;
  /** Asked in order, before a run, a preview, a build or a publish touches a sandbox, and before each model call. */
  gates?: readonly Gate[];
  /** Allows, denies or asks the user about each tool call. Default: all are allowed. */
  toolPolicy?: ToolPolicy;
  /** Your own words to the model, at the end of the building agent's system prompt: a text, or a function of the project. */
  instructions?: Instructions;
  /** Gives the variables for a project's processes. They are never stored, and are masked in outputs, events and the log. */
  secrets?: SecretSource;
  /** Keeps a key that the user has given, for `secrets` to give back. With it, the model can ask for one with `request_secret`. */
  saveSecret?: SecretSink;
  /** How long after its worker's death a run is taken over. Default 15 s. Other processes take a longer pause for death. */
  leaseMs?: number;
  /** How long a run may wait for a worker before it fails with `queue_timeout`. Default 15 minutes. It may be `Infinity`. */
  queueTimeoutMs?: number;
  /** How long a preview outlives its project's last run or command, and a site's server its last request. Default 15 minutes. `Infinity` keeps it up. */
  idleTimeoutMs?: number;
  /** How many published sites' servers this process runs at once. Past it, the one that has been idle longest stops. Default 50. */
  maxSiteServers?: number;
  /** How many sandboxes of each project type to keep ready for new projects, with the dev server up: `{ web: 2 }`. */
  warmPool?: Readonly<Record<string, number>>;
  /** Gets the faults that no caller can be given, such as an error thrown by a listener. */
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
    toolPolicy: z.custom(isFunction, 'must be a function of the call').optional(),
    instructions: z
      .union([z.custom(isFunction), instructionsTextSchema], {
        error: 'must be a text, or a function of the project',
      })
      .optional(),
    secrets: z.custom(isFunction, 'must be a function of the project').optional(),
    saveSecret: z.custom(isFunction, 'must be a function of the secret').optional(),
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
    return 'These sandboxes run elsewhere, and cannot reach a database on this machine. Use postgresDatabases() with a server, or an appHost, that they can reach.';
  return saveSecret && !secrets
    ? 'saveSecret needs the secrets option, which gives back what it has saved.'
    : undefined;
}
