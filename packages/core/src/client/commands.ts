import { BuildloopError } from '../protocol/errors.js';
import type { Entry, FileVersion, Mode } from '../protocol/events.js';
import type { ImageInput } from '../protocol/messages.js';
import type { AtCheckpoint, Checkpoint, FileDiff, Project } from '../protocol/projects.js';
import { type Call, type Http, segment, toBase64 } from './http.js';

export interface HostedProject extends Omit<Project, 'previewKey'> {
  /** Its address behind the preview proxy, if the server has one. */
  previewUrl?: string;
}

export interface SendRequest {
  /** A new id creates a project. */
  projectId: string;
  prompt: string;
  images?: readonly ImageInput[];
  mode?: Mode;
  /** During a run, wait and become the next one. */
  queue?: boolean;
  type?: string;
  model?: string;
  /** Default: a new one, which makes it safe for the client to repeat a request whose reply was lost. */
  idempotencyKey?: string;
}

/** As on the `Orchestrator`, but for what is noted. */
export interface ClientProjects {
  create(options: {
    projectId: string;
    type?: string;
    files?: Record<string, string | Uint8Array>;
  }): Promise<HostedProject>;
  fork(projectId: string, options: { projectId: string } & AtCheckpoint): Promise<HostedProject>;
  /** Throws `not_found` if there is none. */
  get(projectId: string): Promise<HostedProject>;
  /** Those that the caller may see. While there is a `next`, pass it as `after` for more. */
  list(page?: {
    after?: string;
    prefix?: string;
    limit?: number;
  }): Promise<{ projects: HostedProject[]; next?: string }>;
  /** 100 entries at a time, or up to 1,000. While there is a `next`, pass it as `after` for more. */
  history(
    projectId: string,
    page?: { after?: number; limit?: number; types?: Entry['type'][] },
  ): Promise<{ entries: Entry[]; next?: number }>;
  delete(projectId: string): Promise<void>;
  openPreview(projectId: string): Promise<{ url: string }>;
  exportZip(projectId: string, options?: AtCheckpoint): Promise<Uint8Array>;
  /** The files to deploy, as a zip. */
  build(projectId: string): Promise<Uint8Array>;
}

/** As on the `Orchestrator`. */
export interface ClientFiles {
  list(projectId: string, options?: AtCheckpoint): Promise<({ path: string } & FileVersion)[]>;
  read(projectId: string, path: string, options?: AtCheckpoint): Promise<Uint8Array>;
  write(projectId: string, path: string, content: string | Uint8Array): Promise<{ checkpointId: string }>;
  delete(projectId: string, path: string): Promise<{ checkpointId: string }>;
}

/** As on the `Orchestrator`. */
export interface ClientCheckpoints {
  list(projectId: string): Promise<Checkpoint[]>;
  diff(projectId: string, range: { from: string; to?: string }): Promise<FileDiff[]>;
  revert(projectId: string, checkpointId: string): Promise<{ checkpointId: string }>;
  revertToWorking(projectId: string): Promise<{ checkpointId: string }>;
}

type ListedFile = { path: string } & FileVersion;

const on = (projectId: string, method: Call['method'], rest = '', more: Partial<Call> = {}): Call => ({
  method,
  path: `/projects/${segment(projectId)}${rest}`,
  ...more,
});

/** The server never sees a name that is left out of the request, and passes over one in a query. So a slip is refused here. */
function only<Options extends object>(options: Options, ...known: (keyof Options)[]): Options {
  const refusal = (problem: string): BuildloopError =>
    new BuildloopError('invalid_input', `${problem} the options, ${known.join(', ')}.`);
  if (typeof options !== 'object' || options === null) throw refusal('An object must hold');
  const unknown = Object.keys(options).find((name) => !known.includes(name as keyof Options));
  if (unknown) throw refusal(`${unknown}: is not one of`);
  return options;
}

/** A whole checkpoint or verdict will do. */
const queryAt = (at: AtCheckpoint = {}): Call['query'] =>
  'checkpointId' in Object(at) ? { checkpointId: at.checkpointId } : { ...only(at, 'checkpointId') };

/** Anything else would be sent as an empty file, or as its name. */
export function bytesOf(path: string, content: string | Uint8Array): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return content;
  throw new BuildloopError('invalid_input', `The content of ${path} must be a string or a Uint8Array.`);
}

export function projectCommands(http: Http): ClientProjects {
  return {
    async create(options) {
      const { projectId, type, files } = only(options, 'projectId', 'type', 'files');
      const encoded = Object.entries(files ?? {}).map(([path, content]) => [
        path,
        typeof content === 'string' ? content : { base64: toBase64(bytesOf(path, content)) },
      ]);
      return http.json(on(projectId, 'POST', '', { json: { type, files: Object.fromEntries(encoded) } }));
    },
    async fork(id, options) {
      const { projectId: to, checkpointId } = only(options, 'projectId', 'checkpointId');
      return http.json(on(id, 'POST', '/fork', { json: { to, checkpointId } }));
    },
    get: async (id) => http.json(on(id, 'GET')),
    list: async (page = {}) =>
      http.json({ method: 'GET', path: '/projects', query: only(page, 'after', 'prefix', 'limit') }),
    history: async (id, page = {}) =>
      http.json(
        on(id, 'GET', '/history', {
          query: { ...only(page, 'after', 'limit', 'types'), types: page.types?.join(',') },
        }),
      ),
    delete: async (id) => void (await http.json(on(id, 'DELETE'))),
    openPreview: async (id) => http.json(on(id, 'POST', '/preview')),
    exportZip: async (id, at) => http.bytes(on(id, 'GET', '/export', { query: queryAt(at) })),
    build: async (id) => http.bytes(on(id, 'POST', '/build')),
  };
}

export function fileCommands(http: Http): ClientFiles {
  return {
    list: async (id, at) =>
      (await http.json<{ files: ListedFile[] }>(on(id, 'GET', '/files', { query: queryAt(at) }))).files,
    read: async (id, path, at) => http.bytes(on(id, 'GET', '/file', { query: { path, ...queryAt(at) } })),
    write: async (id, path, content) =>
      http.json(on(id, 'PUT', '/file', { query: { path }, bytes: bytesOf(path, content) })),
    delete: async (id, path) => http.json(on(id, 'DELETE', '/file', { query: { path } })),
  };
}

export function checkpointCommands(http: Http): ClientCheckpoints {
  return {
    list: async (id) => (await http.json<{ checkpoints: Checkpoint[] }>(on(id, 'GET', '/checkpoints'))).checkpoints,
    diff: async (id, range) =>
      (await http.json<{ files: FileDiff[] }>(on(id, 'GET', '/diff', { query: only(range, 'from', 'to') }))).files,
    revert: async (id, checkpointId) => http.json(on(id, 'POST', '/revert', { json: { checkpointId } })),
    revertToWorking: async (id) => http.json(on(id, 'POST', '/revert-to-working')),
  };
}
