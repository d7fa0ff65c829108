import { BuildloopError } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import {
  type ClientCheckpoints,
  type ClientFiles,
  type ClientProjects,
  checkpointCommands,
  fileCommands,
  projectCommands,
  type SendRequest,
} from './commands.js';
import { Cursor } from './cursor.js';
import { follow } from './follow.js';
import { Http, segment, toBase64 } from './http.js';
import type { ClientOptions } from './options.js';
import { socketTransport, sseTransport } from './transports.js';
import { type ProjectStore, watch } from './watch.js';

const DEFAULT_SILENCE_MS = 45_000;

/** Talks to a handler from `@buildloop/server`. Each failure is a `BuildloopError`. */
export interface Client {
  /** Starts a run. `seq` is the number of its `run_started`. Throws `busy` while the project has one. */
  send(request: SendRequest): Promise<{ runId: string; seq: number }>;
  answer(answer: { projectId: string; questionId: string; answer: string }): Promise<void>;
  /** Resolves with whether there was a run to abort. */
  abort(projectId: string): Promise<boolean>;
  /**
   * A project's entries after `after` (default 0) and all that follows, with nothing repeated, however often the
   * connection is cut. It goes on until you leave it or `signal` aborts, and throws `not_found` if the project is deleted.
   */
  events(projectId: string, options?: { after?: number; signal?: AbortSignal }): AsyncGenerator<BuildEvent>;
  /** A live view of a project, which need not exist yet. Keep the store, since each call makes another. */
  watch(projectId: string): ProjectStore;
  readonly projects: ClientProjects;
  readonly files: ClientFiles;
  readonly checkpoints: ClientCheckpoints;
}

/** Makes no request until it is used. It runs in browsers and in Node. */
export function createClient(options: ClientOptions): Client {
  const { transport = 'sse', silenceMs = DEFAULT_SILENCE_MS } = options;
  const refuse = (what: string): BuildloopError =>
    new BuildloopError('invalid_input', `Invalid input to createClient(). ${what}`);
  if (typeof options.url !== 'string') throw refuse('url: must be where the handler is mounted, such as /vibe');
  if (transport !== 'sse' && transport !== 'websocket') throw refuse("transport: must be 'sse' or 'websocket'");
  if (!(silenceMs > 0 && silenceMs < 2 ** 31)) throw refuse('silenceMs: must be a positive number of milliseconds');
  const http = new Http(options);
  const connect = transport === 'sse' ? sseTransport(http) : socketTransport(http, options);

  return {
    send({ idempotencyKey = toBase64(crypto.getRandomValues(new Uint8Array(18))), ...request }) {
      return http.json({ method: 'POST', path: '/send', json: { ...request, idempotencyKey } }, true);
    },
    async answer(answer) {
      await http.json({ method: 'POST', path: '/answer', json: answer });
    },
    async abort(projectId) {
      return (await http.json<{ aborted: boolean }>({ method: 'POST', path: `/abort/${segment(projectId)}` })).aborted;
    },
    events: (projectId, { after = 0, signal } = {}) =>
      follow(connect, silenceMs, { projectId, cursor: new Cursor(after), signal }),
    watch: (projectId) => watch((following) => follow(connect, silenceMs, { ...following, projectId })),
    projects: projectCommands(http),
    files: fileCommands(http),
    checkpoints: checkpointCommands(http),
  };
}
