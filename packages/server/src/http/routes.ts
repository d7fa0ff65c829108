import { BuildloopError } from '@buildloop/core';
import { type Context, Hono } from 'hono';
import { cors } from 'hono/cors';
import { checkOrigin, isAllowed, requireActor } from '../access.js';
import type { Command } from '../commands/command.js';
import { failureOf } from '../errors.js';
import type { Invocation, Service } from '../service.js';
import { fromText, parseJson, readBody } from './input.js';
import { openApiDocument } from './openapi.js';
import { SSE_HEADERS, sseBody } from './sse.js';

const PREFLIGHT_SECONDS = 7_200;

export function createRoutes(service: Service): Hono {
  const { builder, settings } = service;
  const { basePath, origins, previews } = settings;
  const app = new Hono();
  const fail = (thrown: unknown, c: Context): Response => {
    const { status, error, retryAfterMs } = failureOf(thrown, settings.onError);
    if (retryAfterMs) c.header('retry-after', `${Math.ceil(retryAfterMs / 1000)}`);
    // Or the client would try again on the same connection, and so on the same node.
    if (error.code === 'closed') c.header('connection', 'close');
    return c.json({ error }, status as 400);
  };
  const noRoute = (): BuildloopError =>
    new BuildloopError('not_found', `There is no such route. See ${basePath}/openapi.json.`);
  app.onError(fail);
  app.notFound((c) => fail(noRoute(), c));

  app.use(cors({ origin: [...origins], credentials: true, maxAge: PREFLIGHT_SECONDS }));
  app.use(async (c, next) => {
    // `no-transform` keeps compression, which would buffer a stream, out of the way.
    c.header('cache-control', 'no-cache, no-store, no-transform');
    c.header('x-content-type-options', 'nosniff');
    // There, a generated app's requests would pass for the host's own.
    if (previews?.owns(c.req.header('host') ?? new URL(c.req.url).host)) throw noRoute();
    if (c.req.method !== 'GET' && c.req.method !== 'HEAD') checkOrigin(settings, c.req.raw);
    await next();
  });

  app.get(`${basePath}/health`, async (c) => {
    service.assertOpen();
    await builder.projects.list({ limit: 1 });
    return c.json({ status: 'ok' });
  });
  app.get(`${basePath}/openapi.json`, async (c) => {
    await requireActor(settings, c.req.raw, 'openapi');
    return c.json(openApiDocument(service.commands, basePath));
  });
  app.get(`${basePath}/ws`, async (c) => {
    checkOrigin(settings, c.req.raw);
    await requireActor(settings, c.req.raw, 'connect');
    const message = "This route takes a WebSocket upgrade, which needs server.on('upgrade', handler.upgrade).";
    return c.json({ error: { code: 'invalid_input', message, retryable: false } }, 426);
  });

  for (const command of service.commands) {
    const [method, path] = command.route.split(' ') as [string, string];
    app.on(method, basePath + path, async (c) => {
      const result = await service.invoke(command, await invocationOf(c, command, service));
      if ('json' in result) return c.json(result.json as object);
      if ('stream' in result) return c.body(sseBody(result.stream, settings.keepAliveMs), 200, SSE_HEADERS);
      const disposition = result.mediaType === 'application/zip' ? 'attachment; filename="app.zip"' : 'attachment';
      const headers = { 'content-type': result.mediaType, 'content-disposition': disposition };
      return c.body(result.bytes as Uint8Array<ArrayBuffer>, 200, headers);
    });
  }
  return app;
}

async function invocationOf({ req }: Context, command: Command, { settings }: Service): Promise<Invocation> {
  const { raw: request, method } = req;
  const { limits } = settings;
  const lastId = 'events' in command.output && req.header('last-event-id');
  if (lastId && !/^\d+$/.test(lastId))
    throw new BuildloopError('invalid_input', 'Last-Event-ID: must be the id of an event.');
  // A reconnecting EventSource keeps its first URL, so the header wins.
  const given = {
    ...fromText(command, { ...(method !== 'POST' && req.queries()), ...(lastId && { after: [lastId] }) }),
    ...req.param(),
  };
  const invocation = { request, given, signal: request.signal };

  const { bodyBytes, uploadBytes } = limits;
  const most = command.upload ? uploadBytes : bodyBytes;
  // A body that names its own project is read before its command is authorized, so a large one needs leave first.
  const withLeave = async (): Promise<number> => {
    if (most <= bodyBytes || (await isAllowed(settings, request, 'upload'))) return Math.max(most, bodyBytes);
    const message = `The body is over the limit of ${bodyBytes} bytes. A larger one needs the action "upload" to be allowed.`;
    throw new BuildloopError('too_large', message);
  };
  const body = (): Promise<Uint8Array> =>
    'projectId' in given ? readBody(request, most) : readBody(request, bodyBytes, withLeave);
  if (command.upload === 'bytes') return { ...invocation, readRest: async () => ({ content: await body() }) };
  if (method !== 'POST') return invocation;

  const json = async (): Promise<Record<string, unknown>> => {
    const fields = parseJson(await body(), 'body');
    // To ignore one could do harm: without its `after`, a stream starts a new run.
    const isMisplaced = (name: string): boolean => req.query(name) !== undefined && !(name in fields || name in given);
    const misplaced = Object.keys(command.input.shape).find(isMisplaced);
    if (misplaced) throw new BuildloopError('invalid_input', `${misplaced}: must be in the body, not in the query.`);
    return fields;
  };
  if ('projectId' in given) return { ...invocation, readRest: async () => ({ json: await json() }) };
  return { ...invocation, given: { ...(await json()), ...given } };
}
