import { BuildloopError } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import {
  bytesOf,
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
import { type ProjectWatcher, watch } from './watch.js';

const DEFAULT_SILENCE_MS = 45_000;

/** Talks to a handler from `@buildloop/server`. Each failure is a `BuildloopError`. */
export interface Client {
  /** Starts a run. `seq` is the number of its first entry. During a run it throws `busy`, unless `queue` is set. */
  send(request: SendRequest): Promise<{ runId: string; seq: number }>;
  /** Gives the model a message at the run's next step. If the run ends first, or there is none, it starts one. */
  steer(
    request: Pick<SendRequest, 'projectId' | 'prompt' | 'images' | 'idempotencyKey'>,
  ): Promise<{ messageId: string }>;
  /** Takes back a steering message or a queued run. Resolves with whether it was still waiting. */
  cancelMessage(message: { projectId: string; messageId: string }): Promise<boolean>;
  /** Starts a run that builds a plan. */
  approvePlan(
    request: Pick<SendRequest, 'projectId' | 'model' | 'idempotencyKey'> & { planId: string },
  ): Promise<{ runId: string; seq: number }>;
  /** Allows or denies a call that waits for approval. The model reads the `reason` of a denial. */
  decide(decision: {
    projectId: string;
    approvalId: string;
    decision: 'allow' | 'deny';
    reason?: string;
  }): Promise<void>;
  answer(answer: { projectId: string; questionId: string; answer: string }): Promise<void>;
  /** Resolves with whether there was a run to abort. */
  abort(projectId: string): Promise<boolean>;
  /**
   * A project's entries after `after` (default 0) and all that follows, with nothing repeated, however often the
   * connection is cut. It goes on until you leave it or `signal` aborts, and throws `not_found` if the project is deleted.
   */
  events(projectId: string, options?: { after?: number; signal?: AbortSignal }): AsyncGenerator<BuildEvent>;
  /** A live view of a project, which need not exist yet. Keep the watcher, since each call makes another. */
  watch(projectId: string): ProjectWatcher;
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

  /** Its key makes it safe to repeat. */
  async function submit<Result>(path: `/${string}`, request: Partial<SendRequest>): Promise<Result> {
    const { idempotencyKey = toBase64(crypto.getRandomValues(new Uint8Array(18))) } = request;
    if (!Array.isArray(request.images ?? [])) throw new BuildloopError('invalid_input', 'images: must be an array.');
    const images = request.images?.map((image) =>
      typeof image === 'string' ? image : toBase64(bytesOf('an image', image)),
    );
    return http.json({ method: 'POST', path, json: { ...request, images, idempotencyKey } }, true);
  }

  return {
    send: (request) => submit('/send', request),
    steer: (request) => submit('/steer', request),
    approvePlan: (request) => submit('/approve-plan', request),
    // These three pick their fields, so that a view's message, approval or question can be spread into them.
    async cancelMessage({ projectId, messageId }) {
      const message = { projectId, messageId };
      return (await http.json<{ cancelled: boolean }>({ method: 'POST', path: '/cancel-message', json: message }))
        .cancelled;
    },
    async decide({ projectId, approvalId, decision, reason }) {
      await http.json({ method: 'POST', path: '/decide', json: { projectId, approvalId, decision, reason } });
    },
    async answer({ projectId, questionId, answer }) {
      await http.json({ method: 'POST', path: '/answer', json: { projectId, questionId, answer } });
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
