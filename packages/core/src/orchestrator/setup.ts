import { AgentLoop } from '../loop/agent-loop.js';
import { DEFAULT_MAX_TURNS } from '../loop/stop-rules.js';
import { memoryBus } from '../memory/bus.js';
import { memoryQueue } from '../memory/queue.js';
import { memoryStore } from '../memory/store.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { ProjectRunSettings } from '../run/run-project.js';
import { ProjectTypes } from '../stacks/project-types.js';
import { type OrchestratorOptions, orchestratorSchema } from './options.js';

const DEFAULT_IDLE_TIMEOUT_MS = 15 * 60_000;
const DEFAULT_QUEUE_TIMEOUT_MS = 15 * 60_000;
/** Long enough that a busy event loop does not lose it, and short enough that a user waits out a crash. */
const DEFAULT_LEASE_MS = 15_000;

type Given = 'sandbox' | 'store' | 'bus' | 'queue' | 'idleTimeoutMs' | 'queueTimeoutMs' | 'leaseMs' | 'onError';

export interface Setup extends Required<Pick<OrchestratorOptions, Given>> {
  handsOver: boolean;
  warmPool: OrchestratorOptions['warmPool'];
  projectTypes: ProjectTypes;
  settings: ProjectRunSettings;
}

/** Checks an orchestrator's options, and fills in the defaults. */
export function setUp(options: OrchestratorOptions): Setup {
  checkInput('Orchestrator', orchestratorSchema, options);
  const {
    sandbox,
    store,
    bus,
    queue,
    idleTimeoutMs,
    queueTimeoutMs,
    leaseMs,
    onError,
    loop,
    tools,
    projectTypes,
    templateCache,
    warmPool,
    checks = true,
    gates = [],
    ...settings
  } = options;
  if (settings.revertIfBroken && !(settings.browser && checks)) {
    const message =
      'revertIfBroken needs the browser option, with checks on: otherwise no checkpoint is known to work.';
    throw new BuildloopError('invalid_input', message);
  }
  const types = new ProjectTypes({ projectTypes, tools, templateCache, checks, browserTools: settings.browser?.tools });
  // It throws for a name that it does not know.
  for (const name of Object.keys(warmPool ?? {})) types.named(name);
  return {
    sandbox,
    store: store ?? memoryStore(),
    bus: bus ?? memoryBus(),
    queue: queue ?? memoryQueue(),
    idleTimeoutMs: idleTimeoutMs ?? DEFAULT_IDLE_TIMEOUT_MS,
    queueTimeoutMs: queueTimeoutMs ?? DEFAULT_QUEUE_TIMEOUT_MS,
    leaseMs: leaseMs ?? DEFAULT_LEASE_MS,
    projectTypes: types,
    warmPool,
    handsOver: store !== undefined,
    // A handler that throws or rejects has nobody left to tell.
    onError: (error) => void new Promise((resolve) => resolve(onError?.(error))).catch(() => {}),
    settings: {
      ...settings,
      gates,
      // The caller's loop may have a limit of its own.
      maxTurns: settings.maxTurns ?? (loop ? undefined : DEFAULT_MAX_TURNS),
      loop: loop ?? new AgentLoop({ models: settings.models }),
    },
  };
}
