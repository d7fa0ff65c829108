import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ContextManager, canHold } from '../context/context-manager.js';
import { LogFollower } from '../log/follow.js';
import { userMessage } from '../log/history.js';
import { isInInbox, startOfNext } from '../log/inbox.js';
import { openLedger, readView } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { IDEMPOTENCY_KEYS, INBOX } from '../log/views.js';
import { healthyModels, pickModel } from '../loop/models.js';
import type { ProjectRecord } from '../ports/store.js';
import { BuildloopError, toErrorInfo } from '../protocol/errors.js';
import type { Actor, Entry, EntryBody, EventOf } from '../protocol/events.js';
import { type ImagePart, promptSchema } from '../protocol/messages.js';
import type { SendRequest } from '../protocol/projects.js';
import { selectionSchema } from '../protocol/selection.js';
import { titleFromPrompt } from '../protocol/title.js';
import { systemPrompt } from '../run/brief.js';
import { maskEntry, secretsOf } from '../secrets/project-secrets.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { checkImages } from '../tools/check-image.js';
import { abort } from './abort.js';
import { type Engine, projectIdSchema } from './engine.js';
import type { RunHandle } from './readers.js';

/** More than anyone types during one run. Each is held in memory by the project's worker. */
const MAX_WAITING = 20;

/** Options for `Orchestrator.send()`. */
export interface SendOptions extends SendRequest {
  /** The user that the run is for. The gates receive the actor, and the `run_started` entry records the actor's id. */
  actor?: Actor;
}

/** Options for `Orchestrator.steer()`. */
export type SteerOptions = Pick<
  SendOptions,
  'projectId' | 'prompt' | 'images' | 'selection' | 'actor' | 'idempotencyKey'
>;

/** Options for `Orchestrator.approvePlan()`. */
export interface ApprovePlanOptions extends Pick<SendOptions, 'projectId' | 'model' | 'actor' | 'idempotencyKey'> {
  /** The `planId` from the `plan` event or from the run's result. */
  planId: string;
}

const requestSchema = z.strictObject({
  projectId: projectIdSchema,
  actor: z.object({ id: z.string() }).optional(),
  idempotencyKey: z.string().min(1).max(200).optional(),
});
// `checkImages` looks into the images.
const steerSchema = requestSchema.extend({
  prompt: promptSchema,
  images: z.unknown().optional(),
  selection: selectionSchema.optional(),
});
const sendSchema = steerSchema.extend({
  mode: z.enum(['build', 'plan', 'auto']).optional(),
  queue: z.boolean().optional(),
  type: z.string().optional(),
  model: z.string().optional(),
});
const approvePlanSchema = requestSchema.extend({ planId: z.string(), model: z.string().optional() });
const cancelSchema = z.object({ projectId: projectIdSchema, messageId: z.string() });

type Opening = EventOf<'run_started' | 'message_queued'>;

interface Submission extends Pick<Opening, 'prompt' | 'selection' | 'idempotencyKey'> {
  /** The mode that the caller named. */
  mode?: SendRequest['mode'];
  images?: ImagePart[];
  /** How it waits if there is a run. With none, it is refused then. */
  delivery?: 'next_step' | 'next_run';
  /** The project as it is now. */
  project(): Promise<ProjectRecord>;
  /** How it is to be run. It is asked again if the log grows before the append, and may throw. */
  settings(): Promise<Pick<EventOf<'run_started'>, 'mode' | 'model' | 'actor' | 'planId'>>;
}

export function send(engine: Engine, options: SendOptions): Promise<RunHandle> {
  return engine.command('send()', [sendSchema, options], () => {
    const { prompt, selection, type, mode, model, actor, queue, idempotencyKey } = options;
    const log = engine.logOf(options.projectId);
    pickModel(engine.parts.loopSettings.models, model);
    return submit(engine, log, {
      ...{ prompt, selection, mode, idempotencyKey, images: checkImages('send()', options.images) },
      delivery: queue ? 'next_run' : undefined,
      project: () => projectOfType(log, type, engine.parts.projectTypes),
      settings: async () => ({ ...(await modeFor(log, mode)), model, actor: idOf(actor) }),
    });
  });
}

/** It takes after the latest run, and plans while a plan waits. Otherwise a word on a plan would start a build. */
export function steer(engine: Engine, options: SteerOptions): Promise<{ messageId: string }> {
  return engine.command('steer()', [steerSchema, options], async () => {
    const { prompt, images, selection, actor, idempotencyKey } = options;
    const log = engine.logOf(options.projectId);
    const handle = await submit(engine, log, {
      ...{ prompt, selection, idempotencyKey, images: checkImages('steer()', images) },
      delivery: 'next_step',
      project: () => log.existing(),
      async settings() {
        const { model, actor: owner } = (await log.last(['run_started'])) ?? {};
        assertFits(engine, (await log.existing()).type, model, prompt);
        return { ...(await modeFor(log, 'auto')), model, actor: idOf(actor) ?? owner };
      },
    });
    handle.detach();
    return { messageId: handle.id };
  });
}

