import type { AppBrowser } from '../checks/app-browser.js';
import { DATABASE_DOWN, type Finding, type Inspection, inspect, inspectionOf } from '../checks/inspect.js';
import { verdictOf } from '../checks/report.js';
import { serverProblems } from '../checks/served-app.js';
import { Blobs } from '../files/blobs.js';
import { CONFLICT_MARKER } from '../git/merge.js';
import type { DataCopy } from '../live/backend.js';
import type { ProjectHandle } from '../live/project-handle.js';
import { isSameFile } from '../log/checkpoints.js';
import type { ProjectLog } from '../log/project-log.js';
import type { LogState } from '../log/state.js';
import type { AppCheck, AppProblem } from '../ports/app-check.js';
import { flowNameOf } from '../ports/project-paths.js';
import type { Delta, FileVersion } from '../protocol/events.js';
import type { FlowResult, Verdict } from '../protocol/verdict.js';
import type { ProjectType } from '../stacks/project-type.js';
import { renderOnCopy, replayOnCopy } from './browser-on-copy.js';

/** In mid-build the model is kept waiting for what is only a hint. */
const TIMEOUT_MS = { whole: 600_000, midBuild: 20_000 };

type Versions = ReadonlyMap<string, FileVersion | undefined>;

interface InspectorOptions {
  log: ProjectLog;
  project: Pick<ProjectHandle, 'live' | 'workspace'>;
  type: ProjectType;
  state: LogState;
  browser?: AppBrowser;
  /** What each file was before the committed changes that the checks answer for. */
  before(): Versions;
  /** During a run: finds the changes of the step at work. */
  look?(): Promise<unknown>;
  emit?(delta: Delta): void;
  onError(error: unknown): void;
}

/** Runs checks on an open project, and makes a verdict of what they find and what the log says. */
export class Inspector {
  private readonly options: InspectorOptions;

  constructor(options: InspectorOptions) {
    this.options = options;
  }

  /** The app, on a throwaway copy of its data if it has a backend. */
  async open(signal: AbortSignal): Promise<DataCopy> {
    const { log, project, type } = this.options;
    const { preview, backend } = project.live;
    if (preview.status !== 'running') throw new Error('The dev server is not running.');
    const address = { projectId: log.projectId, url: preview.url, headers: preview.headers, device: type.device };
    return backend.exists
      ? backend.openCopy(address, signal)
      : { address, close: async () => ({ faults: [], exposures: [] }) };
  }

  /** Repairs what no file explains, and then runs the checks on all that has changed since they last passed. `pick` chooses others. */
  async inspect(
    signal: AbortSignal,
    pick = (all: readonly AppCheck[]): readonly AppCheck[] => all,
  ): Promise<Inspection> {
    const { project, state, before, look, emit } = this.options;
    const { live } = project;
    await look?.();
    const down = serverProblems(await live.ensurePreview({ signal, emit, effort: 'repair' }));
    signal.throwIfAborted();
    if (down.length > 0) return inspectionOf(down.map((problem) => ({ ...problem, check: 'server' })));
    const { outage, schema } = live.backend;
    if (outage) return { ...inspectionOf([DATABASE_DOWN]), finished: [], unfinished: [DATABASE_DOWN.check] };
    if (schema.problem) return inspectionOf([{ ...schema.problem, check: 'migrations' }]);
    const unresolved = await this.unresolvedConflicts();
    if (unresolved.length > 0) return inspectionOf(unresolved);
    await look?.();
    const committed = [...before()].flatMap(([path, file]) =>
      isSameFile(file, state.files.tree.get(path)) ? [] : path,
    );
    return this.run(
      pick(live.stack.checks),
      [...new Set([...committed, ...live.uncommitted.map(({ path }) => path)])],
      false,
      signal,
    );
  }

