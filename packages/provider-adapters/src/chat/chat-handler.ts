import { ActorLimits, BuildloopError, type Orchestrator } from '@buildloop/core';
import { checkInput, invalidInput } from '../check-input.js';
import { guarded } from '../error-listener.js';
import { type Permit, permitFor } from './access.js';
import { errorResponse } from './error-response.js';
import { eventStream } from './event-stream.js';
import { openSegment } from './open-segment.js';
import { type ChatHandlerOptions, optionsSchema } from './options.js';
import { readRequest } from './read-request.js';
import { segmentChunks } from './segment-chunks.js';

const DEFAULT_KEEP_ALIVE_MS = 15_000;
const WHAT = 'createChatHandler()';

/** The request handler that `createChatHandler()` returns. */
export interface ChatHandler {
  /**
   * Handles a request from `useChat`. `POST <api>` sends a message, `GET <api>/<id>/stream` resumes the stream, and
   * `DELETE <api>/<id>/stream` aborts the run. The promise never rejects. An error becomes a response whose text is
   * safe to show on the page.
   */
  fetch(request: Request): Promise<Response>;
}

/**
 * Creates a handler that serves an orchestrator's runs as AI SDK UI message streams, for a page that uses `useChat`.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { createChatHandler } from '@buildloop/provider-adapters/chat';
 *
 * // In Next.js: app/api/chat/[[...path]]/route.ts
 * export const { fetch: GET, fetch: POST, fetch: DELETE } = createChatHandler(builder, { authorize });
 * ```
 */
export function createChatHandler(builder: Orchestrator, options: ChatHandlerOptions): ChatHandler {
  if (typeof builder?.activeRun !== 'function') throw invalidInput(WHAT, 'The first argument must be an Orchestrator.');
  checkInput(WHAT, optionsSchema, options ?? {});
  const { authorize, previews, keepAliveMs = DEFAULT_KEEP_ALIVE_MS } = options;
  const onError = guarded(options.onError);
  const limits = new ActorLimits(builder.projects, options.limits);

  async function previewUrlOf(projectId: string): Promise<string | undefined> {
    if (!previews) return undefined;
    const project = await builder.projects.get(projectId);
    if (!project) throw new BuildloopError('not_found', 'The project has been deleted.');
    return previews.urlOf(project);
  }

  async function respond(request: Request, permit: Permit): Promise<Response> {
    const asked = await readRequest(request, permit);
    const segment = await openSegment(builder, asked, permit, limits);
    if (!segment) return new Response(null, { status: 204, headers: { 'cache-control': 'no-store' } });
    const release = (): void => segment.run.detach();
    try {
      const chunks = segmentChunks(segment, await previewUrlOf(asked.projectId));
      return eventStream(chunks, { keepAliveMs, signal: request.signal, release });
    } catch (error) {
      release();
      throw error;
    }
  }

  return {
    fetch: (request) =>
      respond(request, permitFor(request, authorize)).catch((error: unknown) => errorResponse(error, onError)),
  };
}
