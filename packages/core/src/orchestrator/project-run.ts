import { untilAborted } from '../async/abort.js';
import type { Journal } from '../log/journal.js';
import { hasAsked } from '../log/questions.js';
import type { RunState } from '../log/state.js';
import type { Loop, LoopSettings, Parked } from '../loop/loop.js';
import type { PreviewState } from '../ports/workspace.js';
import { BuildloopError, describeIssues, toErrorInfo } from '../protocol/errors.js';
import { outcomeSchema } from '../protocol/event-schema.js';
import type { RunOutcome, RunResult } from '../protocol/events.js';
import { TOOL_GRACE_MS, type ToolSet } from '../tools/tool-registry.js';
import { trackChanges } from '../workspace/file-changes.js';
import type { ProjectWorkspace } from '../workspace/project-workspace.js';
import { briefing, previewFailure } from './briefing.js';

/** After an abort, a loop has this long to end by itself. It is more than a loop gives its tools. */
const LOOP_GRACE_MS = TOOL_GRACE_MS * 3;

/** After an abort, the scan for changed files has this long. It takes one or two round trips. */
const SCAN_GRACE_MS = 1_000;

export interface ProjectRunSettings extends Omit<LoopSettings, 'system'> {
  loop: Loop;
  tools: ToolSet;
}

export interface ProjectRun {
  journal: Journal;
  signal: AbortSignal;
  workspace: Promise<ProjectWorkspace>;
  /** Records the preview's state, unless this run already has. */
  announcePreview(state: PreviewState): Promise<void>;
}

export type ProjectResult = RunResult | (Parked & Pick<RunResult, 'usage' | 'changedFiles'>);

/** Takes one prompt through its course, until it ends or parks: sandbox, dev server, loop. It never rejects. */
export async function runProject(run: ProjectRun, settings: ProjectRunSettings): Promise<ProjectResult> {
  const { journal, signal } = run;
  const { loop, tools, ...loopSettings } = settings;
  const { changedFiles: beforeParking } = journal.state.run;
  let changes = async (): Promise<string[]> => beforeParking;
  let outcome: RunOutcome | Parked;

  try {
    journal.emit({ type: 'status', phase: 'preparing', message: 'Preparing the project' });
    const workspace = await untilAborted(run.workspace, signal);
    const preview = await untilAborted(
      workspace.startPreview({ signal, emit: (delta) => journal.emit(delta) }),
      signal,
    );
    await run.announcePreview(preview);

    const { listing, sinceStart } = await untilAborted(trackChanges(workspace.files), signal);
    changes = async () => [...new Set([...beforeParking, ...(await sinceStart())])].sort();
    const { prompt, model } = journal.state.run;
    const isFirst = !journal.state.history.some((message) => message.role === 'assistant');
    const started = loop.run({
      ...loopSettings,
      prompt,
      briefing: await untilAborted(
        briefing(workspace, { files: listing, isFirst, maxTurns: settings.maxTurns }),
        signal,
      ),
      model,
      system: workspace.type.system,
      tools: keepingPreviewUp(tools, workspace),
      workspace,
      journal,
      signal,
      changedFiles: changes,
    });
    outcome = checkedOutcome(
      await untilAborted(
        Promise.resolve(started).then((value) => value?.result),
        signal,
        LOOP_GRACE_MS,
      ),
      journal.state.run,
    );
  } catch (error) {
    outcome = signal.aborted ? { status: 'aborted' } : { status: 'failed', error: toErrorInfo(error) };
  }

  const { usage } = journal.state.run;
  try {
    return { ...outcome, usage, changedFiles: await untilAborted(changes(), signal, SCAN_GRACE_MS) };
  } catch (error) {
    if (signal.aborted) return { status: 'aborted', usage, changedFiles: beforeParking };
    return {
      status: 'failed',
      error: ('error' in outcome && outcome.error) || toErrorInfo(error),
      usage,
      changedFiles: beforeParking,
    };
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

/** After each step's calls, brings the preview in line with the files. If it is down, the last result says so. */
function keepingPreviewUp(tools: ToolSet, workspace: ProjectWorkspace): ToolSet {
  return {
    specs: () => tools.specs(),
    async execute(calls, options) {
      const results = await tools.execute(calls, { ...options, workspace });
      if (options.signal.aborted || options.readOnly) return results;

      const wasDown = workspace.preview.state.status === 'failed';
      // Calls that have run keep their results, whatever happens to the preview.
      const state = await untilAborted(workspace.refreshPreview(options), options.signal).catch(() => undefined);
      const note =
        wasDown && state?.status === 'running' ? '[The dev server is running again.]' : state && previewFailure(state);
      const last = results.findLast(({ question }) => !question);
      return note && last
        ? results.with(results.indexOf(last), { ...last, output: `${last.output}\n\n${note}` })
        : results;
    },
  };
}
