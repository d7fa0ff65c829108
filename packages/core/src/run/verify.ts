import { pause } from '../async/abort.js';
import { hasCodeInChat } from '../checks/code-in-chat.js';
import { DATABASE_DOWN, type Inspection, isError } from '../checks/inspect.js';
import { locateErrors } from '../checks/locate-errors.js';
import { keyOf, linesOf, triedIn } from '../checks/report.js';
import { undo } from '../files/revert.js';
import type { DataCopy } from '../live/backend.js';
import { replaces } from '../log/doubts.js';
import { readView } from '../log/ledger.js';
import { changedInRun } from '../log/state.js';
import { CHECKPOINTS, LAST_WORKING } from '../log/views.js';
import type { FailedCheck } from '../loop/loop.js';
import type { AppAccess, AppAddress } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { ToolSpec } from '../ports/model.js';
import { FLOWS_FOLDER, isCheckedFile } from '../ports/project-paths.js';
import type { FlowStep, Trial } from '../protocol/verdict.js';
import { maskEntry } from '../secrets/project-secrets.js';
import { quoted } from '../text/quoted.js';
import { errorsIn } from './browser-on-copy.js';
import type { RunContext } from './context.js';
import { Inspector } from './inspector.js';

/** A reload, and the 3 seconds for which a page holds back its report. */
const USERS_PAGE_MS = 6_000;
const POLL_MS = 250;

const NUDGE: FailedCheck = {
  name: 'files',
  output:
    'Your reply holds code, but you changed no file, so the app is as it was. If the user wants this in the app, ' +
    'write it with your tools. If they only asked a question, say in one line that nothing was changed.',
  warned: ['files'],
};

const SUMMARY = {
  working: 'No fault was found in what was tried. Only a flow shows that a feature does what was asked.',
  unverified: 'No errors were found, but the app was not seen to work.',
  broken: 'The app does not work yet.',
};

/** Checks one run's app: after each step, when a tool asks, when the model says that it is done, and for the verdict. */
export class Verifier {
  private readonly run: RunContext;
  private readonly inspector: Inspector;
  private readonly canWrite: boolean;
  /** The latest finish check, so that the verdict need not repeat it. */
  private latest?: { inspection: Inspection; checkpointId: string };
  /** The latest that a tool asked for, so that the finish check need not repeat it. */
  private askedFor?: { inspection: Inspection; state: string };
  /** Those that the present step's tools have opened. */
  private readonly copies = new Map<AppAddress, DataCopy>();
  private lastStepsErrors = new Set<string>();

  constructor(run: RunContext, specs: ToolSpec[]) {
    const { writer, project } = run;
    this.run = run;
    this.inspector = new Inspector({
      ...run,
      state: writer.state,
      before: () => writer.state.files.unchecked,
      look: () => project.live.look(writer),
      emit: writer.emit,
    });
    this.canWrite = run.writer.state.run.mode !== 'plan' && specs.some(({ streamsFile }) => streamsFile);
  }

  private get quickChecks(): AppCheck[] {
    return this.run.project.live.stack.checks.filter(({ everyStep }) => everyStep);
  }

  /** A note on the compile errors that are new with this step, or are in a file that it wrote. */
  async afterStep(signal: AbortSignal): Promise<string> {
    const { live } = this.run.project;
    const changed = live.uncommitted.map(({ path }) => path).filter((path) => !path.startsWith('.mana/'));
    if (changed.length === 0 || this.quickChecks.length === 0 || live.preview.status !== 'running') return '';

    const errors = (await this.inspector.run(this.quickChecks, changed, true, signal)).findings.filter(isError);
    const news = errors.filter(
      (error) => !this.lastStepsErrors.has(keyOf([error])) || changed.includes(error.path ?? ''),
    );
    this.lastStepsErrors = new Set(errors.map((error) => keyOf([error])));
    return news.length > 0 ? `<compile_errors>\n${quoted(linesOf(news).join('\n'))}\n</compile_errors>` : '';
  }

  /** The app, as the tools of one step get it. */
  app(signal: AbortSignal): AppAccess {
    const { project } = this.run;
    return {
      ready: async () => {
        await this.assertLoads(this.quickChecks, signal);
        const copy = await this.inspector.open(signal);
        this.copies.set(copy.address, copy);
        return copy.address;
      },
      release: async (address) => {
        const report = (await this.copies.get(address)?.close()) ?? { faults: [], exposures: [] };
        return {
          errors: linesOf(errorsIn(report)),
          refusals: linesOf(report.faults.filter(({ kind }) => kind === 'refusal')),
        };
      },
      start: () => this.assertLoads([], signal),
      query: async (sql, { maxRows }) => {
        // A migration that this step has written is applied first.
        if (project.live.backend.exists) await this.inspector.inspect(signal, () => []);
        return project.live.backend.query(sql, maxRows);
      },
      describe: async (errors) => linesOf(await locateErrors(errors, { workspace: project.workspace, signal })),
      check: () => this.checkForTool(signal),
      noteTrial: (trial) => this.noteTrial(trial),
      async saveFlow(name, steps) {
        const path = `${FLOWS_FOLDER}/${name}.json`;
        await project.workspace.files.write(path, flowFile(steps));
        return path;
      },
    };
  }

  /** Drops the copies of the data that a step's tools have left open. */
  async releaseCopies(): Promise<void> {
    const copies = [...this.copies.values()];
    this.copies.clear();
    await Promise.allSettled(copies.map((copy) => copy.close()));
  }

