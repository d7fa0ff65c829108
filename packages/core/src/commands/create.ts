// How a project begins, other than with a prompt: from its template, some files, a zip or a repository.
import { z } from 'zod';
import { Blobs, type StoredFile } from '../files/blobs.js';
import { isClutter } from '../files/clutter.js';
import { assertStorable, givenFile, givenFileSchema, givenFiles } from '../files/given-files.js';
import { givenSource } from '../files/source.js';
import { addressSchema, refSchema } from '../git/remote.js';
import { withRepository } from '../git/repository.js';
import { saveTree } from '../git/stored-tree.js';
import { findApp, wrapperOf } from '../imports/find-app.js';
import { filesInZip } from '../imports/zip.js';
import { changesBetween, checkpointAfter, noCheckpoints, type Tree } from '../log/checkpoints.js';
import type { ProjectLog } from '../log/project-log.js';
import { APP_FOLDER_FILE } from '../ports/project-paths.js';
import type { ProjectRecord } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { BodyOf, EntryBody } from '../protocol/events.js';
import type { CreateProjectOptions, GivenFile, ProjectDetails } from '../protocol/projects.js';
import { hasOwnStart } from '../stacks/stack.js';
import { type OnBehalfOf, onBehalfOfSchema } from './admission.js';
import { detailsSchema, updateOf } from './catalog.js';
import { type Engine, projectIdSchema } from './engine.js';
import { templateFiles } from './files.js';

export const createSchema: z.ZodType = detailsSchema
  .extend({
    ...onBehalfOfSchema.shape,
    projectId: projectIdSchema,
    type: z.string().optional(),
    files: z.record(z.string(), givenFileSchema).optional(),
    zip: z.instanceof(Uint8Array, { error: 'must be a Uint8Array' }).optional(),
    git: z.strictObject({ url: addressSchema, ref: refSchema.optional() }).optional(),
    app: z.string().min(1).max(1_024).optional(),
  })
  .refine(
    ({ files, zip, git }) => [files, zip, git].filter(Boolean).length <= 1,
    'Give only one of files, zip and git',
  );

interface Imported {
  files: StoredFile[];
  from?: Pick<BodyOf<'git_synced'>, 'url' | 'branch' | 'commit'>;
}

export async function createProject(
  engine: Engine,
  options: CreateProjectOptions & OnBehalfOf,
): Promise<ProjectRecord> {
  const { title, metadata, actor } = options;
  const { projectTypes } = engine.parts;
  const log = engine.logOf(options.projectId);
  const asked = projectTypes.named(options.type);
  if ((await log.project())?.seq) throw taken(log);
  const imported = await importOf(engine, options, asked.name);
  if (!imported) {
    const files = [...(await templateFiles(engine, asked.name)), ...givenFiles(Object.entries(options.files ?? {}))];
    return found(log, {
      ...{ type: asked.name, title, metadata, actor },
      tree: treeOf(files),
      storeContent: () => new Blobs(log).save(files).then(() => []),
    });
  }

  const { files: own, from } = imported;
  const source = givenSource(own);
  const remembered = new TextDecoder().decode(await source.read(APP_FOLDER_FILE)).trim() || undefined;
  // The host's own command may run anything.
  const app = hasOwnStart(asked) ? undefined : await findApp(source, options.app ?? remembered);
  const isMarked = app && (app.folder !== '.' || remembered);
  const files = isMarked ? [...own, givenFile(APP_FOLDER_FILE, `${app.folder}\n`)] : own;
  const blobs = new Blobs(log);
  return found(log, {
    ...{ title, metadata, actor },
    type: options.type ?? (app?.framework === 'expo' ? 'mobile' : asked.name),
    tree: treeOf(files),
    async storeContent(upTo) {
      await blobs.save(files);
      return from && [{ type: 'git_synced', how: 'import', ...from, tree: await saveTree(blobs, treeOf(own)), upTo }];
    },
  });
}

/** Gives nothing for files that go on top of a template. */
async function importOf(
  engine: Engine,
  { files, zip, git }: CreateProjectOptions,
  type: string,
): Promise<Imported | undefined> {
  if (git) {
    // Its folders stay as they are, or nothing could be pushed back.
    return withRepository(git.url, engine.closing.signal, async (repository) => {
      const { commit, branch } = await repository.fetchRef(git.ref);
      return { files: await repository.filesAt(commit), from: { url: repository.url, branch, commit } };
    });
  }
  const given: [string, GivenFile][] = zip
    ? await filesInZip(zip)
    : Object.entries(files ?? {}).filter(([path]) => !isClutter(path));
  const paths = given.map(([path]) => path.replace(/^\.\//, ''));
  if (!zip && !(await isWholeProject(paths, () => templateFiles(engine, type)))) return undefined;
  if (given.length === 0) throw new BuildloopError('unsupported_project', 'The zip has no files.');
  const wrapper = wrapperOf(paths);
  // A path that leaves the project must not be made good by cutting its start.
  const cut = /^\/|(?:^|\/)\.\.\//.test(wrapper) ? 0 : wrapper.length;
  return { files: givenFiles(given.map(([, file], index) => [(paths[index] as string).slice(cut), file])) };
}

/** An inner `package.json` makes it one, unless some of the files belong in the template, as those in `src` do. */
async function isWholeProject(paths: string[], template: () => Promise<StoredFile[]>): Promise<boolean> {
  if (paths.includes('package.json')) return true;
  if (!paths.some((path) => path.endsWith('/package.json'))) return false;
  const topOf = (path: string): string => path.replace(/\/.*/s, '');
  const inTemplate = new Set((await template()).map(({ path }) => topOf(path)));
  return !paths.some((path) => !/^(?:\.|readme)/i.test(path) && inTemplate.has(topOf(path)));
}

function treeOf(files: StoredFile[]): Tree {
  assertStorable(new Map(), files);
  return new Map(files.map(({ path, file }) => [path, file]));
}

interface Founding extends ProjectDetails, OnBehalfOf {
  type: string;
  tree: Tree;
  /** The paths that a running app made. */
  appFiles?: Set<string>;
  /** Gives any entries to follow the first checkpoint. */
  storeContent(checkpointId: string): Promise<EntryBody[] | undefined>;
}

/** A project with no entries counts as absent, so a creation that was cut short can be made again. */
export async function found(log: ProjectLog, founding: Founding): Promise<ProjectRecord> {
  const { type, tree, appFiles, title, metadata, actor, storeContent } = founding;
  const update = updateOf(founding);
  const project = await log.store.createProject({ id: log.projectId, type });
  if (project.seq > 0 || project.type !== type) throw taken(log);
  const changes = changesBetween(new Map(), tree).map((change) => ({
    ...change,
    ...(appFiles?.has(change.path) && { byApp: true as const }),
  }));
  const first = checkpointAfter(noCheckpoints(), { reason: 'created', changes });
  const more = (await storeContent(first.checkpointId)) ?? [];
  const bodies = tree.size > 0 ? [first, ...more] : more;
  if (title || metadata || bodies.length === 0) bodies.push(update);
  const entries = await log.append(bodies, { ifSeq: 0 });
  if (!entries) throw taken(log);
  log.onEvent({ type: 'project_created', ...(actor && { actor: { id: actor.id } }) });
  for (const entry of entries) log.onEvent(entry);
  return log.existing();
}

function taken({ projectId }: ProjectLog): BuildloopError {
  return new BuildloopError('already_exists', `There is already a project "${projectId}". Use another id.`);
}
