import { EventSourceParserStream } from 'eventsource-parser/stream';
import { COMMANDS } from '../protocol/commands.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { BuildEvent } from '../protocol/events.js';
import { fromWire, type Http, networkError, toBase64, type WireError } from './http.js';
import { callOf } from './methods.js';
import type { ClientOptions, SocketLike } from './options.js';

interface Connecting {
  projectId: string;
  after: number;
  lastRun?: string;
  /** Ends the connection. */
  signal: AbortSignal;
  /** Called for all that arrives, keep-alives included. */
  onActivity(): void;
}

/** Resolves once the server has accepted, with the events of that one connection. */
export type Transport = (connecting: Connecting) => Promise<ReadableStream<BuildEvent>>;

export function sseTransport(http: Http): Transport {
  return async ({ projectId, after, lastRun, signal, onActivity }) => {
    const { body, headers } = await http.open({ ...callOf(COMMANDS.events, { projectId, after, lastRun }), signal });
    if (!body || !headers.get('content-type')?.startsWith('text/event-stream'))
      throw networkError('The server did not answer with an event stream.');
    const activity = new TransformStream<string, string>({
      transform(text, stream) {
        onActivity();
        stream.enqueue(text);
      },
    });
    return body
      .pipeThrough(new TextDecoderStream(), { signal })
      .pipeThrough(activity)
      .pipeThrough(new EventSourceParserStream())
      .pipeThrough(new TransformStream({ transform: ({ data }, stream) => stream.enqueue(JSON.parse(data)) }));
  };
}

export function socketTransport(http: Http, options: ClientOptions): Transport {
  return async (connecting) => {
    const { WebSocket: Socket = (globalThis as Pick<ClientOptions, 'WebSocket'>).WebSocket } = options;
    if (!Socket)
      throw new BuildloopError(
        'invalid_input',
        'This runtime has no global WebSocket. Pass a WebSocket class as the WebSocket option.',
      );
    const token = await http.token();
    // A browser cannot set a header here, and a token in the URL would end up in logs.
    const bearer = token ? [`bearer.${base64url(token)}`] : [];
    const events = await watchOn(
      new Socket(http.urlOf('/ws').href.replace(/^http/, 'ws'), ['buildloop', ...bearer]),
      connecting,
    );
    if (events) return events;

    // Nor does a browser tell why an upgrade failed, so the same route is asked over HTTP.
    const ask = (path: string): Promise<unknown> =>
      http.request({ method: 'GET', path, signal: connecting.signal }, (response) => response.text(), false);
    const why = await ask('/ws').catch((error: unknown) => error);
    if (hasCode(why, 'forbidden')) throw why;
    // That route refuses all plain requests, so it takes another to show a wrong url.
    await ask('/health');
    throw networkError('The WebSocket did not open.');
  };
}

function base64url(text: string): string {
  return toBase64(new TextEncoder().encode(text)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Gives nothing if the socket closes before the server has answered. */
function watchOn(
  socket: SocketLike,
  { projectId, after, lastRun, signal, onActivity }: Connecting,
): Promise<ReadableStream<BuildEvent> | undefined> {
  return new Promise((resolve, reject) => {
    const events = new ReadableStream<BuildEvent>({
      start(stream) {
        let isOver = false;
        const end = (): void => {
          if (isOver) return;
          isOver = true;
          stream.close();
          socket.close();
          resolve(undefined);
        };
        const receive = (message: { event?: BuildEvent; result?: object; error?: WireError; ended?: true }): void => {
          onActivity();
          if (message.event) stream.enqueue(message.event);
          if (message.result) resolve(events);
          if (message.error) reject(fromWire(message.error));
          if (message.error || message.ended) end();
        };
        socket.addEventListener('open', () =>
          socket.send(JSON.stringify({ id: 1, command: 'events', input: { projectId, after, lastRun } })),
        );
        socket.addEventListener('message', ({ data }) => isOver || receive(JSON.parse(String(data))));
        socket.addEventListener('close', end);
        socket.addEventListener('error', end);
        signal.addEventListener('abort', end);
        if (signal.aborted) end();
      },
    });
  });
}