  /** What sends the model back to work, when it says that it is done. */
  async findProblems(): Promise<FailedCheck | undefined> {
    const { run, history } = this.run.writer.state;
    if (this.run.type.checks.length === 0 || run.verdict) return undefined;
    if (!this.needsVerdict()) {
      const isDue = this.canWrite && !run.warned.includes(NUDGE.name) && hasCodeInChat(history, run.prompt);
      return isDue ? NUDGE : undefined;
    }

    const findings = this.inspector.findingsOf((await this.inspectCheckpoint()).inspection);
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
    if (writer.state.run.verdict || type.checks.length === 0 || !this.needsVerdict()) return;
    const isCurrent = this.latest?.checkpointId === writer.state.files.checkpointId;
    const { inspection, checkpointId } = (isCurrent && this.latest) || (await this.inspectCheckpoint());
    const verdict = maskEntry({ ...this.inspector.verdictOf(inspection), checkpointId }, secrets);

    const target = revertIfBroken && verdict.status === 'broken' && (await readView(log, LAST_WORKING)).checkpointId;
    const working = target && (await readView(log, CHECKPOINTS, target));
    await writer.commit(({ files, run }) => ({
      entries: [{ type: 'verdict', ...verdict }, ...(working ? undo(run.ownChanges, files, working) : [])],
    }));
    if (!working) return;
    await project.live.endRun(writer);
    await project.live.ensurePreview({ signal, emit: writer.emit, effort: 'retry' });
  }

  private async assertLoads(checks: readonly AppCheck[], signal: AbortSignal): Promise<void> {
    const { findings } = await this.inspector.inspect(signal, () => checks);
    if (findings.includes(DATABASE_DOWN)) throw new Error(`${DATABASE_DOWN.message} Change nothing for it.`);
    const errors = linesOf(findings.filter(isError));
    if (errors.length > 0) throw new Error(['The app does not load.', ...errors].join('\n'));
  }

  /** A run that was to resolve a pull's conflicts answers for them even if it changes nothing. */
  private needsVerdict(): boolean {
    const { state } = this.run.writer;
    return changedInRun(state).some(isCheckedFile) || (this.canWrite && state.files.conflicted.size > 0);
  }

  private async checkForTool(signal: AbortSignal): Promise<{ isError: boolean; output: string }> {
    const { project, writer } = this.run;
    const inspection = await this.inspector.inspect(signal);
    this.askedFor = inspection.unfinished.length === 0 ? { inspection, state: this.circumstances() } : undefined;
    await writer.sync();
    const verdict = this.inspector.verdictOf(inspection);
    const { status, reasons, warnings } = verdict;
    const hasWork = this.inspector.findingsOf(inspection).some(({ severity }) => severity === 'warning');
    const summary =
      status !== 'broken' && hasWork ? 'The app loads, but put these right before you finish.' : SUMMARY[status];
    // A build that is still gaining files is not failing in the same way, though its first gap may be the same.
    const isGrowing = project.live.uncommitted.some(({ path }) => !writer.state.files.tree.has(path));
    const lines = [summary, ...reasons, ...warnings, ...(status === 'broken' ? [] : [triedIn(verdict)])];
    return { isError: status === 'broken' && !isGrowing, output: lines.join('\n') };
  }

  private async noteTrial(trial: Trial): Promise<void> {
    const { writer, secrets } = this.run;
    const { input: masked } = maskEntry({ input: trial }, secrets);
    await writer.commit(({ doubts }) => {
      const isNews = masked.failedAt !== undefined || doubts.failedTrials.some((failed) => replaces(masked, failed));
      return { entries: isNews ? [{ type: 'app_tried', ...masked }] : [] };
    });
  }

  /** All that an inspection depends on. While this stays the same, another would find the same. */
  private circumstances(): string {
    const { project, writer } = this.run;
    const { live } = project;
    const { sandboxId, commandCount, preview } = live;
    return JSON.stringify([
      sandboxId,
      commandCount,
      preview.status,
      live.digestOf(isCheckedFile),
      writer.state.doubts.failedTrials,
    ]);
  }

  private async inspectCheckpoint(): Promise<{ inspection: Inspection; checkpointId: string }> {
    const { writer, project, signal } = this.run;
    const startedAt = Date.now();
    writer.emit({ type: 'status', phase: 'checking', message: 'Checking the app' });
    while (true) {
      const attempt = project.live.atCheckpoint(writer, async (checkpointId) => {
        const { inspection, state } = this.askedFor ?? {};
        this.askedFor = undefined;
        const isFresh = inspection && state === this.circumstances();
        return { checkpointId, inspection: isFresh ? inspection : await this.inspector.inspect(signal) };
      });
      await attempt.catch(() => signal.throwIfAborted());
      // What the checks saw of a sandbox that was lost says nothing of the app.
      if (await project.replaceIfLost()) continue;
      this.latest = await attempt;
      await this.awaitUsersPage(startedAt + USERS_PAGE_MS);
      return this.latest;
    }
  }

  /** A page that has thrown in the user's browser reloads with each change, and says a moment later how that went. */
  private async awaitUsersPage(until: number): Promise<void> {
    const { writer, signal } = this.run;
    const isAwaited = (): boolean =>
      [...writer.state.doubts.thrown].some(([page, { isCurrent, isJudged }]) => page && !isCurrent && !isJudged);
    for (await writer.sync(); isAwaited() && Date.now() < until; await writer.sync()) await pause(POLL_MS, signal);
  }
}

/** With a step on each line, for a person to read and edit. */
function flowFile(steps: FlowStep[]): string {
  const lines = steps.map(
    (step) =>
      `    ${JSON.stringify(step, (key, value) => (value === '' && (key !== 'value' || step.action !== 'fill') ? undefined : value))}`,
  );
  return `{\n  "steps": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
