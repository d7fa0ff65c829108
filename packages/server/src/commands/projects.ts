import {
  BuildloopError,
  type CopyOptions,
  type Entry,
  eventSchema,
  type ListOptions,
  type Project,
  type ProjectDetails,
  type ProjectQuery,
  usageSchema,
  verdictSchema,
} from '@buildloop/core';
import { zipSync } from 'fflate';
import { z } from 'zod';
import { type Command, type Context, serve } from './command.js';
import { FIELDS, fileOf } from './fields.js';
import { allowedUrl } from './git.js';

const limit = FIELDS.limit.default(100);
/** `authorize` is asked about each project, so one page of a list looks at no more than this many. */
const SCAN = { batch: 200, most: 10_000 };

/** A time and an id. */
const MAX_CURSOR_CHARS = 240;

const UNIX = 3;
const REGULAR_FILE = 0o100000;

const projectSchema = z.object({
  id: z.string(),
  type: z.string(),
  title: z.string().nullable(),
  metadata: z.record(z.string(), z.unknown()),
  seq: FIELDS.after,
  activeRunId: z.string().nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
  usedAt: z.number(),
  previewUrl: z.string().optional(),
});

export const projectCommands: Command[] = [
  serve('projects.list', {
    summary: 'Lists the projects that the caller may read. To get the next page, pass `next` as `after`',
    fields: { after: z.string().min(1).max(MAX_CURSOR_CHARS).optional(), limit },
    gives: z.object({ projects: z.array(projectSchema), next: z.string().optional() }),
    run: listAllowed,
  }),
  serve('projects.get', {
    summary: 'Returns a project, with its `previewUrl` if the handler has a preview proxy',
    gives: projectSchema,
    run: async ({ projectId }, context) => hosted(await existing(context, projectId), context),
  }),
  serve('projects.create', {
    summary: 'Creates a project from its template, files, a zip or a git repository, without starting a run',
    gives: projectSchema,
    async run({ files, zip, git, ...input }, context) {
      await assertMaySetMetadata(input.projectId, input, context);
      context.limits.count(context.actor);
      const project = await context.builder.projects.create({
        ...input,
        actor: context.actor,
        files: files && Object.fromEntries(Object.entries(files).map(([path, file]) => [path, fileOf(file)])),
        zip: zip && Buffer.from(zip.base64, 'base64'),
        git: git && { ...git, url: await allowedUrl(git.url, 'projects.create', input.projectId, context) },
      });
      return hosted(project, context);
    },
  }),
  serve('projects.update', {
    summary: "Sets a project's title, or changes keys of its metadata",
    gives: projectSchema,
    async run({ projectId, ...details }, context) {
      await assertMaySetMetadata(projectId, details, context);
      return hosted(await context.builder.projects.update(projectId, details), context);
    },
  }),
  serve('projects.thumbnail', {
    summary: "Returns a screenshot of the app's first page as a `data:` URL, if there is one",
    gives: z.string().optional(),
    run: ({ projectId }, { builder }) => builder.projects.thumbnail(projectId),
  }),
  serve('projects.fork', {
    summary: 'Copies a project and returns the copy. The caller also needs the `projects.create` action for `to`',
    fields: { to: FIELDS.projectId },
    gives: projectSchema,
    async run({ projectId, to, ...options }, context) {
      await assertMayCopyEnv(projectId, options, context);
      if (!(await context.allows('projects.create', to)))
        throw new BuildloopError('forbidden', 'to: creating that project is not allowed.');
      context.limits.count(context.actor);
      return hosted(
        await context.builder.projects.fork(projectId, { ...options, projectId: to, actor: context.actor }),
        context,
      );
    },
  }),
  serve('projects.delete', {
    summary: 'Deletes a project, including its sandbox, log and files',
    run: ({ projectId }, { builder }) => builder.projects.delete(projectId),
  }),
  serve('projects.history', {
    summary:
      "Returns a page of the project's entries, 100 by default. To get the next page, pass `next` as `after`. `types` is a comma-separated list",
    fields: { after: FIELDS.after.default(0), limit },
    gives: z.object({ entries: z.array(eventSchema), next: FIELDS.after.optional() }),
    async run({ projectId, after, limit, types }, { builder, publish }) {
      const range = { after, limit: limit + 1, types: types as Entry['type'][] | undefined };
      const found = await builder.projects.history(projectId, range);
      const entries = await Promise.all(found.slice(0, limit).map(publish));
      return { entries, ...(found.length > limit && { next: found[limit - 1]?.seq }) };
    },
  }),
  serve('projects.recap', {
    // It is part of watching, and tells nothing that the events do not.
    action: 'events',
    summary:
      'Summarizes the log before the latest ten runs. To get the rest, stream the events after the returned `seq`. The project does not have to exist yet',
    gives: z.object({ seq: FIELDS.after, entries: z.array(eventSchema), usage: usageSchema }),
    async run({ projectId }, { builder, publish }) {
      const recap = await builder.projects.recap(projectId);
      return { ...recap, entries: await Promise.all(recap.entries.map(publish)) };
    },
  }),
  serve('projects.openPreview', {
    summary: 'Starts the preview if it is not running, and returns its URL',
    gives: z.object({ url: z.string() }),
    async run({ projectId }, context) {
      const { builder, limits, actor } = context;
      limits.count(actor);
      const { url } = await builder.projects.openPreview(projectId, { actor });
      return { url: hosted(await existing(context, projectId), context).previewUrl ?? url };
    },
  }),
  serve('projects.rotatePreviewKey', {
    summary:
      'Replaces the URL of the preview behind the proxy, and returns the project with its new `previewUrl`. The old URL stops working',
    gives: projectSchema,
    run: async ({ projectId }, context) => hosted(await context.builder.projects.rotatePreviewKey(projectId), context),
  }),
  serve('projects.exportZip', {
    summary: "Returns the project's source code as a zip",
    async run({ projectId, ...options }, context) {
      await assertMayCopyEnv(projectId, options, context);
      return context.builder.projects.exportZip(projectId, options);
    },
  }),
  serve('projects.data.query', {
    summary: "Runs one `SELECT` statement on the app's database, and returns up to 1,000 rows",
    gives: z.object({
      columns: z.array(z.string()),
      rows: z.array(z.record(z.string(), z.unknown())),
      truncated: z.boolean(),
    }),
    run: ({ projectId, sql, env }, { builder }) => builder.projects.data.query(projectId, sql, { env }),
  }),
  serve('projects.data.export', {
    summary: "Returns the schema and rows of the app's database as SQL that `psql` can load",
    run({ projectId, env }, { builder, limits, actor }) {
      limits.count(actor);
      return builder.projects.data.export(projectId, { env });
    },
  }),
  serve('projects.check', {
    summary: 'Runs the checks on the latest checkpoint without calling a model, and returns the verdict',
    gives: verdictSchema,
    run({ projectId }, { builder, limits, actor }) {
      limits.count(actor);
      return builder.projects.check(projectId, { actor });
    },
  }),
  serve('projects.build', {
    summary: 'Builds the app for production, and returns the files to deploy as a zip',
    async run({ projectId }, { builder, limits, actor }) {
      limits.count(actor);
      const files = await builder.projects.build(projectId, { actor });
      const entries = files.map(({ path, bytes, mode = 0o644 }) => [
        path,
        [bytes, { os: UNIX, attrs: (REGULAR_FILE | mode) << 16 }],
      ]);
      // Compressing would hold up the event loop.
      return zipSync(Object.fromEntries(entries), { level: 0 });
    },
  }),
];