export function approvePlan(engine: Engine, options: ApprovePlanOptions): Promise<RunHandle> {
  return engine.command('approvePlan()', [approvePlanSchema, options], async () => {
    const { planId, model, actor, idempotencyKey } = options;
    const log = engine.logOf(options.projectId);
    pickModel(engine.parts.loopSettings.models, model);
    const plan = await log.last(['plan'], (entry) => entry.planId === planId);
    if (!plan) throw new BuildloopError('not_found', 'The project has no such plan. Use the planId of its plan event.');
    return submit(engine, log, {
      // As the user's own words, no compaction shortens it.
      prompt: `I approve this plan. Build it.\n\n${plan.text}`,
      idempotencyKey,
      project: () => log.existing(),
      async settings() {
        const last = await log.last(['plan', 'run_started']);
        if (last?.type === 'plan' && last.planId === planId) return { model, actor: idOf(actor), planId };
        throw new BuildloopError(
          'plan_closed',
          'That plan can no longer be approved, because a build or a newer plan has replaced it. Send a prompt instead.',
        );
      },
    });
  });
}

export function cancelMessage(engine: Engine, options: { projectId: string; messageId: string }): Promise<boolean> {
  return engine.command('cancelMessage()', [cancelSchema, options], () =>
    dropMessage(engine.logOf(options.projectId), options.messageId),
  );
}

export function resumeQueue(engine: Engine, projectId: string): Promise<boolean> {
  return engine.onProject('resumeQueue()', projectId, async (log) => {
    const started = await (await openLedger(log, INBOX)).commit(({ inbox, hasRun }) => {
      const entries = hasRun ? [] : startOfNext(inbox.waiting);
      return { entries, activeRunId: entries[0]?.runId, dueAt: 0 };
    });
    if (started.length > 0) await engine.enqueue(projectId);
    return started.length > 0;
  });
}

export function activeRun(engine: Engine, projectId: string): Promise<RunHandle | undefined> {
  return engine.command('activeRun()', [projectIdSchema, projectId], async () => {
    const log = engine.logOf(projectId);
    const activeRunId = (await log.project())?.activeRunId;
    const started = activeRunId && (await log.last(['run_started'], ({ runId }) => runId === activeRunId));
    return started ? rejoin(engine, log, started) : undefined;
  });
}

/** Writes a prompt to the log: as a run, which it then queues, or to wait for the one in progress. */
async function submit(engine: Engine, log: ProjectLog, submission: Submission): Promise<RunHandle> {
  const { projectId } = log;
  const { images = [], delivery, idempotencyKey } = submission;
  const id = randomUUID();
  const secrets = await secretsOf(engine.parts.secrets, projectId);
  const prompt = secrets.mask(submission.prompt);
  const selection = submission.selection && maskEntry(submission.selection, secrets);

  while (true) {
    const project = await submission.project();
    const earlier = idempotencyKey && (await sentWith(log, idempotencyKey));
    if (earlier && (await isRepeatOf(earlier, { ...submission, prompt }, log))) return rejoin(engine, log, earlier);
    if (earlier)
      throw new BuildloopError('invalid_input', 'That idempotencyKey was sent with another prompt. Use a new key.');

    const fields = { prompt, ...(selection && { selection }), ...(await submission.settings()), idempotencyKey };
    const waits = project.activeRunId !== null;
    if (waits) await engine.wakeWorker(projectId);
    if (waits && !delivery) throw busy(projectId);
    if (waits) await assertRoom(log);
    const opening: EntryBody =
      waits && delivery
        ? { type: 'message_queued', messageId: id, delivery, ...fields }
        : { type: 'run_started', runId: id, ...fields };
    const bodies: EntryBody[] = [opening];
    if (images.length > 0) bodies.push({ type: 'images_attached', messageId: id, images });

    const follower = new LogFollower(log, project.seq);
    const title = project.title ?? (titleFromPrompt(prompt) || undefined);
    let entries: Entry[] | undefined;
    try {
      // Subscribing first means that no delta is missed, and that a broken bus leaves no run behind.
      await follower.subscribe();
      entries = await log.append(bodies, { ifSeq: project.seq, title, ...(!waits && { activeRunId: id, dueAt: 0 }) });
    } finally {
      if (!entries) follower.close();
    }
    if (!entries) continue;

    if (project.seq === 0) log.onEvent({ type: 'project_created', ...(fields.actor && { actor: fields.actor }) });
    for (const entry of entries) log.onEvent(entry);
    follower.readTo(project.seq + entries.length);
    const run = handleOn(engine, opening, follower);
    try {
      if (!waits) await engine.enqueue(projectId);
      return run;
    } catch (error) {
      const outcome = { status: 'failed', error: toErrorInfo(error) } as const;
      await engine.parts.worker.withdraw(projectId, { runId: id, outcome });
      throw error;
    }
  }
}

