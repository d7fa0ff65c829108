import { hasCodeInChat } from '../checks/code-in-chat.js';
import { type Inspection, isError } from '../checks/inspect.js';
import { keyOf, linesOf, verdictOf } from '../checks/report.js';
import { changedInRun } from '../log/state.js';
import type { FailedCheck } from '../loop/loop.js';
import type { AppAccess } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { Verdict } from '../protocol/events.js';
import { quoted } from '../text/quoted.js';
import { appAccess } from './app-access.js';
import { Inspector, type InspectorOptions } from './inspector.js';

const NUDGE: FailedCheck = {
  name: 'files',
  output:
    'Your reply holds code, but you changed no file, so the app is as it was. If the user wants this in the app, ' +
    'write it with your tools. If they only asked a question, say in one line that nothing was changed.',
  warned: ['files'],
};

const isAppPath = (path: string): boolean => !path.startsWith('.mana/');

interface RunChecksOptions extends InspectorOptions {
  checks: readonly AppCheck[];
  canWrite: boolean;
  signal: AbortSignal;
}

/** Decides when one run's app is checked, and what the model hears of it. */
export class RunChecks {
  private readonly options: RunChecksOptions;
  private readonly inspector: Inspector;
  /** The latest finish check, so that the verdict need not repeat it. */
  private latest?: { inspection: Inspection; checkpointId: string };
  private lastStepsErrors = new Set<string>();

  constructor(options: RunChecksOptions) {
    this.options = options;
    this.inspector = new Inspector(options);
  }

  app(signal: AbortSignal): AppAccess {
    return appAccess({ ...this.options, inspector: this.inspector, signal });
  }

  /** A note on the compile errors that are new with this step, or are in a file that it wrote. */
  async afterStep(signal: AbortSignal): Promise<string> {
    const { checks, workspace } = this.options;
    const changed = workspace.current.mirror.uncommitted.filter(isAppPath);
    const quick = checks.filter(({ everyStep }) => everyStep);
    if (changed.length === 0 || quick.length === 0 || workspace.preview.state.status !== 'running') return '';

    const errors = (await this.inspector.midBuild(quick, changed, signal)).findings.filter(isError);
    const news = errors.filter(
      (error) => !this.lastStepsErrors.has(keyOf([error])) || changed.includes(error.path ?? ''),
    );
    this.lastStepsErrors = new Set(errors.map((error) => keyOf([error])));
    return news.length > 0 ? `<compile_errors>\n${quoted(linesOf(news).join('\n'))}\n</compile_errors>` : '';
  }

  /** What sends the model back to work, when it says that it is done. */
  async findProblems(): Promise<FailedCheck | undefined> {
    const { checks, canWrite, workspace } = this.options;
    const { run, history } = workspace.ledger.state;
    if (checks.length === 0 || run.verdict) return undefined;
    if (!this.hasChangedApp())
      return canWrite && !run.warned.includes(NUDGE.name) && hasCodeInChat(history, run.prompt) ? NUDGE : undefined;

    const { findings } = (await this.inspect()).inspection;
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

  /** On the files as they are now. A run that has not changed the app gets none. */
  async verdict(): Promise<Verdict | undefined> {
    const { checks, workspace } = this.options;
    if (checks.length === 0 || !this.hasChangedApp()) return undefined;
    const isCurrent = this.latest?.checkpointId === workspace.ledger.state.files.checkpointId;
    const { inspection, checkpointId } = (isCurrent && this.latest) || (await this.inspect());
    return { ...verdictOf(inspection), checkpointId };
  }

  private hasChangedApp(): boolean {
    return changedInRun(this.options.workspace.ledger.state).some(isAppPath);
  }

  private async inspect(): Promise<{ inspection: Inspection; checkpointId: string }> {
    const { checks, workspace, signal } = this.options;
    workspace.journal.emit({ type: 'status', phase: 'checking', message: 'Checking the app' });
    while (true) {
      const attempt = workspace.holdingStill(async (checkpointId) => ({
        checkpointId,
        inspection: await this.inspector.whole(checks, signal),
      }));
      await attempt.catch(() => signal.throwIfAborted());
      // What the checks saw of a sandbox that was lost says nothing of the app.
      if (await workspace.replaceIfLost()) continue;
      this.latest = await attempt;
      return this.latest;
    }
  }
}
