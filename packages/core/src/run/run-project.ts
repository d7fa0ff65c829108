import { untilAborted } from '../async/abort.js';
import type { AppBrowser } from '../checks/app-browser.js';
import { Blobs } from '../files/blobs.js';
import type { Gate } from '../gates/gate.js';
import type { WorkspaceManager } from '../live/live-projects.js';
import { SyncedWorkspace } from '../live/project-handle.js';
import type { LogWriter } from '../log/log-writer.js';
import type { ProjectLog } from '../log/project-log.js';
import type { RunState } from '../log/run-state.js';
import { hasAsked } from '../log/waits.js';
import type { Loop, LoopSettings, Parked } from '../loop/loop.js';
import type { PreviewState } from '../ports/workspace.js';
import { BuildloopError, describeIssues } from '../protocol/errors.js';
import { outcomeSchema } from '../protocol/event-schema.js';
import { outcomeOfError, type RunOutcome } from '../protocol/events.js';
import { maskEntry, masking, type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { TOOL_GRACE_MS } from '../tools/tool-registry.js';
import { planningTools } from '../tools/tool-subsets.js';
import { admit } from './admit.js';
import { briefing } from './brief.js';
import { Charges } from './charges.js';
import { type Instructions, instructionsFor } from './host-instructions.js';
import { projectNotes } from './project-notes.js';
import { recordVerdict } from './record-verdict.js';
import { RunWorkspace } from './run-workspace.js';
import { projectTools } from './step.js';
import { systemPrompt } from './system-prompt.js';
import { policed, type ToolPolicy } from './tool-policy.js';
import { RunChecks } from './verify.js';

/** After an abort, a loop has this long to end by itself. It is more than a loop gives its tools. */
const LOOP_GRACE_MS = TOOL_GRACE_MS * 3;

export interface ProjectRunSettings extends Omit<LoopSettings, 'system' | 'tools'> {
  loop: Loop;
  gates: readonly Gate[];
  secrets?: SecretSource;
  instructions?: Instructions;
  toolPolicy?: ToolPolicy;
  browser?: AppBrowser;
  revertIfBroken?: boolean;
}

export interface RunServices {
  settings: ProjectRunSettings;
  workspaces: WorkspaceManager;
  projectTypes: ProjectTypes;
  onError(error: unknown): void;
}

/** What a run needs of the worker that holds its lease. */
interface Job {
  log: ProjectLog;
  writer: LogWriter;
  signal: AbortSignal;
  workspace?: RunWorkspace;
  beforeReplacing(): Promise<void>;
  announcePreview(state: PreviewState): Promise<void>;
}

/** Takes a run until it ends or parks: gates, sandbox, files, dev server, loop, verdict. It never rejects. */
export async function runProject(
  job: Job,
  { settings, workspaces, projectTypes, onError }: RunServices,
): Promise<RunOutcome | Parked> {
  const { log, writer, signal } = job;
  const { projectId } = log;
  const { state } = writer;
  const {
    loop,
    gates,
    secrets: secretSource,
    instructions,
    toolPolicy,
    browser,
    revertIfBroken = false,
    ...loopSettings
  } = settings;
  const charges = new Charges(gates, projectId, onError);
  const failure = (error: unknown): RunOutcome => (signal.aborted ? { status: 'aborted' } : outcomeOfError(error));

  try {
    const projectType = (await log.existing()).type;
    const type = projectTypes.named(projectType);
    const tools = projectTypes.toolsOf(projectType);
    const applicant = { ...loopSettings, tools, projectId, projectType, state, charges, signal, onError };
    const admitted = await admit(gates, applicant);
    const fromHost = Promise.all([
      secretsOf(secretSource, projectId),
      instructionsFor(instructions, { projectId, type: projectType }),
    ]);
    const [secrets, hostsWords] = await untilAborted(fromHost, signal).catch((error: unknown) => {
      if (!signal.aborted) onError(error);
      throw error;
    });

    writer.emit({ type: 'status', phase: 'preparing', message: 'Preparing the project' });
    const synced = new SyncedWorkspace({
      ...{ log, ledger: writer, workspaces, secrets, signal },
      beforeReplacing: () => job.beforeReplacing(),
      onProgress: (message) => writer.emit({ type: 'status', phase: 'installing', message }),
    });
    const workspace = new RunWorkspace({
      synced,
      writer,
      signal,
      announcePreview: (preview) => job.announcePreview(preview),
    });
    await workspace.open();
    job.workspace = workspace;
    const specs = admitted.tools.specs();
    const isPlanning = state.run.mode === 'plan';
    const checks = new RunChecks({
      ...{ workspace, browser, signal, onError, blobs: new Blobs(log), checks: type.checks, device: type.device },
      canWrite: !isPlanning && specs.some(({ streamsFile }) => streamsFile),
    });

    const release = (): Promise<unknown> => writer.record({ type: 'calls_released' });
    const policing = { policy: toolPolicy, source: tools, projectId, run: state.run, secrets, release, onError };
    const usable = policed(projectTools(admitted.tools, { projectId, workspace, secrets, checks, onError }), policing);

    const runLoop = async (): Promise<RunOutcome | Parked> => {
      const started = await loop.run({
        ...loopSettings,
        ...admitted,
        prompt: state.run.prompt,
        briefing: await untilAborted(
          briefing(workspace.current, { state, secrets, keyFiles: type.keyFiles, maxTurns: settings.maxTurns }),
          signal,
        ),
        model: state.run.model,
        system: systemPrompt(type, specs, hostsWords),
        tools: isPlanning ? planningTools(usable) : usable,
        journal: masking(charges.watching(workspace.journal), secrets),
        workspace,
        notes: () => projectNotes(workspace, state, secrets),
        findProblems: () => checks.findProblems(),
        signal,
      });
      return checkedOutcome(await started?.result, state.run);
    };
    const judge = async (): Promise<void> => {
      const verdict = !state.run.verdict && (await checks.verdict());
      if (verdict) await recordVerdict(maskEntry(verdict, secrets), { log, workspace, revertIfBroken, signal });
    };
    const outcome = maskEntry(await untilAborted(runLoop(), signal, LOOP_GRACE_MS).catch(failure), secrets);
    try {
      await workspace.finish();
    } catch (error) {
      return outcome.status === 'failed' ? outcome : failure(error);
    }
    if (outcome.status === 'parked' || outcome.status === 'aborted') return outcome;
    // The work is saved, and the outcome stands even if no verdict can be had.
    await untilAborted(judge(), signal).catch((error: unknown) => signal.aborted || onError(error));
    return outcome;
  } catch (error) {
    return failure(error);
  } finally {
    // After an abort too, or the process could exit with a debit under way.
    await charges.settled();
  }
}

/** What is recorded stays for ever, so a caller's loop is not taken on trust. */
function checkedOutcome(value: unknown, run: RunState): RunOutcome | Parked {
  if ((value as Parked | undefined)?.status === 'parked' && hasAsked(run)) return { status: 'parked' };
  const { data, error } = outcomeSchema.safeParse(value);
  if (data) return data;
  const expected = "A loop's run() must return { result }, a promise of { status, error? }.";
  throw new BuildloopError('invalid_input', `${expected} ${describeIssues(error)}`);
}
