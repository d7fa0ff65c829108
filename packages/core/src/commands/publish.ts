// From a checkpoint to a live release. Until its one last append, the site serves what it did.
import { randomBytes } from 'node:crypto';
import { withDeadline } from '../async/abort.js';
import { dataOf } from '../data/app-databases.js';
import { LiveData } from '../data/live-data.js';
import { migrationsIn } from '../data/migrations.js';
import type { ProjectData } from '../data/project-data.js';
import { leftOutServer } from '../exports/readme.js';
import { Blobs } from '../files/blobs.js';
import { storedSource } from '../files/source.js';
import { readView } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { KEPT_RELEASES, type StoredRelease } from '../log/releases.js';
import type { LogState } from '../log/state.js';
import { FILES_AND_RUN, RELEASES, WHOLE_LOG } from '../log/views.js';
import { FIRST_MIGRATION } from '../ports/project-paths.js';
import type { ProjectRecord } from '../ports/store.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
import type { Published, PublishOptions } from '../protocol/projects.js';
import { privateVariablesOf, secretsFrom } from '../secrets/in-build.js';
import { secretsOf } from '../secrets/project-secrets.js';
import type { Secrets } from '../secrets/secrets.js';
import { storeRelease } from '../sites/release-files.js';
import { newSlug } from '../sites/slugs.js';
import { buildAndTry } from '../sites/trial.js';
import { profileOf } from '../stacks/profile.js';
import { admitCommand, type OnBehalfOf } from './admission.js';
import type { Engine } from './engine.js';

const TIMEOUT_MS = 1_800_000;
/** No publish takes this long, so content that is older and in no release was left by a crash. */
const ABANDONED_MS = 2 * TIMEOUT_MS;

interface Publishing extends PublishOptions, OnBehalfOf {
  engine: Engine;
  log: ProjectLog;
  project: ProjectRecord;
  releaseId: string;
  checkpointId: string;
  slug: string;
  /** As of the checkpoint. */
  state: LogState;
  secrets: Secrets;
  signal: AbortSignal;
  /** The log's last entry when it was asked for. */
  since: number;
  /** Set once it has failed for what the live data holds. */
  onLiveData?: true;
}

/** The checkpoint that is to be published. Throws `busy` if a run may be in the middle of changing the latest. */
export async function latestCheckpoint(engine: Engine, log: ProjectLog): Promise<string> {
  await engine.parts.lives.saveSandboxEdits(log.projectId);
  const { files, run } = await readView(log, FILES_AND_RUN);
  if (run !== 'none') throw busy(log.projectId);
  if (files.checkpointId) return files.checkpointId;
  throw new BuildloopError('not_found', `Project "${log.projectId}" has no files to publish.`);
}

export async function publish(
  engine: Engine,
  log: ProjectLog,
  options: PublishOptions & OnBehalfOf & { checkpointId: string; since: number },
): Promise<Published> {
  const { projectId } = log;
  const { checkpointId } = options;
  const project = await log.existing();
  const state = await readView(log, WHOLE_LOG, checkpointId);
  const blobs = new Blobs(log);
  const slug =
    options.slug?.toLowerCase() ?? (await readView(log, RELEASES)).slug ?? (await newSlug(state.files.tree, blobs));
  await admitCommand(engine, log, { action: 'publish', slug }, options);
  await assertFree(log, slug);
  const secrets = await secretsOf(engine.parts.secrets, projectId);

  const releaseId = `${Date.now().toString(36)}-${randomBytes(8).toString('hex')}`;
  const { signal, release } = withDeadline(engine.closing.signal, TIMEOUT_MS);
  const publishing: Publishing = { ...options, engine, log, project, releaseId, slug, state, secrets, signal };
  try {
    return await goLive(publishing);
  } catch (thrown) {
    const isLate = signal.aborted && !engine.closing.signal.aborted;
    const error = isLate
      ? new BuildloopError('publish_failed', `Publishing timed out after ${TIMEOUT_MS / 60_000} minutes.`)
      : thrown;
    if (!hasCode(error, 'publish_failed', 'data_loss')) throw error;
    const hidden = secretsFrom([
      ...Object.entries(secrets.env),
      ...(await privateVariablesOf(state.files.tree, blobs)),
    ]);
    const message = hidden.mask(error.message);
    await log.record({ type: 'publish_failed', checkpointId, message, onLiveData: publishing.onLiveData });
    throw new BuildloopError(error.code, message, { retryable: error.retryable });
  } finally {
    release();
    await dropUnkept(log, releaseId).catch((error) => hasCode(error, 'not_found') || engine.parts.onError(error));
  }
}

