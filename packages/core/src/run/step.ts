import { untilAborted } from '../async/abort.js';
import type { EngineJournal } from '../log/journal.js';
import { approvalOf } from '../log/waits.js';
import type { ToolSpec } from '../ports/model.js';
import { BuildloopError, hasCode, shownMessageOf } from '../protocol/errors.js';
import type { Entry, EntryBody, ShownFile } from '../protocol/events.js';
import type { ToolCall, ToolResult } from '../protocol/messages.js';
import { commandRefusal, guardingSecrets } from '../secrets/placement.js';
import { EventMask, withSecrets } from '../secrets/project-secrets.js';
import type { Masked } from '../secrets/secrets.js';
import { notOffered, planRefusal, specOf } from '../tools/specs.js';
import type { ExecutedCall, ExecuteOptions, ToolSet } from '../tools/tool-registry.js';
import { databaseFailure, previewFailure, unsavedNote } from './brief.js';
import type { Charges } from './charges.js';
import type { RunContext } from './context.js';
import { applyPolicy, type ToolPolicy } from './tool-policy.js';
import { lostEditsNote, markReads, staleWrite, withEditNotice } from './user-edits.js';
import type { Verifier } from './verify.js';

/** After an abort, saving the last changes has this long. */
const SAVE_GRACE_MS = 10_000;

interface StepsOptions extends RunContext {
  tools: ToolSet;
  /** Those that the gates allow. */
  specs: ToolSpec[];
  policy?: ToolPolicy;
  verifier: Verifier;
  charges: Charges;
}

interface Step extends StepsOptions {
  options: ExecuteOptions;
}

/** Gives results for some of a step's calls, or for none. The rest go on to the next stage. */
type Stage = (calls: ToolCall[], step: Step) => Promise<ExecutedCall[]>;

/** What a step's calls go through, in order. `Steps.record` then stores their results. */
const STAGES: Stage[] = [
  refuseWithheld,
  refuseInPlanMode,
  applyPolicy,
  takeTheQueue,
  refuseStaleWrites,
  refuseSecretsInCommands,
  runInSandbox,
];
/** A researcher only reads, and does so inside its parent's step. */
const RESEARCH_STAGES: Stage[] = [refuseWithheld, applyPolicy, callTools];

/** The tools and the journal that a run's loop is given. All that the engine adds to a step is here. */
export class Steps {
  readonly tools: ToolSet;
  readonly journal: EngineJournal;
  private readonly run: StepsOptions;
  private readonly mask: EventMask;
  /** By the id of each call of the present step that has shown a file. */
  private readonly shown = new Map<string, ShownFile>();
  private isFinished = false;

  constructor(run: StepsOptions) {
    const { writer, secrets, specs } = run;
    const mask = new EventMask(secrets, writer.emit);
    this.run = run;
    this.mask = mask;
    // In plan mode too the model is shown every tool, so that its requests begin as they do in build mode.
    this.tools = { specs: () => specs, execute: (calls, options) => this.execute(calls, options) };
    this.journal = { state: writer.state, emit: (delta) => mask.emit(delta), record: (...all) => this.record(all) };
  }

  /** Saves what was written outside any step, and leaves the project with a sandbox if the run was not aborted. */
  async finish(): Promise<void> {
    const { project, writer, signal } = this.run;
    this.isFinished = true;
    await untilAborted(project.live.endRun(writer), signal, SAVE_GRACE_MS).catch(async (error: unknown) => {
      if (!signal.aborted && !(await project.replaceIfLost())) throw error;
    });
  }

  private async execute(calls: ToolCall[], given: ExecuteOptions): Promise<ExecutedCall[]> {
    const options: ExecuteOptions = this.run.writer.state.run.mode === 'plan' ? { ...given, mode: 'plan' } : given;
    const results: ExecutedCall[] = [];
    for (const stage of options.readOnly ? RESEARCH_STAGES : STAGES) {
      // Nothing would end a step that a loop began after its run, and the project would wait for ever.
      if (this.isFinished) throw new BuildloopError('closed', 'The run has ended, so it can call no more tools.');
      const open = withoutResult(calls, results);
      if (open.length > 0) results.unshift(...(await stage(open, { ...this.run, options })));
    }
    if (!options.readOnly) await this.noteShown(results);
    return results;
  }