  async run(
    checks: readonly AppCheck[],
    changed: string[],
    isMidBuild: boolean,
    signal: AbortSignal,
  ): Promise<Inspection> {
    const { log, project, state, browser, onError } = this.options;
    const { files, history, doubts } = state;
    const { workspace } = project;
    const readFile = (path: string): Promise<Uint8Array | undefined> =>
      workspace.files.read(path).catch(() => undefined);
    const { backend } = project.live;
    const open = (cancelled: AbortSignal): Promise<DataCopy> => this.open(cancelled);
    const load = async (): Promise<AppProblem[]> =>
      (await backend.load(signal)).map(({ kind, ...problem }) => ({ ...problem, isUnwritten: kind === 'unwritten' }));
    const inspection = await inspect(checks, {
      ...{ workspace, isMidBuild, signal },
      changedFiles: changed.sort(),
      prompts: history.flatMap(({ role, content }) =>
        role === 'user' ? content.flatMap((part) => (part.type === 'text' && !part.briefing ? part.text : [])) : [],
      ),
      lastWarnings: [...files.warnings],
      failedTrials: structuredClone(doubts.failedTrials),
      before: async (path) => {
        const before = this.options.before();
        const file = before.has(path) ? before.get(path) : files.tree.get(path);
        return file && new Blobs(log).read(path, file);
      },
      buildCommand: (folder) => project.live.stack.buildCommand(folder),
      browser: browser && {
        render: (routes, signal) => renderOnCopy(browser, open, { signal, routes }),
        replay: (steps, signal, probe) => replayOnCopy(browser, open, steps, { signal, readFile, probe }),
      },
      backend: backend.exists ? { schemaAhead: backend.schema.ahead, load } : undefined,
      timeoutMs: isMidBuild ? TIMEOUT_MS.midBuild : TIMEOUT_MS.whole,
      // What goes wrong with a check in mid-build is left for the finish to find.
      onError: isMidBuild ? () => {} : onError,
    });
    for (const finding of inspection.findings) finding.message = project.live.withoutAddress(finding.message);
    return inspection;
  }

  /** An inspection's, and those on what the user's own browser has thrown, which can change after it. */
  findingsOf({ findings }: Inspection): Finding[] {
    const thrown = [...this.options.state.doubts.thrown].map(([page, { message, isCurrent }]): Finding => {
      const subject = page ? `The page ${page}` : 'The app';
      const what = isCurrent
        ? `${subject} throws in the user's own browser, with the files as they are now. The data that it has stored there may be older than the code.`
        : `${subject} threw in the user's own browser, and has not loaded there without errors since.`;
      const severity = isCurrent ? 'warning' : 'note';
      return { check: 'preview', message: `${what} The page's own words: ${message}`, severity, inconclusive: true };
    });
    return [...findings, ...thrown];
  }

  verdictOf(inspection: Inspection): Omit<Verdict, 'checkpointId'> {
    return verdictOf({ ...inspection, findings: this.findingsOf(inspection) }, this.editedFlows());
  }

  /** Markers in a file that no compiler reads would pass every other check. */
  private async unresolvedConflicts(): Promise<Finding[]> {
    const { project, state } = this.options;
    const message =
      'This file still has the conflict markers of a git pull. Merge the two versions, and remove the markers.';
    const findings: Finding[] = [];
    for (const path of state.files.conflicted) {
      const bytes = await project.workspace.files.read(path).catch(() => undefined);
      if (CONFLICT_MARKER.test(new TextDecoder().decode(bytes))) findings.push({ check: 'conflicts', path, message });
    }
    return findings;
  }

  /** Whichever tool changed them, in this run or in one before it that got no verdict or a `broken` one. */
  private editedFlows(): FlowResult[] {
    const { project, state, before } = this.options;
    const { files, run } = state;
    const pending = new Map(project.live.uncommitted.map(({ path, file }) => [path, file]));
    const earlier = [...before(), ...(run.finished ? [] : run.filesBefore)];
    const inStep = [...pending.keys()]
      .filter((path) => !before().has(path))
      .map((path) => [path, files.tree.get(path)] as const);
    return [...earlier, ...inStep].flatMap(([path, file]): FlowResult[] => {
      const [name, now] = [flowNameOf(path), pending.has(path) ? pending.get(path) : files.tree.get(path)];
      return name && file && file.hash !== now?.hash ? [{ name, status: now ? 'changed' : 'removed' }] : [];
    });
  }
}
