import { randomUUID } from 'node:crypto';
import type { AppSession, BrowserCheck } from '@buildloop/browser-check';
import { type AppAddress, BuildloopError, type Device, type ErrorCode, type Orchestrator } from '@buildloop/core';
import type { Purse } from './budget.js';
import type { EvalCase } from './cases.js';
import { type JudgeOptions, judgeTask } from './judge.js';
import type { BuildProgress } from './options.js';
import { agreementOf, type EvalRow, NO_WORK, spendOf, sumOf } from './results.js';

/** A run that ends with one of these has shown what its model can do. Any other error says nothing of that. */
const MODELS_OWN: ErrorCode[] = [
  'retry_limit',
  'empty_response',
  'content_filtered',
  'context_overflow',
  'request_too_large',
];

export interface TrialOptions {
  key: string;
  evalCase: EvalCase;
  model: string;
  device: Device;
  builder: Orchestrator;
  browser: BrowserCheck;
  judge: Pick<JudgeOptions, 'models' | 'maxTurns' | 'stallTimeoutMs' | 'retry'>;
  purse: Purse;
  signal: AbortSignal;
  report(progress: BuildProgress): void;
  onError(error: unknown): void;
}

/** One case with one model: a new project, its prompts, and then its tasks. */
export class Trial {
  /** Whether the judge's model failed at its last task. Unset if it was given none. */
  hasJudgeFailed?: boolean;
  private readonly options: TrialOptions;
  private readonly projectId = `eval-${randomUUID()}`;
  /** Filled in as it goes, so that a fault loses nothing that was found or spent before it. */
  private readonly row: EvalRow;

  constructor(options: TrialOptions) {
    const { key, evalCase, model } = options;
    this.options = options;
    this.row = {
      ...{ key, case: evalCase.name, model, runs: [], tasks: [], tasksPassed: 0, verdict: null, agrees: null },
      ...{ builder: { ...NO_WORK }, judge: { ...NO_WORK }, screenshots: {} },
    };
  }

  /** It never rejects, and leaves no project behind. */
  async run(): Promise<{ row: EvalRow; source?: Uint8Array }> {
    const { row, projectId } = this;
    const { evalCase, builder, signal, onError } = this.options;
    try {
      await this.build();
      await this.judge();
    } catch (error) {
      const reason = signal.aborted
        ? 'The evaluation was stopped.'
        : error instanceof Error
          ? error.message
          : String(error);
      row.fault = reason;
      row.tasks.push(
        ...evalCase.tasks.slice(row.tasks.length).map((task) => ({ ...task, status: 'not_judged' as const, reason })),
      );
    }
    row.tasksPassed = row.tasks.filter(({ status }) => status === 'passed').length;
    row.agrees = agreementOf(row.verdict, row.tasks);

    const source = row.builder.turns > 0 ? await builder.projects.exportZip(projectId).catch(onError) : undefined;
    await builder.projects
      .delete(projectId)
      .catch((error: BuildloopError) => error.code === 'not_found' || onError(error));
    return { row, ...(source && { source }) };
  }

  private async build(): Promise<void> {
    const { projectId } = this;
    const { evalCase, device, builder, browser, signal, report } = this.options;
    report({ type: 'preparing' });
    await builder.projects.create({ projectId, type: evalCase.type });
    // Before the clock starts, or the first model would be charged with the template's install.
    const { url } = await untilAborted(builder.projects.openPreview(projectId), signal);
    // A browser that cannot start is found before a build has been paid for.
    await browser.session({ projectId, url, device }, { signal }, async () => {});
    for (const [index, prompt] of evalCase.prompts.entries()) {
      this.checkMayGoOn();
      report({ type: 'prompt', prompt: index + 1, prompts: evalCase.prompts.length });
      await this.timed('builder', () => this.send(prompt));
    }
  }

  private async send(prompt: string): Promise<void> {
    const { row, projectId } = this;
    const { model, builder, purse, signal, report } = this.options;
    const run = await builder.send({ projectId, prompt, model });
    const abort = (): void => void run.abort();
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    try {
      const tools: string[] = [];
      for await (const event of run) {
        if (event.type === 'tool_call') tools.push(event.name);
        if (event.type === 'step_finished') report({ type: 'turn', turn: ++row.builder.turns, tools: tools.splice(0) });
      }
    } finally {
      signal.removeEventListener('abort', abort);
    }

    const { status, error, verdict, usage } = await run.result;
    purse.add(spendOf(usage));
    Object.assign(row.builder, sumOf([row.builder, spendOf(usage)]));
    row.runs.push({ status, ...(error && { error: error.message }) });
    if (verdict) row.verdict = { status: verdict.status, reasons: verdict.reasons, warnings: verdict.warnings };
    if (status === 'aborted' || (error && !MODELS_OWN.includes(error.code)))
      throw new Error(error?.message ?? 'The run was aborted.');
  }

  private async judge(): Promise<void> {
    const { row, projectId } = this;
    const { evalCase, device, builder, browser, signal } = this.options;
    const preview = await untilAborted(builder.projects.openPreview(projectId), signal).catch((error: unknown) => {
      if (error instanceof BuildloopError && error.code === 'preview_failed') return undefined;
      throw error;
    });
    if (!preview) {
      // Left unjudged, the worst apps would lower no score.
      row.tasks = evalCase.tasks.map((task) => ({ ...task, status: 'failed', reason: 'The app does not start.' }));
      return;
    }
    // The project is thrown away, so the judge may change its data.
    const app: AppAddress = { projectId, url: preview.url, headers: preview.headers, device, isCopy: true };
    for (const size of ['desktop', 'phone'] as const)
      row.screenshots[size] = await browser.session({ ...app, device: size }, { signal }, screenshotOf);

    // A session rejects as soon as it is aborted, and the judge has yet to count its last call.
    let trying: Promise<void> | undefined;
    await this.timed('judge', () =>
      browser
        .session(app, { signal }, (session) => {
          trying = this.tryTasks(session);
          return trying;
        })
        .finally(() => trying),
    );
  }

  private async tryTasks(session: AppSession): Promise<void> {
    const { row } = this;
    const { evalCase, judge, purse, signal, report } = this.options;
    const { tasks } = evalCase;
    for (const [index, task] of tasks.entries()) {
      this.checkMayGoOn();
      report({ type: 'judging', task: index + 1, tasks: tasks.length });
      const { status, reason, fault } = await judgeTask(session, task, tasks.slice(0, index), {
        ...{ ...judge, purse, signal },
        onTurn: () => row.judge.turns++,
        onSpend(spend) {
          purse.add(spend);
          Object.assign(row.judge, sumOf([row.judge, spend]));
        },
      });
      this.hasJudgeFailed = fault === 'model';
      // The tasks after it may count on what it was to do.
      if (fault) throw new Error(reason);
      const result = { ...task, status, reason, screenshot: await screenshotOf(session) };
      row.tasks.push(result);
      report({ type: 'judged', task: index + 1, result });
    }
  }

  private checkMayGoOn(): void {
    this.options.signal.throwIfAborted();
    const refusal = this.options.purse.refusal();
    if (refusal) throw new Error(refusal);
  }

  private async timed(part: 'builder' | 'judge', work: () => Promise<void>): Promise<void> {
    const start = performance.now();
    await work().finally(() => {
      this.row[part].ms += Math.round(performance.now() - start);
    });
  }
}

async function screenshotOf(session: AppSession): Promise<string | undefined> {
  const [jpeg] = (await session.use([{ action: 'screenshot' }])).screenshots;
  return jpeg && `data:image/jpeg;base64,${jpeg}`;
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}
