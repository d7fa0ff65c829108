import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LogFollower } from '../log/follow.js';
import { numbered } from '../log/journal.js';
import { openLedger, readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { WAITING_MESSAGES } from '../log/views.js';
import type { ProjectRecord } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Actor, BuildEvent, Entry, EntryBody, EventOf, Mode } from '../protocol/events.js';
import type { ImagePart } from '../protocol/messages.js';
import { type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { checkImages } from '../tools/check-image.js';
import { busy } from './engine.js';
import type { ApprovePlanOptions, SendOptions, SteerOptions } from './inputs.js';
import type { Readers } from './readers.js';
import type { RunHandle } from './run-handle.js';
import type { RunRequests } from './run-requests.js';

/** More than anyone types during one run. Each is held in memory by the project's worker. */
const MAX_WAITING = 20;

interface PromptsOptions {
  requests: RunRequests;
  projectTypes: ProjectTypes;
  readers: Readers;
  secrets?: SecretSource;
  onEvent(projectId: string, event: BuildEvent): void;
  onError(error: unknown): void;
}

type Opening = EventOf<'run_started' | 'message_queued'>;

interface Submission extends Pick<Opening, 'prompt' | 'idempotencyKey'> {
  /** The mode that the caller named. */
  mode?: Mode;
  images?: ImagePart[];
  /** How it waits if there is a run. With none, it is refused then. */
  delivery?: 'next_step' | 'next_run';
  /** The project as it is now. */
  project(): Promise<ProjectRecord>;
  /** How it is to be run. It is asked again if the log grows before the append, and may throw. */
  settings(): Promise<Pick<EventOf<'run_started'>, 'mode' | 'model' | 'actor' | 'planId'>>;
}

/** Writes prompts to a project's log: as a run, or to wait for the one in progress. */
export class Prompts {
  private readonly options: PromptsOptions;

  constructor(options: PromptsOptions) {
    this.options = options;
  }

  send(log: ProjectLog, options: SendOptions): Promise<RunHandle> {
    const { prompt, type, mode, model, actor, queue, idempotencyKey } = options;
    return this.submit(log, {
      ...{ prompt, mode, idempotencyKey, images: checkImages('send()', options.images) },
      delivery: queue ? 'next_run' : undefined,
      project: () => projectOfType(log, type, this.options.projectTypes),
      settings: async () => ({ ...(mode === 'plan' && { mode }), model, actor: idOf(actor) }),
    });
  }

  /** It takes after the latest run, or a word on a plan that came a moment late would start a build. */
  async steer(
    log: ProjectLog,
    { prompt, images, actor, idempotencyKey }: SteerOptions,
  ): Promise<{ messageId: string }> {
    const handle = await this.submit(log, {
      ...{ prompt, idempotencyKey, images: checkImages('steer()', images) },
      delivery: 'next_step',
      project: () => log.existing(),
      async settings() {
        const { mode, model, actor: owner } = ((await log.last(['run_started'])) ?? {}) as Partial<Opening>;
        return { ...(mode && { mode }), model, actor: idOf(actor) ?? owner };
      },
    });
    handle.detach();
    return { messageId: handle.id };
  }

  async approvePlan(log: ProjectLog, { planId, model, actor, idempotencyKey }: ApprovePlanOptions): Promise<RunHandle> {
    await log.existing();
    const plan = await find(log, ['plan'], (entry) => entry.planId === planId);
    if (!plan) throw new BuildloopError('not_found', 'The project has no such plan. Use the planId of its plan event.');
    return this.submit(log, {
      // As the user's own words, no compaction shortens it.
      prompt: `I approve this plan. Build it.\n\n${plan.text}`,
      idempotencyKey,
      project: () => log.existing(),
      async settings() {
        const last = await log.last(['plan', 'run_started']);
        if (last?.type === 'plan' && last.planId === planId) return { model, actor: idOf(actor), planId };
        throw new BuildloopError('plan_closed', 'Another run has started since that plan. Send a prompt instead.');
      },
    });
  }

  /** Resolves with whether the message was still waiting. */
  async cancel(log: ProjectLog, messageId: string): Promise<boolean> {
    const entries = await (await openLedger(log, WAITING_MESSAGES)).commit((waiting) => ({
      entries: waiting.has(messageId) ? [{ type: 'message_dropped', messageId, reason: 'cancelled' }] : [],
    }));
    return entries.length > 0;
  }

  async active(log: ProjectLog): Promise<RunHandle | undefined> {
    const activeRunId = (await log.project())?.activeRunId;
    const started = activeRunId && (await find(log, ['run_started'], ({ runId }) => runId === activeRunId));
    return started ? this.rejoin(log, started) : undefined;
  }

  private async submit(log: ProjectLog, submission: Submission): Promise<RunHandle> {
    const { requests, secrets, onEvent } = this.options;
    const { projectId } = log;
    const { images = [], delivery, idempotencyKey } = submission;
    const id = randomUUID();
    const prompt = (await secretsOf(secrets, projectId)).mask(submission.prompt);

    while (true) {
      const project = await submission.project();
      const earlier =
        idempotencyKey &&
        (await find(log, ['run_started', 'message_queued'], (entry) => entry.idempotencyKey === idempotencyKey));
      if (earlier && (await isRepeatOf(earlier, { ...submission, prompt }, log))) return this.rejoin(log, earlier);
      if (earlier)
        throw new BuildloopError('invalid_input', 'That idempotencyKey was sent with another prompt. Use a new key.');

      const fields = { prompt, ...(await submission.settings()), idempotencyKey };
      const waits = project.activeRunId !== null;
      if (waits) await requests.wakeWorker(projectId);
      if (waits && !delivery) throw busy(projectId);
      if (waits) await assertRoom(log);
      const opening: EntryBody =
        waits && delivery
          ? { type: 'message_queued', messageId: id, delivery, ...fields }
          : { type: 'run_started', runId: id, ...fields };
      const entries: EntryBody[] = [opening];
      if (images.length > 0) entries.push({ type: 'images_attached', messageId: id, images });

      const follower = new LogFollower(log, project.seq);
      let seq: number | undefined;
      try {
        // Subscribing first means that no delta is missed, and that a broken bus leaves no run behind.
        await follower.subscribe();
        seq = await log.append(entries, { ifSeq: project.seq, ...(!waits && { activeRunId: id, dueAt: 0 }) });
      } finally {
        if (seq === undefined) follower.close();
      }
      if (seq === undefined) continue;

      for (const entry of numbered(entries, project.seq)) onEvent(projectId, entry);
      follower.readTo(seq);
      const run = this.handle(log, opening, follower);
      if (!waits) await requests.enqueueRun(projectId, id);
      return run;
    }
  }

  /** A handle on a run that was asked for earlier, and may have ended. */
  private async rejoin(log: ProjectLog, opening: Opening): Promise<RunHandle> {
    const follower = new LogFollower(log, opening.seq - 1);
    await follower.subscribe();
    follower.catchUp();
    return this.handle(log, opening, follower);
  }

  private handle(
    log: ProjectLog,
    opening: { runId: string } | { messageId: string },
    follower: LogFollower,
  ): RunHandle {
    const { readers, requests, onError } = this.options;
    const id = 'runId' in opening ? opening.runId : opening.messageId;
    const end = async (): Promise<boolean> =>
      ('messageId' in opening && (await requests.whileOpen(() => this.cancel(log, id)))) || requests.abort(log, id);
    return readers.run(id, follower, () => void end().catch(onError));
  }
}

/** A steering message takes its mode from its run, and may have started one. Nothing else can stand for one that waited. */
async function isRepeatOf(earlier: Opening, again: Submission, log: ProjectLog): Promise<boolean> {
  const wasSteering = earlier.type === 'message_queued' && earlier.delivery === 'next_step';
  const isSameKind =
    again.delivery === 'next_step' || (!wasSteering && (earlier.mode ?? 'build') === (again.mode ?? 'build'));
  if (!isSameKind || earlier.prompt !== again.prompt) return false;
  const { value: next } = await log.read(earlier.seq, earlier.seq + 1).next();
  return isDeepStrictEqual(next?.type === 'images_attached' ? next.images : [], again.images ?? []);
}

function idOf(actor: Actor | undefined): Actor | undefined {
  return actor && { id: actor.id };
}

async function assertRoom(log: ProjectLog): Promise<void> {
  if ((await readView(log, WAITING_MESSAGES)).size < MAX_WAITING) return;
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

async function find<Type extends Entry['type']>(
  log: ProjectLog,
  types: Type[],
  isIt: (entry: EventOf<Type>) => boolean,
): Promise<EventOf<Type> | undefined> {
  for await (const entry of log.read(0, undefined, types) as AsyncIterable<EventOf<Type>>)
    if (isIt(entry)) return entry;
  return undefined;
}
