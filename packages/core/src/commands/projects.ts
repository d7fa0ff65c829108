import { z } from 'zod';
import { Blobs } from '../files/blobs.js';
import type { PreviewLocation } from '../live/preview-link.js';
import { readView } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { recapOf } from '../log/recap.js';
import { CHECKPOINTS, RELEASES, UNPAID, WHOLE_LOG } from '../log/views.js';
import { FIRST_MIGRATION } from '../ports/project-paths.js';
import type { ProjectFile } from '../ports/sandbox.js';
import type { ProjectRecord } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Entry } from '../protocol/events.js';
import type { CopyOptions, CreateProjectOptions, Project, ProjectDetails, Recap } from '../protocol/projects.js';
import type { Verdict } from '../protocol/verdict.js';
import { type OnBehalfOf, onBehalfOfSchema } from './admission.js';
import { detailsSchema, type ListOptions, listProjects, listSchema, updateProject } from './catalog.js';
import { checkProject } from './check.js';
import { atCheckpointSchema } from './checkpoints.js';
import { copyOf, historyWithoutKeys } from './copies.js';
import { createProject, createSchema, found } from './create.js';
import { DataCommands } from './data.js';
import { type Engine, projectIdSchema } from './engine.js';
import { exportBuild, exportSource } from './exports.js';
import { findPreview, openPreview, reportErrors } from './previews.js';

const PREVIEW_KEY = /^[0-9a-f]{32}$/;
const includeEnvSchema = z.boolean().optional();
const forkSchema = onBehalfOfSchema.extend({
  projectId: projectIdSchema,
  checkpointId: z.string().optional(),
  includeEnv: includeEnvSchema,
});
const exportSchema = z
  .strictObject({ includeEnv: z.boolean() })
  .or(atCheckpointSchema.and(z.object({ includeEnv: includeEnvSchema })));
const reportSchema = z.object({
  messages: z.array(z.string().max(100_000)).max(100),
  page: z.string().min(1).max(2_000).optional(),
});

const withoutSandbox = ({ sandboxId: _sandboxId, ...project }: ProjectRecord): Project => project;

async function hasHadBackend(log: ProjectLog): Promise<boolean> {
  return (await readView(log, CHECKPOINTS)).lastChange.has(FIRST_MIGRATION);
}

/**
 * The methods of `builder.projects`, which work with whole projects. Only `openPreview`, `check` and `build` need a
 * sandbox.
 */
