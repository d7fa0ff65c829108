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

export interface ChatHandler {
  /**
   * Takes `useChat`'s POST, the GET of `<api>/<id>/stream` with which it resumes, and a DELETE of that, which aborts
   * the run. It never rejects: a refusal or a fault is a response, whose text the page may show.
   */
  fetch(request: Request): Promise<Response>;
}

/**
 * Serves an orchestrator's runs as the AI SDK's UI message streams, for a page that uses `useChat`.
 *
 * @example
 * export const { fetch: GET, fetch: POST, fetch: DELETE } = createChatHandler(builder, { authorize });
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