async function goLive(publishing: Publishing): Promise<Published> {
  const { engine, log, releaseId, slug, state, signal } = publishing;
  const { databases, sites } = engine.parts;
  const { tree } = state.files;
  const blobs = new Blobs(log);
  const data = tree.has(FIRST_MIGRATION) ? dataOf(databases, log) : undefined;
  const liveData = data && new LiveData(data, await migrationsIn(tree, blobs), signal);

  if (liveData) await rehearse(liveData, publishing);
  const { lists, warnings } = await (liveData?.onNew((trial) => makeRelease(publishing, trial)) ??
    makeRelease(publishing));

  // Rows have come since, which a migration might delete or fail on.
  if (liveData) await rehearse(liveData, publishing);
  signal.throwIfAborted();
  await assertFree(log, slug);
  await assertNotOvertaken(publishing);
  const schemaAhead = (await liveData?.migrate()) ?? [];
  await commit(publishing, lists);
  await sites.changed(log.projectId);
  const leftOut = !data && leftOutServer(await profileOf(storedSource(tree, blobs)));
  return { releaseId, slug, schemaAhead, warnings: leftOut ? [leftOut, ...warnings] : warnings };
}

async function rehearse(liveData: LiveData, publishing: Publishing): Promise<void> {
  try {
    const losses = await liveData.rehearse();
    if (losses.length === 0 || publishing.allowDataLoss) return;
    const message = `Nothing was published, since its migrations would delete some of the live data: ${losses.join('; ')}.`;
    throw new BuildloopError('data_loss', message);
  } catch (error) {
    publishing.onLiveData = true;
    throw error;
  }
}

/** Builds, tries and stores a release. */
async function makeRelease(
  { engine, log, project, releaseId, state, secrets, signal }: Publishing,
  data?: ProjectData,
): Promise<{ lists: Pick<StoredRelease, 'pages' | 'server'>; warnings: string[] }> {
  const { projectTypes, lives, browser, sites, onError } = engine.parts;
  const type = projectTypes.named(project.type);
  const { build, warnings } = await buildAndTry({ log, type, state, secrets, data, lives, browser, signal, onError });
  const lists = await storeRelease(new Blobs(log), releaseId, build, state.files.tree);
  // Where it was built, the server could still find any package that the release lacks.
  const failure =
    data && lists.server && (await sites.servers.tryOut(project, lists.server, await data.name(), signal));
  if (typeof failure === 'string')
    throw new BuildloopError('publish_failed', `The built server does not start.\n${failure}`);
  return { lists, warnings };
}

async function commit(publishing: Publishing, lists: Pick<StoredRelease, 'pages' | 'server'>): Promise<void> {
  const { log, project, releaseId, checkpointId, slug, actor } = publishing;
  const entry: EntryBody = {
    type: 'release_published',
    ...{ releaseId, checkpointId, slug, createdAt: Date.now(), ...lists },
    ...(actor && { actor: { id: actor.id } }),
  };
  for (let seq: number | undefined; seq === undefined; ) {
    const { createdAt, seq: ifSeq } = await log.existing();
    if (createdAt !== project.createdAt)
      throw new BuildloopError('not_found', `Project "${log.projectId}" was deleted.`);
    await assertNotOvertaken(publishing);
    seq = await log
      .record(entry, { ifSeq, slug })
      .catch((error: unknown) => Promise.reject(hasCode(error, 'already_exists') ? taken(slug) : error));
  }
}

/** A takedown or a rollback that came later is the user's or the host's last word. */
async function assertNotOvertaken({ log, since }: Publishing): Promise<void> {
  for await (const { type } of log.read(since, undefined, ['site_unpublished', 'release_restored'])) {
    const what = type === 'site_unpublished' ? 'unpublished' : 'rolled back';
    throw new BuildloopError('conflict', `Nothing was published, since the site was ${what} meanwhile.`);
  }
}

async function assertFree(log: ProjectLog, slug: string): Promise<void> {
  const owner = await log.retrying(() => log.store.getProjectBySlug(slug));
  if (owner && owner.id !== log.projectId) throw taken(slug);
}

function taken(slug: string): BuildloopError {
  return new BuildloopError('already_exists', `The slug "${slug}" is taken. Choose another.`);
}

/** Frees the content of releases that are too old, of this one if it failed, and of any that a crash cut short. */
async function dropUnkept(log: ProjectLog, own: string): Promise<void> {
  const { projectId, store } = log;
  const held = await store.releasesWithBlobs(projectId);
  const published: string[] = [];
  for await (const entry of log.read(0, (await log.existing()).seq, ['release_published']))
    if (entry.type === 'release_published') published.push(entry.releaseId);
  const mayBeUnderWay = (id: string): boolean =>
    id !== own && !published.includes(id) && Date.now() - Number.parseInt(id, 36) < ABANDONED_MS;
  for (const id of held)
    if (!published.slice(-KEPT_RELEASES).includes(id) && !mayBeUnderWay(id))
      await store.dropReleaseBlobs(projectId, id);
}
