import { hasCodeInChat } from '../checks/code-in-chat.js';
import { type Inspection, inspect, isError } from '../checks/inspect.js';
import { locateErrors } from '../checks/locate-errors.js';
import { keyOf, linesOf, verdictOf } from '../checks/report.js';
import { serverProblems } from '../checks/served-app.js';
import { Blobs } from '../files/blobs.js';
import { undo } from '../files/revert.js';
import { isSameFile } from '../log/checkpoints.js';
import { readView } from '../log/ledger.js';
import { changedInRun } from '../log/state.js';
import { CHECKPOINTS, LAST_WORKING } from '../log/views.js';
import type { FailedCheck } from '../loop/loop.js';
import type { AppAccess, AppAddress } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { ToolSpec } from '../ports/model.js';
import { maskEntry } from '../secrets/project-secrets.js';
import { quoted } from '../text/quoted.js';
import type { RunContext } from './context.js';

/** In mid-build the model is kept waiting for what is only a hint. */
const TIMEOUT_MS = { whole: 300_000, midBuild: 20_000 };

const NUDGE: FailedCheck = {
  name: 'files',
  output:
    'Your reply holds code, but you changed no file, so the app is as it was. If the user wants this in the app, ' +
    'write it with your tools. If they only asked a question, say in one line that nothing was changed.',
  warned: ['files'],
};

const SUMMARY = {
  working: 'The app works: its code loads, and its pages render with no errors.',
  unverified: "No errors were found, but the app's pages were not seen to work in a browser.",
  broken: 'The app does not work yet.',
};

const isAppPath = (path: string): boolean => !path.startsWith('.mana/');

/** Checks one run's app: after each step, when a tool asks, when the model says that it is done, and for the verdict. */
export class Verifier {
  private readonly run: RunContext;
  private readonly quickChecks: readonly AppCheck[];
  private readonly canWrite: boolean;
  /** The latest finish check, so that the verdict need not repeat it. */
  private latest?: { inspection: Inspection; checkpointId: string };
  private lastStepsErrors = new Set<string>();

  constructor(run: RunContext, specs: ToolSpec[]) {
    this.run = run;
    this.quickChecks = run.type.checks.filter(({ everyStep }) => everyStep);
    this.canWrite = run.writer.state.run.mode !== 'plan' && specs.some(({ streamsFile }) => streamsFile);
  }

  /** A note on the compile errors that are new with this step, or are in a file that it wrote. */
  async afterStep(signal: AbortSignal): Promise<string> {
    const { live } = this.run.project;
    const changed = live.uncommitted.map(({ path }) => path).filter(isAppPath);
    if (changed.length === 0 || this.quickChecks.length === 0 || live.preview.status !== 'running') return '';

    const errors = (await this.runChecks(this.quickChecks, changed, true, signal)).findings.filter(isError);
    const news = errors.filter(
      (error) => !this.lastStepsErrors.has(keyOf([error])) || changed.includes(error.path ?? ''),
    );
    this.lastStepsErrors = new Set(errors.map((error) => keyOf([error])));
    return news.length > 0 ? `<compile_errors>\n${quoted(linesOf(news).join('\n'))}\n</compile_errors>` : '';
  }

  /** The app, as the tools of one step get it. */
  app(signal: AbortSignal): AppAccess {
    const { project, writer, type } = this.run;
    return {
      ready: async () => {
        const errors = linesOf((await this.inspectApp(this.quickChecks, signal)).findings.filter(isError));
        if (errors.length > 0) throw new Error(['The app does not load.', ...errors].join('\n'));
        return this.address();
      },
      describe: async (errors) => linesOf(await locateErrors(errors, { workspace: project.workspace, signal })),
      check: async () => {
        const inspection = await this.inspectApp(type.checks, signal);
        const { status, reasons, warnings } = verdictOf(inspection);
        const hasWork = inspection.findings.some(({ severity }) => severity === 'warning');
        const summary =
          status !== 'broken' && hasWork ? 'The app loads, but put these right before you finish.' : SUMMARY[status];
        // A build that is still gaining files is not failing in the same way, though its first gap may be the same.
        const isGrowing = project.live.uncommitted.some(({ path }) => !writer.state.files.tree.has(path));
        return { isError: status === 'broken' && !isGrowing, output: [summary, ...reasons, ...warnings].join('\n') };
      },
    };
  }

