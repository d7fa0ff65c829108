import { untilAborted } from '../async/abort.js';
import type { AppBrowser } from '../checks/app-browser.js';
import type { Gate } from '../gates/gate.js';
import type { LiveProjects } from '../live/live-projects.js';
import { ProjectHandle } from '../live/project-handle.js';
import type { LogWriter } from '../log/log-writer.js';
import type { ProjectLog } from '../log/project-log.js';
import type { RunState } from '../log/run-state.js';
import { hasAsked } from '../log/waits.js';
import type { Loop, LoopSettings, Parked } from '../loop/loop.js';
import { BuildloopError, describeIssues } from '../protocol/errors.js';
import { outcomeSchema } from '../protocol/event-schema.js';
import { outcomeOfError, type RunOutcome } from '../protocol/events.js';
import { maskEntry, type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { TOOL_GRACE_MS } from '../tools/tool-registry.js';
import { admit } from './admit.js';
import { briefing, type Instructions, instructionsFor, projectNotes, systemPrompt } from './brief.js';
import type { Charges } from './charges.js';
import type { RunContext } from './context.js';
import { readOnly } from './plan-mode.js';
import { Steps } from './step.js';
import type { ToolPolicy } from './tool-policy.js';
import { Verifier } from './verify.js';

/** After an abort, a loop has this long to end by itself. It is more than a loop gives its tools. */
const LOOP_GRACE_MS = TOOL_GRACE_MS * 3;

export interface RunServices {
  lives: LiveProjects;
  projectTypes: ProjectTypes;
  loop: Loop;
  loopSettings: Omit<LoopSettings, 'system' | 'tools'>;
  gates: readonly Gate[];
  secrets?: SecretSource;
  instructions?: Instructions;
  toolPolicy?: ToolPolicy;
  browser?: AppBrowser;
  revertIfBroken?: boolean;
  onError(error: unknown): void;
}

/** What a run needs of the worker that holds its lease. */
interface Job {
  log: ProjectLog;
  writer: LogWriter;
  charges: Charges;
  signal: AbortSignal;
  onOpened(): void;
  beforeReplacing(): Promise<void>;
}

/** Takes a run until it ends or parks: admit, open, brief, loop, verify, charge. It never rejects. */
export async function runProject(job: Job, services: RunServices): Promise<RunOutcome | Parked> {
  const { projectTypes, loop, loopSettings, gates, browser, onError } = services;
  const { log, writer, charges, signal } = job;
  const { projectId } = log;
  const { state } = writer;
  const failure = (error: unknown): RunOutcome => (signal.aborted ? { status: 'aborted' } : outcomeOfError(error));

  try {
    const type = projectTypes.named((await log.existing()).type);
    const tools = projectTypes.toolsOf(type.name);
    const applicant = { projectId, projectType: type.name, state, tools, charges, signal, onError };
    const { models, specs, beforeModelCall } = await admit(gates, loopSettings.models, applicant);
    const fromHost = Promise.all([
      secretsOf(services.secrets, projectId),
      instructionsFor(services.instructions, { projectId, type: type.name }),
    ]);
    const [secrets, hostInstructions] = await untilAborted(fromHost, signal).catch((error: unknown) => {
      if (!signal.aborted) onError(error);
      throw error;
    });

    const project = await openProject(job, services.lives, secrets);
    const mayAddBackend = specs.some(({ name }) => name === 'add_backend');
    const run: RunContext = { log, writer, project, type, secrets, mayAddBackend, browser, signal, onError };
    const verifier = new Verifier(run, specs);
    const steps = new Steps({ ...run, tools, specs, policy: services.toolPolicy, verifier, charges });

    const runLoop = async (): Promise<RunOutcome | Parked> => {
      const started = await loop.run({
        ...loopSettings,
        ...{ models, beforeModelCall, signal },
        prompt: state.run.prompt,
        model: state.run.model,
        system: systemPrompt(type, specs, hostInstructions),
        briefing: await untilAborted(briefing(run, loopSettings.maxTurns), signal),
        notes: () => projectNotes(run),
        workspace: state.run.mode === 'plan' ? readOnly(project.workspace) : project.workspace,
        tools: steps.tools,
        journal: steps.journal,
        findProblems: () => verifier.findProblems(),
      });
      return checkedOutcome(await started?.result, state.run);
    };
    const outcome = maskEntry(await untilAborted(runLoop(), signal, LOOP_GRACE_MS).catch(failure), secrets);
    try {
      await steps.finish();
    } catch (error) {
      return outcome.status === 'failed' ? outcome : failure(error);
    }
    if (outcome.status === 'parked' || outcome.status === 'aborted') return outcome;

    // The work is saved, and the outcome stands even if no verdict can be had.
    const verifying = verifier.recordVerdict(services.revertIfBroken);
    await untilAborted(verifying, signal).catch((error: unknown) => signal.aborted || onError(error));
    return outcome;
  } catch (error) {
    return failure(error);
  } finally {
    // After an abort too, or the process could exit with a debit under way.
    await charges.settle();
  }
}

/** Gets a sandbox, restores the files, installs what is missing, and starts the dev server. */
async function openProject(job: Job, lives: LiveProjects, secrets: RunContext['secrets']): Promise<ProjectHandle> {
  const { log, writer, signal } = job;
  const project = new ProjectHandle(lives, {
    ...{ log, secrets, signal, ledger: writer },
    async prepare(live) {
      const preview = await live.ensurePreview({ signal, emit: writer.emit, effort: 'retry' });
      await lives.recorder.record(log.projectId, preview);
    },
    beforeReplacing: () => job.beforeReplacing(),
    onProgress: (message) => writer.emit({ type: 'status', phase: 'installing', message }),
  });
  writer.emit({ type: 'status', phase: 'preparing', message: 'Preparing the project' });
  await project.open();
  job.onOpened();
  // The model could try nothing that it built.
  if (project.live.backend.outage) throw project.live.backend.outage;
  return project;
}

/** What is recorded stays for ever, so a caller's loop is not taken on trust. */
function checkedOutcome(value: unknown, run: RunState): RunOutcome | Parked {
  if ((value as Parked | undefined)?.status === 'parked' && hasAsked(run)) return { status: 'parked' };
  const { data, error } = outcomeSchema.safeParse(value);
  if (data) return data;
  const expected = "A loop's run() must return { result }, a promise of { status, error? }.";
  throw new BuildloopError('invalid_input', `${expected} ${describeIssues(error)}`);
}