  private async noteShown(results: ExecutedCall[]): Promise<void> {
    const { project, writer } = this.run;
    this.shown.clear();
    for (const { callId, shown } of writer.state.files.unseen.size > 0 ? results : []) {
      const path = shown && (await project.workspace.files.resolve(shown.path).catch(() => undefined));
      if (path) this.shown.set(callId, { ...shown, path });
    }
  }

  /** What a loop's entries go through, in order. */
  private async record(bodies: EntryBody[]): Promise<Entry[]> {
    const { project, writer, charges } = this.run;
    if (bodies.some(({ type }) => type === 'checkpoint'))
      throw new BuildloopError('invalid_input', 'The orchestrator records checkpoints. A loop must not.');
    const masked = this.mask.entries(bodies);
    // Made at the commit, since the user may edit a file until then.
    const annotated = (): EntryBody[] =>
      withEditNotice(markReads(masked, this.shown, writer.state.files), writer.state);
    // Results commit with their checkpoint, so that history never claims a write that a restore would lack.
    const endsStep = bodies.some(({ type }) => type === 'tool_result' || type === 'question');
    const entries = await (endsStep
      ? project.live.endStep(writer, annotated)
      : writer.commit(() => ({ entries: annotated() })));
    // A step's tools do not wait for its charge, but the next model call does.
    if (entries.some(({ type }) => type === 'usage')) void charges.settle();
    return entries;
  }
}

function refuseWithheld(calls: ToolCall[], { tools, specs }: Step): Promise<ExecutedCall[]> {
  const isAnyWithheld = specs.length < tools.specs().length;
  return refuse(calls, ({ name }) => isAnyWithheld && notOffered(name, specs, 'that tool is not available here'));
}

function refuseInPlanMode(calls: ToolCall[], { options, specs }: Step): Promise<ExecutedCall[]> {
  return refuse(calls, (call) => options.mode === 'plan' && planRefusal(call.name, specOf(call, specs)));
}

/** A command never runs twice, so a sandbox that is already lost is replaced before one begins. */
async function takeTheQueue(calls: ToolCall[], step: Step): Promise<ExecutedCall[]> {
  const { project, writer, specs, options } = step;
  await project.live.beginStep(writer);
  const targets = targetsOf(calls, specs);
  if (targets.length === 0) return [];
  try {
    await untilAborted(project.live.saveBeforeStep(writer, targets), options.signal);
  } catch {
    if (!options.signal.aborted && (await project.replaceIfLost())) return takeTheQueue(calls, step);
  }
  return [];
}

/** The files that some calls say that they will change. */
function targetsOf(calls: ToolCall[], specs: ToolSpec[]): string[] | 'any' {
  if (calls.some((call) => specOf(call, specs)?.effects?.runs)) return 'any';
  const paths = calls.map((call) => {
    const { effects, streamsFile } = specOf(call, specs) ?? {};
    return call.input[effects?.replaces ?? effects?.edits ?? streamsFile?.path ?? ''];
  });
  return paths.filter((path) => typeof path === 'string');
}

function refuseStaleWrites(calls: ToolCall[], { specs, writer, project }: Step): Promise<ExecutedCall[]> {
  return refuse(calls, (call) => staleWrite(call, specOf(call, specs), writer.state.files, project.workspace.files));
}

function refuseSecretsInCommands(calls: ToolCall[], step: Step): Promise<ExecutedCall[]> {
  return refuse(calls, (call) => specOf(call, step.specs)?.effects?.runs && commandRefusal(restoredIn(call, step)));
}

/** The secrets that a call's tool gets in place of masks that the model wrote. */
function restoredIn(call: ToolCall, { specs, secrets, writer }: Step): Masked[] {
  const spelledOut = writer.state.run.spelledOut.get(call.callId) ?? [];
  const masks = specOf(call, specs)?.effects?.takesSecrets ? secrets.masksIn(JSON.stringify(call.input)) : [];
  return masks.filter(({ mask }) => !spelledOut.includes(mask));
}

/** Runs the calls and brings the preview in line. If the sandbox is lost, those that may be repeated run again in another. */
async function runInSandbox(calls: ToolCall[], step: Step): Promise<ExecutedCall[]> {
  const { project, writer, specs, options } = step;
  const settled: ExecutedCall[] = [];
  while (true) {
    const open = withoutResult(calls, settled);
    const results = open.length > 0 ? await callTools(open, step).finally(() => step.verifier.releaseCopies()) : [];
    // Calls that have run keep their results, whatever happens to the preview.
    const note = await untilAborted(afterCalls(step), options.signal).catch(() => '');
    if (options.signal.aborted || !(await project.replaceIfLost())) return withNote([...settled, ...results], note);
    await project.live.beginStep(writer);
    settled.push(...open.filter((call) => !isRepeatable(call, specs)).flatMap((call) => afterLoss(call, results)));
  }
}