export class ProjectCommands {
  /** Methods that query and export the database of a project's backend. */
  readonly data: DataCommands;
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
    this.data = new DataCommands(engine);
  }

  /**
   * Creates a project without a prompt, and returns the project. The project starts from its type's template, or is
   * imported from `files`, a `zip` or a `git` repository. Throws `already_exists` if the id is taken, and `git_failed`
   * if the repository cannot be used. Throws `unsupported_project` if an import has no app to run, or has several apps
   * and `app` is not set.
   */
  create(options: CreateProjectOptions & OnBehalfOf): Promise<Project> {
    return this.engine.command('projects.create()', [createSchema, options], async () =>
      withoutSandbox(await createProject(this.engine, options)),
    );
  }

  /**
   * Copies a project's files and the model's history into a new project, as of the latest checkpoint or `checkpointId`,
   * and returns the new project. Secrets in the project's files are left out unless `includeEnv` is set, and the title
   * and metadata are never copied. The two projects share stored file content instead of duplicating it. Throws
   * `already_exists` if the new id is taken, and `not_found` if the source project or the checkpoint does not exist.
   */
  fork(projectId: string, options: { projectId: string } & CopyOptions & OnBehalfOf): Promise<Project> {
    return this.engine.command('projects.fork()', [forkSchema, options], async () => {
      const source = this.engine.logOf(projectId);
      const blobs = new Blobs(source);
      const { files, history: whole } = await readView(source, WHOLE_LOG, options.checkpointId);
      const copy = await copyOf(files, blobs, options.includeEnv);
      const history = options.includeEnv ? whole : await historyWithoutKeys(whole, files, copy, blobs);
      const { cleaned } = copy;
      const hashes = [...new Set([...copy.whole.values()].map(({ hash }) => hash))];
      const tree = new Map([...copy.whole, ...cleaned.map(({ path, file }) => [path, file] as const)]);
      const log = this.engine.logOf(options.projectId);
      const project = await found(log, {
        ...{ type: (await source.existing()).type, tree, appFiles: files.appFiles, actor: options.actor },
        async storeContent() {
          await log.store.shareBlobs(projectId, log.projectId, hashes);
          await new Blobs(log).save(cleaned);
          return [{ type: 'project_forked', from: projectId, history, unseen: [...files.unseen.keys()] }];
        },
      });
      return withoutSandbox(project);
    });
  }

  /**
   * Returns the project as `{ id, type, title, metadata, previewKey, seq, activeRunId, createdAt, updatedAt, usedAt }`,
   * or `undefined` if the project does not exist.
   */
  get(projectId: string): Promise<Project | undefined> {
    return this.engine.onProject('projects.get()', projectId, async (log) => {
      const project = await log.project();
      return project && withoutSandbox(project);
    });
  }

  /**
   * Returns the project that has this `previewKey`, or `undefined` if there is none. A preview proxy uses this method
   * to find the project for a request.
   */
  withPreviewKey(previewKey: string): Promise<Project | undefined> {
    return this.engine.command('projects.withPreviewKey()', [z.string(), previewKey], async () => {
      const project =
        PREVIEW_KEY.test(previewKey) && (await this.engine.parts.store.getProjectByPreviewKey(previewKey));
      return project ? withoutSandbox(project) : undefined;
    });
  }

  /**
   * Returns a page of projects: 100 by default, and up to 1,000 with `limit`. Projects are ordered by id, or most
   * recently used first with `order: 'recent'`. `prefix` filters by id, and `search` finds words in the title, ignoring
   * case and accents, by reading the projects under `prefix`. To get the next page, pass the last project as `after`.
   */
  list(options: ListOptions = {}): Promise<Project[]> {
    return this.engine.command('projects.list()', [listSchema, options], async () =>
      (await listProjects(this.engine.parts.store, options)).map(withoutSandbox),
    );
  }

  /**
   * Sets a project's title or changes its metadata, even during a run, and returns the updated project. Until you set a
   * title, the title comes from the project's first prompt. `metadata` is your own JSON: it is merged by key, and
   * `null` removes a key. Throws `too_large` if the merged metadata is over 16,000 bytes, and `not_found` if the
   * project does not exist.
   */
  update(projectId: string, details: ProjectDetails): Promise<Project> {
    return this.engine.command('projects.update()', [detailsSchema, details], async () =>
      withoutSandbox(await updateProject(this.engine.logOf(projectId), details)),
    );
  }

  /**
   * Returns a screenshot of the app's first page as a `data:` URL, or `undefined` if the latest check took no
   * screenshot.
   */
  thumbnail(projectId: string): Promise<string | undefined> {
    return this.engine.onProject(
      'projects.thumbnail()',
      projectId,
      async (log) => (await log.last(['verdict']))?.thumbnail,
    );
  }

  /**
   * Returns a summary of the project's log before its latest ten runs. A client's watcher starts from this summary, so
   * that it does not have to read the whole log of a long project.
   */
  recap(projectId: string): Promise<Recap> {
    return this.engine.command('projects.recap()', [projectIdSchema, projectId], () =>
      recapOf(this.engine.logOf(projectId)),
    );
  }

  /**
   * Returns the entries of the project's log, including the entries of compacted turns. `after` skips the entries up to
   * that `seq`, `types` selects entry types and `limit` caps the count. Without these options, the method returns all
   * entries. Throws `not_found` if the project does not exist.
   */
  history(
    projectId: string,
    range: { after?: number; limit?: number; types?: Entry['type'][] } = {},
  ): Promise<Entry[]> {
    const schema = z
      .strictObject({ after: z.int().min(0), limit: z.int().min(1), types: z.array(z.string()).max(100) })
      .partial();
    return this.engine.command('projects.history()', [schema, range], async () => {
      const log = this.engine.logOf(projectId);
      const entries: Entry[] = [];
      for await (const entry of log.read(range.after ?? 0, (await log.existing()).seq, range.types)) {
        if (entries.push(entry) === range.limit) break;
      }
      return entries;
    });
  }

  /**
   * Deletes a project with its sandbox, published site, databases and log, and all file content that no fork shares.
   * Throws `not_found` if the project does not exist. Throws `busy` during a run, or while a gate has not yet charged
   * for one of the project's model calls.
   */
  delete(projectId: string): Promise<void> {
    return this.engine.onProject('projects.delete()', projectId, async (log) => {
      const { lives, store, readers, databases, sites } = this.engine.parts;
      const { live } = await readView(log, RELEASES);
      let dataName: string | undefined;
      while (true) {
        const { activeRunId, seq } = await log.existing();
        if (activeRunId) throw busy(projectId);
        if ((await readView(log, UNPAID)).size > 0) {
          await this.engine.wakeWorker(projectId);
          const message = `Project "${projectId}" has a model call that has not been charged for yet. Try again shortly.`;
          throw new BuildloopError('busy', message, { retryable: true });
        }
        await lives.discard(projectId);
        // Once the project has gone nobody could try again, so a database that is down must stop this first.
        dataName = (await hasHadBackend(log)) ? await databases?.of(log).nameIfUp() : undefined;
        if (await store.deleteProject(projectId, { ifSeq: seq })) break;
      }
      log.bus.publish(projectId, { kind: 'deleted' });
      readers.endProject(projectId);
      log.onEvent({ type: 'project_deleted' });
      if (live) await sites.changed(projectId);
      if (dataName) await databases?.dropAll(dataName);
    });
  }

  /**
   * Starts the project's preview without a prompt, if the gates allow it, and returns `{ url, headers? }`. If a process
   * already serves the preview, the method returns that preview and resets its idle timeout. Throws `preview_failed`
   * with the end of the dev server's log if the server cannot start. Throws the gate's error if a gate denies the
   * request, and `busy` while a run is starting the preview.
   */
  openPreview(projectId: string, options: OnBehalfOf = {}): Promise<PreviewLocation> {
    return this.engine.command('projects.openPreview()', [onBehalfOfSchema, options], () =>
      openPreview(this.engine, this.engine.logOf(projectId), options),
    );
  }

  /**
   * Replaces the project's `previewKey`, and returns the updated project. The project gets a new address behind the
   * preview proxy, and the old address stops working.
   */
  rotatePreviewKey(projectId: string): Promise<Project> {
    return this.engine.onProject('projects.rotatePreviewKey()', projectId, async (log) => {
      await log.retrying(() => log.store.rotatePreviewKey(projectId));
      await log.record({ type: 'preview_key_rotated' });
      return withoutSandbox(await log.existing());
    });
  }

  /**
   * Returns the preview's `{ url, headers? }` if any process is serving the preview, and `undefined` otherwise. The
   * method starts nothing and does not reset the idle timeout.
   */
  findPreview(projectId: string): Promise<PreviewLocation | undefined> {
    return this.engine.onProject('projects.findPreview()', projectId, (log) => findPreview(this.engine, log));
  }

  /**
   * Records errors that the app threw in the user's browser, as the preview proxy does. The model receives the errors
   * with the next prompt, unless the files change first. Pass `page`, such as `/plants`, to say where the errors
   * occurred. No verdict is `working` until you report that page again with no messages, which means that the page
   * loaded without errors.
   *
   * @remarks
   * The engine keeps up to ten different messages, and truncates each message to 1,000 characters.
   */
  reportErrors(projectId: string, messages: string[], { page }: { page?: string } = {}): Promise<void> {
    return this.engine.command('projects.reportErrors()', [reportSchema, { messages, page }], () =>
      reportErrors(this.engine, projectId, messages, page),
    );
  }

  /**
   * Runs the checks on the latest checkpoint without calling a model, for example after the user's own edit. Records
   * the verdict and returns it. The gates are called with the action `build`, and a gate's denial is thrown. Throws
   * `busy` during a run, and `invalid_input` if checks are turned off.
   */
  check(projectId: string, options: OnBehalfOf = {}): Promise<Verdict> {
    return this.engine.command('projects.check()', [onBehalfOfSchema, options], () =>
      checkProject(this.engine, this.engine.logOf(projectId), options),
    );
  }

  /**
   * Returns the project's source as a zip, with file modes and symlinks, and adds a README if the project has none.
   * Secrets in the project's files are left out unless `includeEnv` is set. Pass `checkpointId` to export an earlier
   * checkpoint. Throws `not_found` if the project or the checkpoint does not exist.
   */
  exportZip(projectId: string, options: CopyOptions = {}): Promise<Uint8Array> {
    return this.engine.command('projects.exportZip()', [exportSchema, options], () =>
      exportSource(this.engine.logOf(projectId), options),
    );
  }

  /**
   * Builds the latest checkpoint for production, if the gates allow it, and returns the files to deploy, including a
   * README. For an app with a backend, the files are a Node app whose pages are in `dist`. Throws `build_failed` with
   * the end of the build log if the build fails. Throws the gate's error if a gate denies the request, and `busy`
   * during a run.
   *
   * @remarks
   * A run or a preview that is requested during a build starts when the build ends. If a run starts before the build
   * has begun, the build throws `busy`.
   */
  build(projectId: string, options: OnBehalfOf = {}): Promise<ProjectFile[]> {
    return this.engine.command('projects.build()', [onBehalfOfSchema, options], () =>
      exportBuild(this.engine, this.engine.logOf(projectId), options),
    );
  }
}
