// What a list of projects is made of: their titles and metadata, their order, and a search.
import { z } from 'zod';
import type { ProjectLog } from '../log/project-log.js';
import type { ProjectRecord, Store } from '../ports/store.js';
import { BuildloopError } from '../protocol/errors.js';
import type { BodyOf } from '../protocol/events.js';
import type { Project, ProjectDetails, ProjectQuery } from '../protocol/projects.js';
import { projectIdSchema } from './engine.js';

const PAGE = { usual: 100, most: 1_000 };
/** Each read of a project's record carries it. */
const METADATA_LIMITS = { bytes: 16_000, depth: 16 };

/** Options for `projects.list()`. */
export interface ListOptions extends ProjectQuery {
  /** The last project of the previous page. When projects are ordered by id, you can pass the project's id instead. */
  after?: string | Pick<Project, 'id' | 'usedAt'>;
}

export const listSchema: z.ZodType = z
  .strictObject({
    after: projectIdSchema.or(z.object({ id: projectIdSchema, usedAt: z.number() })),
    order: z.enum(['id', 'recent']),
    prefix: projectIdSchema.or(z.enum(['', '.', '..'])),
    search: z.string().max(200),
    limit: z.int().min(1).max(PAGE.most),
  })
  .partial();

export const detailsSchema: z.ZodObject = z.strictObject({
  title: z
    .string()
    .max(200)
    .regex(/\S/, 'must not be blank')
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text')
    .optional(),
  metadata: z
    .record(z.string(), z.unknown())
    .refine(
      (given) => isJson(given, METADATA_LIMITS.depth),
      `must be JSON, at most ${METADATA_LIMITS.depth} levels deep`,
    )
    .optional(),
});

function isJson(value: unknown, depth: number): boolean {
  if (typeof value !== 'object')
    return ['string', 'boolean', 'undefined'].includes(typeof value) || Number.isFinite(value);
  if (value === null) return true;
  const isPlain = Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value));
  return isPlain && depth > 0 && Object.values(value).every((item) => isJson(item, depth - 1));
}

/** The entry that gives a project these details. Throws `too_large`. */
export function updateOf(
  { title, metadata }: ProjectDetails,
  present: Project['metadata'] = {},
): BodyOf<'project_updated'> {
  const given = Object.entries(metadata ?? {}).filter(([, value]) => value !== undefined);
  const merged = [...new Map([...Object.entries(present), ...given])].filter(([, value]) => value !== null);
  const json = JSON.stringify(Object.fromEntries(merged));
  if (Buffer.byteLength(json) > METADATA_LIMITS.bytes)
    throw new BuildloopError(
      'too_large',
      `metadata: must be at most ${METADATA_LIMITS.bytes} bytes of JSON in total. Remove keys or shorten values.`,
    );
  return {
    type: 'project_updated',
    ...(title && { title: title.trim() }),
    ...(metadata && { metadata: JSON.parse(json) }),
  };
}

export async function updateProject(log: ProjectLog, details: ProjectDetails): Promise<ProjectRecord> {
  while (details.title || details.metadata) {
    const { seq, metadata } = await log.existing();
    if (await log.record(updateOf(details, metadata), { ifSeq: seq })) break;
  }
  return log.existing();
}

export async function listProjects(store: Store, options: ListOptions): Promise<ProjectRecord[]> {
  const { order, prefix = '', search = '', limit = PAGE.usual } = options;
  const words = folded(search).split(/\s+/).filter(Boolean);
  const isMatch = ({ id, title }: Project): boolean => words.every((word) => folded(title ?? id).includes(word));
  const size = words.length > 0 ? PAGE.most : limit;
  const found: ProjectRecord[] = [];
  for (let { after } = options; ; ) {
    const page = await (order === 'recent' ? recentPage : pageById)(store, { prefix, after, limit: size });
    found.push(...page.filter(isMatch));
    if (found.length >= limit || page.length < size) return found.slice(0, limit);
    after = page.at(-1);
  }
}

type Range = Pick<ListOptions, 'after'> & { prefix: string; limit: number };

async function pageById(store: Store, { prefix, after: last, limit }: Range): Promise<ProjectRecord[]> {
  const after = typeof last === 'object' ? last.id : last;
  const startsAtPrefix = Buffer.compare(Buffer.from(prefix), Buffer.from(after ?? '')) > 0;
  const first = startsAtPrefix && (await store.getProject(prefix));
  const rest = await store.listProjects({ after: startsAtPrefix ? prefix : after, limit });
  return [...(first ? [first] : []), ...rest].filter(({ id }) => id.startsWith(prefix)).slice(0, limit);
}

async function recentPage(store: Store, { after, ...range }: Range): Promise<ProjectRecord[]> {
  const last = typeof after === 'string' ? await store.getProject(after) : after;
  if (after && !last)
    throw new BuildloopError('not_found', 'after: there is no such project. Pass the whole project, not its id.');
  return store.recentProjects({ ...range, after: last && { id: last.id, usedAt: last.usedAt } });
}

function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