async function callTools(calls: ToolCall[], step: Step): Promise<ExecutedCall[]> {
  const { log, writer, project, tools, specs, secrets, verifier, options, onError } = step;
  const { run } = writer.state;
  const { research } = options;
  // A researcher's failure is quoted in a result, beside the others' findings.
  const withoutDetails = (error: unknown): never => {
    throw hasCode(error, 'store_unavailable') ? new Error(shownMessageOf(error, onError)) : error;
  };
  const unmasked = calls.map((call) => withSecrets(call, specOf(call, specs), secrets));
  const workspace = guardingSecrets(
    project.workspace,
    secrets,
    calls.flatMap((call) => restoredIn(call, step)),
  );
  const results = await tools.execute(unmasked, {
    ...options,
    ...{ projectId: log.projectId, runId: run.id, actor: run.actor, workspace, onError },
    approved: calls.filter((call) => approvalOf(call, run)).map(({ callId }) => callId),
    app: verifier.app(options.signal),
    research: research && ((task) => research(task).catch(withoutDetails)),
    mask: (text) => secrets.mask(text),
  });
  // A file's own text must reach the model as it is, since it may be written back.
  const isFileText = (result: ExecutedCall): boolean => {
    const { takesSecrets, runs } = specOf(result, specs)?.effects ?? {};
    return Boolean(takesSecrets && !runs) || typeof result.output !== 'string';
  };
  return results.map((result) =>
    isFileText(result) ? result : { ...result, output: project.live.withoutAddress(result.output) },
  );
}

/** Installs, restarts and checks as the step's changes require, and stores them. Gives what the model must know of that. */
async function afterCalls({ project: { live }, writer, verifier, options }: Step): Promise<string> {
  const wasDown = live.preview.status === 'failed';
  // The look finds a changed config, and the second one what an install has changed.
  await live.look(writer);
  const state = await live.ensurePreview(options).catch(() => undefined);
  const preview =
    wasDown && state?.status === 'running' ? '[The dev server is running again.]' : state && previewFailure(state);
  const unsaved = unsavedNote(await live.look(writer));
  const lost = lostEditsNote(
    live.uncommitted.filter(({ byCommand }) => byCommand),
    writer.state.files,
  );
  return [preview, databaseFailure(live.backend), unsaved, lost, await verifier.afterStep(options.signal)]
    .filter(Boolean)
    .join('\n');
}

export function isRepeatable(call: ToolCall, specs: ToolSpec[]): boolean {
  const spec = specOf(call, specs);
  return !spec || Boolean(spec.readOnly || spec.repeatable);
}

/** For a call that may have had effects outside the sandbox, and so is not run again. */
export function lostResult({ callId, name }: ToolCall): ToolResult {
  const output =
    "Interrupted by a fault of the system, not of yours. Whatever it did to the project's files was undone, but it may " +
    'have had effects elsewhere. Call it again if it is still needed.';
  return { callId, name, output, isError: true };
}

function afterLoss(call: ToolCall, results: ExecutedCall[]): ExecutedCall[] {
  const result = results.find(({ callId }) => callId === call.callId);
  if (!result || result.isError) return [lostResult(call)];
  return withNote([result], '[The sandbox was replaced just after this call, so any files that it wrote are gone.]');
}

function withNote(results: ExecutedCall[], note: string): ExecutedCall[] {
  const last = results.findLast(({ question }) => !question);
  return note && last ? results.with(results.indexOf(last), { ...last, output: `${last.output}\n\n${note}` }) : results;
}

async function refuse(calls: ToolCall[], reasonFor: (call: ToolCall) => unknown): Promise<ExecutedCall[]> {
  const reasons = await Promise.all(calls.map(reasonFor));
  return calls.flatMap(({ callId, name }, index) => {
    const output = reasons[index];
    return typeof output === 'string' ? { callId, name, output, isError: true } : [];
  });
}

function withoutResult(calls: ToolCall[], results: ExecutedCall[]): ToolCall[] {
  return calls.filter((call) => !results.some(({ callId }) => callId === call.callId));
}