  /** What sends the model back to work, when it says that it is done. */
  async findProblems(): Promise<FailedCheck | undefined> {
    const { run, history } = this.run.writer.state;
    if (this.run.type.checks.length === 0 || run.verdict) return undefined;
    if (!this.hasChangedApp()) {
      const isDue = this.canWrite && !run.warned.includes(NUDGE.name) && hasCodeInChat(history, run.prompt);
      return isDue ? NUDGE : undefined;
    }

    const { findings } = (await this.inspectCheckpoint()).inspection;
    const errors = findings.filter(isError);
    const warnings = findings.filter(({ severity, check }) => severity === 'warning' && !run.warned.includes(check));
    const [first] = [...errors, ...warnings];
    return (
      first && {
        name: first.check,
        output: [...linesOf(errors), ...linesOf(warnings)].join('\n'),
        key: errors.length > 0 ? keyOf(errors) : undefined,
        warned: [...new Set(warnings.map(({ check }) => check))],
      }
    );
  }

  /** Records the verdict on the files as they are now, with the revert that it may call for. An unchanged app gets none. */
  async recordVerdict(revertIfBroken = false): Promise<void> {
    const { log, writer, project, type, secrets, signal } = this.run;
    if (writer.state.run.verdict || type.checks.length === 0 || !this.hasChangedApp()) return;
    const isCurrent = this.latest?.checkpointId === writer.state.files.checkpointId;
    const { inspection, checkpointId } = (isCurrent && this.latest) || (await this.inspectCheckpoint());
    const verdict = maskEntry({ ...verdictOf(inspection), checkpointId }, secrets);

    const target = revertIfBroken && verdict.status === 'broken' && (await readView(log, LAST_WORKING)).checkpointId;
    const working = target && (await readView(log, CHECKPOINTS, target));
    await writer.commit(({ files, run }) => ({
      entries: [{ type: 'verdict', ...verdict }, ...(working ? undo(run.ownChanges, files, working) : [])],
    }));
    if (!working) return;
    await project.live.endRun(writer);
    await project.live.ensurePreview({ signal, emit: writer.emit, effort: 'retry' });
  }

  private hasChangedApp(): boolean {
    return changedInRun(this.run.writer.state).some(isAppPath);
  }

  private address(): AppAddress {
    const { preview } = this.run.project.live;
    if (preview.status !== 'running') throw new Error('The dev server is not running.');
    return { url: preview.url, headers: preview.headers, device: this.run.type.device };
  }

  private async inspectCheckpoint(): Promise<{ inspection: Inspection; checkpointId: string }> {
    const { writer, project, type, signal } = this.run;
    writer.emit({ type: 'status', phase: 'checking', message: 'Checking the app' });
    while (true) {
      const attempt = project.live.atCheckpoint(writer, async (checkpointId) => ({
        checkpointId,
        inspection: await this.inspectApp(type.checks, signal),
      }));
      await attempt.catch(() => signal.throwIfAborted());
      // What the checks saw of a sandbox that was lost says nothing of the app.
      if (await project.replaceIfLost()) continue;
      this.latest = await attempt;
      return this.latest;
    }
  }

  /** Repairs what no file explains, and then runs `checks` on all that has changed since they last passed. */
  private async inspectApp(checks: readonly AppCheck[], signal: AbortSignal): Promise<Inspection> {
    const { writer, project } = this.run;
    const { live } = project;
    const down = serverProblems(await live.ensurePreview({ signal, emit: writer.emit, effort: 'repair' }));
    signal.throwIfAborted();
    if (down.length > 0) return { findings: down.map((problem) => ({ ...problem, check: 'server' })), unfinished: [] };
    await live.look(writer);
    const { unchecked, tree } = writer.state.files;
    const committed = [...unchecked].flatMap(([path, before]) => (isSameFile(before, tree.get(path)) ? [] : path));
    return this.runChecks(
      checks,
      [...new Set([...committed, ...live.uncommitted.map(({ path }) => path)])],
      false,
      signal,
    );
  }

  private async runChecks(
    checks: readonly AppCheck[],
    changed: string[],
    isMidBuild: boolean,
    signal: AbortSignal,
  ): Promise<Inspection> {
    const { log, writer, project, browser, onError } = this.run;
    const { files, history } = writer.state;
    const inspection = await inspect(checks, {
      ...{ workspace: project.workspace, isMidBuild, signal },
      changedFiles: changed.sort(),
      prompts: history.flatMap(({ role, content }) =>
        role === 'user' ? content.flatMap((part) => (part.type === 'text' && !part.briefing ? part.text : [])) : [],
      ),
      lastWarnings: [...files.warnings],
      async before(path) {
        const file = files.unchecked.has(path) ? files.unchecked.get(path) : files.tree.get(path);
        return file && new Blobs(log).read(path, file);
      },
      render: async () => browser?.render(this.address(), { signal }),
      timeoutMs: isMidBuild ? TIMEOUT_MS.midBuild : TIMEOUT_MS.whole,
      // What goes wrong with a check in mid-build is left for the finish to find.
      onError: isMidBuild ? () => {} : onError,
    });
    for (const finding of inspection.findings) finding.message = project.live.withoutAddress(finding.message);
    return inspection;
  }
}
