import { untilAborted } from '../async/abort.js';
import type { Gate } from '../gates/gate.js';
import { hasAsked } from '../log/questions.js';
import type { RunState } from '../log/state.js';
import type { Loop, LoopSettings, Parked } from '../loop/loop.js';
import type { ProjectTypes } from '../project-types/project-types.js';
import { BuildloopError, describeIssues } from '../protocol/errors.js';
import { outcomeSchema } from '../protocol/event-schema.js';
import { outcomeOfError, type RunOutcome } from '../protocol/events.js';
import { TOOL_GRACE_MS } from '../tools/tool-registry.js';
import type { WorkspaceManager } from '../workspace/workspace-manager.js';
import { admit } from './admission.js';
import { briefing } from './briefing.js';
import { findProblems } from './find-problems.js';
import type { Job } from './job.js';
import { maskEntry, masking, type SecretSource, secretsOf } from './project-secrets.js';
import { projectTools } from './project-tools.js';
import { RunWorkspace } from './run-workspace.js';
import { SyncedWorkspace } from './synced-workspace.js';

/** After an abort, a loop has this long to end by itself. It is more than a loop gives its tools. */
const LOOP_GRACE_MS = TOOL_GRACE_MS * 3;

export interface ProjectRunSettings extends Omit<LoopSettings, 'system' | 'tools'> {
  loop: Loop;
  gates: readonly Gate[];
  secrets?: SecretSource;
}

export interface RunServices {
  settings: ProjectRunSettings;
  workspaces: WorkspaceManager;
  projectTypes: ProjectTypes;
  onError(error: unknown): void;
}

/** Takes a run until it ends or parks: gates, sandbox, files, dev server, loop. It never rejects. */
export async function runProject(
  job: Job,
  { settings, workspaces, projectTypes, onError }: RunServices,
): Promise<RunOutcome | Parked> {
  const { log, writer, signal } = job;
  const { projectId } = log;
  const { state } = writer;
  const { loop, gates, secrets: secretSource, ...loopSettings } = settings;
  const failure = (error: unknown): RunOutcome => (signal.aborted ? { status: 'aborted' } : outcomeOfError(error));

  try {
    const projectType = (await log.existing()).type;
    const type = projectTypes.named(projectType);
    const tools = projectTypes.toolsOf(projectType);
    const admitted = await admit(gates, { ...loopSettings, tools, projectId, projectType, state, signal, onError });
    const secrets = await untilAborted(secretsOf(secretSource, projectId), signal).catch((error: unknown) => {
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
        system: type.prompt,
        tools: projectTools(admitted.tools, workspace, secrets),
        journal: masking(workspace.journal, secrets),
        workspace,
        findProblems: () => findProblems(type.checks, { workspace, state, signal, onError }),
        signal,
      });
      return checkedOutcome(await started?.result, state.run);
    };
    const outcome = maskEntry(await untilAborted(runLoop(), signal, LOOP_GRACE_MS).catch(failure), secrets);
    return await workspace.finish().then(
      () => outcome,
      (error: unknown) => (outcome.status === 'failed' ? outcome : failure(error)),
    );
  } catch (error) {
    return failure(error);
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
