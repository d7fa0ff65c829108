import type { OrchestratorOptions } from '@buildloop/core';
import { type ClientOptions, createClient } from '@buildloop/core/client';
import type { ScriptedStep } from '@buildloop/core/testing';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { scriptedBuilder } from '../../core/test/runs.js';
import { type Authorize, createHandler, type HandlerOptions } from '../src/index.js';
import { listen } from './preview-servers.js';

export const DONE = { text: 'Done.' };
export const ask = (question: string) => ({ name: 'ask_user', input: { question, options: ['Dark', 'Light'] } });

/** The bearer token is the tenant's name, and a tenant owns the projects whose ids start with that and a colon. */
export const byTenant: Authorize = (request, { projectId }) => {
  const id = request.headers.get('authorization')?.match(/^Bearer (\w+)$/)?.[1];
  return id !== undefined && (projectId === undefined || projectId.startsWith(`${id}:`)) && { id };
};

/** A handler on loopback, over a scripted model and the in-memory sandbox. Requests are the tenant `a`'s unless they say otherwise. */
export async function served(
  steps: ScriptedStep[] = [],
  options: Partial<HandlerOptions> = {},
  builderOptions: Partial<OrchestratorOptions> = {},
) {
  const { builder, model } = scriptedBuilder(steps, builderOptions);
  const faults: unknown[] = [];
  const authorize = vi.fn(options.authorize ?? byTenant);
  const handler = createHandler(builder, { onError: (error) => faults.push(error), ...options, authorize });
  const { server, url: origin, sockets } = await listen(handler.listener);
  server.on('upgrade', handler.upgrade);
  onTestFinished(handler.close);
  const url = `${origin}/vibe`;

  /** `route` is like `POST /send`. A plain object is sent as JSON. */
  function call(route: string, body?: unknown, headers: Record<string, string> = {}) {
    const [method, path] = route.split(' ');
    const isJson = body?.constructor === Object;
    const init = { method, headers: { authorization: 'Bearer a', ...headers }, duplex: 'half' };
    return fetch(url + path, { ...init, body: isJson ? JSON.stringify(body) : (body as BodyInit) });
  }

  return {
    builder,
    model,
    handler,
    authorize,
    faults,
    server,
    sockets,
    origin,
    url,
    call,
    client: (more: Partial<ClientOptions> = {}) => createClient({ url, token: 'a', WebSocket, ...more }),
    socket: (headers: Record<string, string> = { authorization: 'Bearer a' }) => openSocket(`${url}/ws`, headers),
  };
}

/** Rejects with the status if the upgrade is refused. */
export async function openSocket(url: string, headers: Record<string, string>) {
  const raw = new WebSocket(url.replace(/^http/, 'ws'), { headers });
  const received = [];
  raw.on('message', (data) => received.push(JSON.parse(String(data))));
  await new Promise((resolve, reject) => raw.on('open', resolve).on('error', reject));
  onTestFinished(() => raw.terminate());
  let ids = 0;
  return {
    raw,
    received,
    /** Gives the first reply. */
    command(command: string, input: object = {}, id: string | number = ++ids) {
      const before = received.length;
      raw.send(JSON.stringify({ id, command, input }));
      const reply = () => received.slice(before).find((message) => message.id === id && !message.event);
      return vi.waitUntil(reply, { timeout: 30_000, interval: 2 });
    },
    eventsOf: (id: string | number) =>
      received.filter((message) => message.id === id).flatMap(({ event }) => event ?? []),
  };
}

/** The frames of an event stream, each without its blank line. */
export async function* framesOf({ body }: Response): AsyncGenerator<string> {
  let rest = '';
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const frames = (rest + text).split('\n\n');
    rest = frames.pop();
    yield* frames;
  }
}

export async function* eventsIn(response: Response) {
  for await (const frame of framesOf(response)) {
    const data = /^data: (.*)$/m.exec(frame)?.[1];
    if (data) yield JSON.parse(data);
  }
}

export async function refusalOf(answer: Response | Promise<Response>) {
  const response = await answer;
  return { status: response.status, ...(await response.json()).error };
}
