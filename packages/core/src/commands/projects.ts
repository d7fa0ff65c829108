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

/** Whole projects. Only `openPreview`, `check` and `build` need a sandbox. */
export class ProjectCommands {
  /** Read and export the data of a project's backend. */
  readonly data: DataCommands;
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
    this.data = new DataCommands(engine);
  }

  /**
   * Creates a project without a prompt, from its template or from files, a zip or a repository. Throws `already_exists` if the
   * id is taken, and `unsupported_project` for an import that has no app to run, or several.
   */
  create(options: CreateProjectOptions & OnBehalfOf): Promise<Project> {
    return this.engine.command('projects.create()', [createSchema, options], async () =>
      withoutSandbox(await createProject(this.engine, options)),
    );
  }

  /** Copies a project's files and its model's history, as of a checkpoint, into a new project. It has no title or metadata yet. */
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

  get(projectId: string): Promise<Project | undefined> {
    return this.engine.onProject('projects.get()', projectId, async (log) => {
      const project = await log.project();
      return project && withoutSandbox(project);
    });
  }

  /** The project whose `previewKey` this is. */
  withPreviewKey(previewKey: string): Promise<Project | undefined> {
    return this.engine.command('projects.withPreviewKey()', [z.string(), previewKey], async () => {
      const project =
        PREVIEW_KEY.test(previewKey) && (await this.engine.parts.store.getProjectByPreviewKey(previewKey));
      return project ? withoutSandbox(project) : undefined;
    });
  }

  /** In the order of their ids, or by recent use. For the next page, pass the last project as `after`. */
  list(options: ListOptions = {}): Promise<Project[]> {
    return this.engine.command('projects.list()', [listSchema, options], async () =>
      (await listProjects(this.engine.parts.store, options)).map(withoutSandbox),
    );
  }

  /** Gives a project a title, or changes keys of its metadata. It works during a run too. */
  update(projectId: string, details: ProjectDetails): Promise<Project> {
    return this.engine.command('projects.update()', [detailsSchema, details], async () =>
      withoutSandbox(await updateProject(this.engine.logOf(projectId), details)),
    );
  }

  /** A `data:` URL of the app's first page, if a browser took one at the latest check. */
  thumbnail(projectId: string): Promise<string | undefined> {
    return this.engine.onProject(
      'projects.thumbnail()',
      projectId,
      async (log) => (await log.last(['verdict']))?.thumbnail,
    );
  }

  /** Sums up the log before its latest ten runs, so that a view of a long project need not read it all. */
  recap(projectId: string): Promise<Recap> {
    return this.engine.command('projects.recap()', [projectIdSchema, projectId], () =>
      recapOf(this.engine.logOf(projectId)),
    );
  }

  /** The log's entries after number `after`, of all types or some, compacted turns included. All of them, unless `limit` is set. */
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

  /** Deletes a project's sandbox, its site, its databases, its log, and the content that no fork shares. Throws `busy` during a run, or while a model call is unpaid. */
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
          const message = `Project "${projectId}" has a model call that is yet to be charged for. Try again shortly.`;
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
   * Starts the preview without a prompt, unless some process serves it already, and puts off its idle time.
   * Throws `preview_failed` with the log's tail, a gate's denial, or `busy` while a run is starting it.
   */
  openPreview(projectId: string, options: OnBehalfOf = {}): Promise<PreviewLocation> {
    return this.engine.command('projects.openPreview()', [onBehalfOfSchema, options], () =>
      openPreview(this.engine, this.engine.logOf(projectId), options),
    );
  }

  /** Gives the project a new `previewKey`, and so a new address behind the preview proxy. The old one stops working. */
  rotatePreviewKey(projectId: string): Promise<Project> {
    return this.engine.onProject('projects.rotatePreviewKey()', projectId, async (log) => {
      await log.retrying(() => log.store.rotatePreviewKey(projectId));
      await log.record({ type: 'preview_key_rotated' });
      return withoutSandbox(await log.existing());
    });
  }

  /** The preview, if some process serves it now. It starts nothing, and does not count as use. */
  findPreview(projectId: string): Promise<PreviewLocation | undefined> {
    return this.engine.onProject('projects.findPreview()', projectId, (log) => findPreview(this.engine, log));
  }

  /**
   * Records what the app threw in the user's browser, for the model to get with the next prompt unless the files change
   * first. Ten different messages are kept, each cut to 1,000 characters. No verdict is `working` until that `page`, such as
   * `/plants`, is reported with no messages, which says that it has loaded clean.
   */
  reportErrors(projectId: string, messages: string[], { page }: { page?: string } = {}): Promise<void> {
    return this.engine.command('projects.reportErrors()', [reportSchema, { messages, page }], () =>
      reportErrors(this.engine, projectId, messages, page),
    );
  }

  /**
   * Runs the checks on the latest checkpoint with no model, as after a hand edit, and records the verdict. Gates are asked
   * as for a `build`. Throws their denial, or `busy` during a run.
   */
  check(projectId: string, options: OnBehalfOf = {}): Promise<Verdict> {
    return this.engine.command('projects.check()', [onBehalfOfSchema, options], () =>
      checkProject(this.engine, this.engine.logOf(projectId), options),
    );
  }

  /** The source as a zip, with modes and links. It gains a README if it has none. */
  exportZip(projectId: string, options: CopyOptions = {}): Promise<Uint8Array> {
    return this.engine.command('projects.exportZip()', [exportSchema, options], () =>
      exportSource(this.engine.logOf(projectId), options),
    );
  }

  /**
   * Builds the latest checkpoint for production, and gives the files to deploy, with a README. With a backend they are a Node
   * app whose pages are in `dist`. Throws `build_failed` with the log's tail, a gate's denial, or `busy` during a run.
   */
  build(projectId: string, options: OnBehalfOf = {}): Promise<ProjectFile[]> {
    return this.engine.command('projects.build()', [onBehalfOfSchema, options], () =>
      exportBuild(this.engine, this.engine.logOf(projectId), options),
    );
  }
}