/** A handle on a run that was asked for earlier, and may have ended. */
async function rejoin(engine: Engine, log: ProjectLog, opening: Opening): Promise<RunHandle> {
  const follower = new LogFollower(log, opening.seq - 1);
  await follower.subscribe();
  follower.catchUp();
  return handleOn(engine, opening, follower);
}

function handleOn(
  engine: Engine,
  opening: { runId: string } | { messageId: string },
  follower: LogFollower,
): RunHandle {
  const { log } = follower;
  const id = 'runId' in opening ? opening.runId : opening.messageId;
  const end = async (): Promise<boolean> =>
    ('messageId' in opening && (await engine.whileOpen(() => dropMessage(log, id)))) ||
    abort(engine, log.projectId, id);
  return engine.parts.readers.run(id, follower, () => void end().catch(engine.parts.onError));
}

/** Resolves with whether the message was still waiting. */
async function dropMessage(log: ProjectLog, messageId: string): Promise<boolean> {
  const entries = await (await openLedger(log, INBOX)).commit(({ inbox }) => ({
    entries: isInInbox(inbox, messageId) ? [{ type: 'message_dropped', messageId, reason: 'cancelled' }] : [],
  }));
  return entries.length > 0;
}

/** A steering message takes its mode from its run, and may have started one. Nothing else can stand for one that waited. */
async function isRepeatOf(earlier: Opening, again: Submission, log: ProjectLog): Promise<boolean> {
  const wasSteering = earlier.type === 'message_queued' && earlier.delivery === 'next_step';
  const isSameKind =
    again.delivery === 'next_step' ||
    (!wasSteering && [earlier.mode ?? 'build', 'auto'].includes(again.mode ?? 'build'));
  if (!isSameKind || earlier.prompt !== again.prompt) return false;
  const { value: next } = await log.read(earlier.seq, earlier.seq + 1).next();
  return isDeepStrictEqual(next?.type === 'images_attached' ? next.images : [], again.images ?? []);
}

/** `auto` goes by the log, which knows of a plan that a client's view may be yet to show. */
async function modeFor(log: ProjectLog, asked: SendRequest['mode']): Promise<{ mode?: 'plan' }> {
  const last = asked === 'auto' ? await log.last(['plan', 'run_started']) : undefined;
  const isPlanning = last?.type === 'plan' || (last?.type === 'run_started' && last.mode === 'plan');
  return asked === 'plan' || isPlanning ? { mode: 'plan' } : {};
}

function idOf(actor: Actor | undefined): Actor | undefined {
  return actor && { id: actor.id };
}

/** No compaction shortens a steering message, so one that no model has room for would end its run. */
function assertFits({ parts }: Engine, typeName: string, modelId: string | undefined, prompt: string): void {
  const {
    projectTypes,
    loopSettings: { models, context = new ContextManager() },
  } = parts;
  const available = healthyModels(models);
  const tools = projectTypes.toolsOf(typeName).specs();
  const system = systemPrompt(projectTypes.named(typeName), tools);
  const model = available.find(({ id }) => id === modelId) ?? models.default;
  if (canHold(context, { system, tools, model, available, history: [userMessage({ prompt }, [])] })) return;
  const message = `A message of ${prompt.length} characters is more than the model has room for. Shorten it, or add it to the project as a file.`;
  throw new BuildloopError('too_large', message);
}

async function assertRoom(log: ProjectLog): Promise<void> {
  if ((await readView(log, INBOX)).inbox.waiting.length < MAX_WAITING) return;
  const message = `${MAX_WAITING} messages are waiting already. Wait for the run, or cancel one.`;
  throw new BuildloopError('busy', message, { retryable: true });
}

/** The project, created if it is new. Throws if it is locked to another type. */
async function projectOfType(
  { store, projectId }: ProjectLog,
  type: string | undefined,
  types: ProjectTypes,
): Promise<ProjectRecord> {
  const project = await store.createProject({ id: projectId, type: types.named(type).name });
  if (types.named(type ?? project.type).name === project.type) return project;
  const message = `Project "${projectId}" is locked to type "${project.type}". For "${type}", use a new projectId.`;
  throw new BuildloopError('invalid_input', message);
}

async function sentWith(log: ProjectLog, idempotencyKey: string): Promise<Opening | undefined> {
  const seq = (await readView(log, IDEMPOTENCY_KEYS)).get(idempotencyKey);
  return seq ? (await log.read(seq - 1, seq).next()).value : undefined;
}