export async function existing({ builder }: Pick<Context, 'builder'>, id: string): Promise<Project> {
  const project = await builder.projects.get(id);
  if (!project) throw new BuildloopError('not_found', `There is no project "${id}".`);
  return project;
}

/** A host may let strangers fork a project whose files they cannot read. */
async function assertMayCopyEnv(projectId: string, { includeEnv }: CopyOptions, { allows }: Context): Promise<void> {
  if (includeEnv && !(await allows('files.read', projectId)))
    throw new BuildloopError('forbidden', "includeEnv: reading the project's files is not allowed.");
}

/** A host may let users rename a project, and keep facts of its own in the metadata. */
async function assertMaySetMetadata(
  projectId: string,
  { metadata }: ProjectDetails,
  { allows }: Context,
): Promise<void> {
  if (metadata && !(await allows('projects.setMetadata', projectId)))
    throw new BuildloopError('forbidden', 'metadata: setting metadata is not allowed.');
}

function hosted({ previewKey, ...project }: Project, { settings }: Context): z.output<typeof projectSchema> {
  return { ...project, ...(settings.previews && { previewUrl: settings.previews.urlOf({ previewKey }) }) };
}

/** `next` always names a project that the caller was given, since any other would tell it of another tenant's. */
async function listAllowed(
  { after: cursor, limit, ...query }: ProjectQuery & { after?: string; limit: number },
  context: Context,
): Promise<object> {
  const { builder, allows, signal } = context;
  const isRecent = query.order === 'recent';
  const projects: z.output<typeof projectSchema>[] = [];
  const withNext = (): object => {
    const { id, usedAt } = projects.at(-1) as Pick<Project, 'id' | 'usedAt'>;
    return { projects, next: isRecent ? `${usedAt}:${id}` : id };
  };
  let after: ListOptions['after'] = cursor && isRecent ? placeIn(cursor) : cursor;
  for (let scanned = 0; scanned < SCAN.most; scanned += SCAN.batch) {
    const batch: Project[] = await builder.projects.list({ ...query, after, limit: SCAN.batch });
    for (const project of batch) {
      if (!(await allows('projects.get', project.id))) continue;
      if (projects.length === limit) return withNext();
      projects.push(hosted(project, context));
    }
    if (batch.length < SCAN.batch || signal.aborted) return { projects };
    after = batch.at(-1);
  }
  if (projects.length > 0) return withNext();
  throw new BuildloopError('invalid_input', 'prefix: there are too many projects to search. Pass a longer prefix.');
}

function placeIn(cursor: string): ListOptions['after'] {
  const [, usedAt, id] = /^([\d.]+):(.+)$/s.exec(cursor) ?? [];
  if (id) return { id, usedAt: Number(usedAt) };
  throw new BuildloopError(
    'invalid_input',
    'after: must be the `next` value of an earlier page with the same `order`.',
  );
}
