import type { BuildEvent } from '@buildloop/core';
import { createClient } from '@buildloop/core/client';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

export type Transport = 'sse' | 'websocket';

/** One stream as the server sent it, before the client could drop a repeat. */
interface Connection {
  port: number;
  after: number;
  seqs: number[];
}

/** The real client, following one project. It uses the first port until that fails, and then the next, as through a balancer. */
export function tappedClient(projectId: string, transport: Transport, ports: number[]) {
  const connections: Connection[] = [];
  const events: BuildEvent[] = [];
  let turn = 0;

  function route(address: string) {
    const port = ports[turn % ports.length];
    const failOver = (): void => void (ports[turn % ports.length] === port && turn++);
    return { url: Object.assign(new URL(address), { port }), port, failOver };
  }

  function tap(port: number, after: number): (event?: BuildEvent) => void {
    const seqs: number[] = [];
    connections.push({ port, after, seqs });
    return (event) => void (event && 'seq' in event && seqs.push(event.seq));
  }

  async function tappedFetch(request: Request): Promise<Response> {
    const { url, port, failOver } = route(request.url);
    const { method, headers, signal } = request;
    const body = request.body && (await request.arrayBuffer());
    const response = await fetch(url, { method, headers, signal, body }).catch((error: unknown) => {
      failOver();
      throw error;
    });
    if (!response.ok || !url.pathname.includes('/events/')) return response;

    const receive = tap(port, Number(url.searchParams.get('after')));
    const decoder = new TextDecoder();
    let unfinished = '';
    const copier = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream) {
        const frames = (unfinished + decoder.decode(bytes, { stream: true })).split('\n\n');
        unfinished = frames.pop() ?? '';
        for (const frame of frames) receive(JSON.parse(/^data: (.*)/m.exec(frame)?.[1] ?? 'null'));
        stream.enqueue(bytes);
      },
    });
    return new Response(response.body?.pipeThrough(copier), response);
  }

  class TappedSocket extends WebSocket {
    private readonly port: number;

    constructor(address: string, protocols: string[]) {
      const { url, port, failOver } = route(address);
      super(url, protocols);
      this.port = port;
      this.on('error', failOver);
    }

    override send(command: string): void {
      const receive = tap(this.port, JSON.parse(command).input.after);
      this.on('message', (data) => receive(JSON.parse(String(data)).event));
      super.send(command);
    }
  }

  const client = createClient({
    url: `http://127.0.0.1:${ports[0]}/vibe`,
    transport,
    fetch: tappedFetch,
    WebSocket: TappedSocket,
  });
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const following = (async () => {
    for await (const event of client.events(projectId, { signal: leaving.signal })) events.push(event);
  })();

  return {
    projectId,
    transport,
    client,
    connections,
    events,
    entries: () => events.filter((event) => 'seq' in event),
    saw: (type: BuildEvent['type']) => events.some((event) => event.type === type),
    send: () => client.send({ projectId, prompt: `Build ${projectId}.`, type: 'light' }),
    read: async (path: string) => new TextDecoder().decode(await client.files.read(projectId, path)),
    leave() {
      leaving.abort();
      return following;
    },
  };
}
