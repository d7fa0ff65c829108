import { defineTool, type ModelProvider, memoryBus } from '@buildloop/core';
import { type Client, type ClientOptions, emptyView, reduce } from '@buildloop/core/client';
import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { collect, ofType, until, write } from '../../core/test/runs.js';
import { ask, eventsIn, framesOf, served } from '../test/served.js';

const projectId = 'a:habits';
const APP = 'export const title = "Crème brûlée 🍮";\r\n\n'.repeat(4);
const STEPS = [
  { text: 'This reply breaks off.', calls: [write('src/Lost.tsx', APP)], fault: 'dropped' as const, retryAfterMs: 1 },
  {
    thinking: 'Two files, then a question about the theme.',
    text: 'I will write the title first, and then its style.',
    calls: [write('src/title.ts', APP), write('src/title.css', 'h1 { font-size: 3rem; }'), { name: 'count' }],
    usage: { inputTokens: 10, costUsd: 0.25 },
  },
  { calls: [ask('Which theme?')] },
  { text: 'The app is ready, in the dark theme.', usage: { outputTokens: 5, costUsd: 0.5 } },
];
/** More than the run has events, which the test checks. */
const CUTS = 90;

/** Client options under which the connection breaks when `isLast` says so, with nothing more getting through. */
const cutting = {
  sse: (isLast: () => boolean): Partial<ClientOptions> => ({
    async fetch(request) {
      const response = await fetch(request);
      async function* frames() {
        for await (const frame of framesOf(response)) {
          yield Buffer.from(`${frame}\n\n`);
          if (frame.includes('data: ') && isLast()) return yield Buffer.from('id: 999\ndata: {"type":"te');
        }
      }
      return new Response(ReadableStream.from(frames()), response);
    },
  }),
  websocket: (isLast: () => boolean): Partial<ClientOptions> => ({
    transport: 'websocket',
    WebSocket: class extends WebSocket {
      isCut = false;
      emit(type, data, ...rest) {
        if (type === 'message' && this.isCut) return false;
        const result = super.emit(type, data, ...rest);
        this.isCut ||= type === 'message' && 'event' in JSON.parse(data) && isLast();
        if (this.isCut) this.terminate();
        return result;
      }
    },
  }),
};

function watcher(source: Pick<Client, 'events'>) {
  const leaving = new AbortController();
  const state = { view: emptyView(), seqs: [] as number[] };
  const reading = (async () => {
    for await (const event of source.events(projectId, { signal: leaving.signal })) {
      state.view = reduce(state.view, event);
      if ('seq' in event) state.seqs.push(event.seq);
    }
  })();
  onTestFinished(() => {
    leaving.abort();
    return reading;
  });
  return state;
}

describe.each(['sse', 'websocket'] as const)('a client on %s', (transport) => {
  it('has the view of an uncut one at every moment, after whichever event it is cut', async () => {
    const filesSeen = new Set<string>();
    /** The run goes on only when every client shows what a reader in the server's own process does. */
    async function allAgree() {
      await new Promise((resolve) => setTimeout(resolve, 1));
      const isSame = ({ view }) => JSON.stringify(view) === JSON.stringify(direct.view);
      await vi.waitUntil(() => clients.every(isSame), { timeout: 30_000, interval: 2 }).catch(() => {});
      for (const { view } of clients) expect(view).toEqual(direct.view);
      filesSeen.add(direct.view.file?.content ?? '');
    }
    const script = scriptedModel(STEPS, { chunkSize: 30 });
    const model: ModelProvider = {
      ...script,
      async *stream(request, options) {
        for await (const part of script.stream(request, options)) {
          yield part;
          await allAgree();
        }
      },
    };
    const count = defineTool({
      name: 'count',
      description: 'Prints three lines',
      input: z.object({}),
      access: 'exclusive',
      async execute(_input, { progress }) {
        for (const line of ['one\n', 'two\n', 'three\n']) await allAgree(progress(line));
        return 'Counted.';
      },
    });
    const { builder, client } = await served([], {}, { models: { default: model }, tools: [count] });

    const direct = watcher(builder);
    const cutInFile: string[] = [];
    const received = Array(CUTS + 1).fill(0);
    // The first is never cut.
    const clients = received.map((_, cutAfter) => {
      const isLast = () => {
        if (++received[cutAfter] === cutAfter) cutInFile.push(direct.view.file?.content ?? '');
        return received[cutAfter] === cutAfter;
      };
      return watcher(client(cutting[transport](isLast)));
    });
    builder.on('run_parked', async () => {
      await allAgree();
      await builder.answer({ projectId, questionId: direct.view.questions[0].questionId, answer: 'Dark' });
    });
    const result = await (await builder.send({ projectId, prompt: 'A title' })).result;
    await vi.waitUntil(() => direct.view.run?.status === result.status);
    await allAgree();

    expect(result).toMatchObject({ status: 'completed', changedFiles: ['src/title.css', 'src/title.ts'] });
    expect(direct.view.messages.flatMap(({ calls }) => calls.map(({ status }) => status))).toEqual(
      Array(4).fill('done'),
    );
    for (const { seqs } of clients) expect(seqs).toEqual(direct.seqs);
    expect(received[0]).toBeLessThan(CUTS);
    const isPartial = (text: string) => text !== '' && text !== APP && APP.startsWith(text);
    expect(new Set(cutInFile.filter(isPartial)).size).toBeGreaterThan(3);
    expect(filesSeen).toContain(APP);
  });

  it('gives up on a wrong url', async () => {
    const { client, origin } = await served();
    const events = client({ transport, url: `${origin}/elsewhere` }).events(projectId);
    await expect(collect(events)).rejects.toMatchObject({ code: 'not_found' });
  });

  it('gets each character of a file once, when the server drops the connection after each event', async () => {
    const model = scriptedModel([{ calls: [write('a.ts', APP)], fault: 'stall' }], { chunkSize: 20, delayMs: 40 });
    const { builder, client, sockets } = await served([], {}, { models: { default: model } });
    await builder.send({ projectId, prompt: 'Go' });

    let content = '';
    for await (const event of client({ transport }).events(projectId)) {
      for (const socket of sockets) socket.destroy();
      if (event.type === 'file_streaming_chunk') content += event.delta;
      if (content.length >= APP.length) break;
    }
    expect(content).toBe(APP);
  });
});

it('follows a run for no client that has gone', async () => {
  const bus = memoryBus();
  const subscribe = bus.subscribe.bind(bus);
  let subscriptions = 0;
  bus.subscribe = async (...given) => {
    const leave = await subscribe(...given);
    subscriptions++;
    return () => void leave(subscriptions--);
  };
  const { builder, call } = await served([{ calls: [ask('Which theme?')] }, { text: 'Done.' }], {}, { bus });
  const prompt = { projectId, prompt: 'Go', idempotencyKey: 'once' };
  const run = await builder.send(prompt);
  const [{ questionId }] = ofType(await until(run, 'run_parked'), 'question');
  const before = subscriptions;

  for (let time = 0; time < 10; time++) {
    expect(await (await call('POST /send', prompt)).json()).toMatchObject({ runId: run.id });
    await until(eventsIn(await call('POST /stream', prompt)), 'run_parked');
  }
  await expect.poll(() => subscriptions).toBeLessThanOrEqual(before);
  await builder.answer({ projectId, questionId, answer: 'Dark' });
  expect(await run.result).toMatchObject({ status: 'completed' });
});

it.each(['sse', 'websocket'])(
  'a client on %s that was away is not given a later project with the same id',
  async (transport) => {
    const { builder, client, sockets } = await served(Array(3).fill({ text: 'Done.' }));
    const run = async () => (await builder.send({ projectId, prompt: 'Go' })).result;
    await run();
    const events = client({ transport }).events(projectId);
    while ((await events.next()).value.type !== 'run_finished');
    for (const socket of sockets) socket.destroy();
    await builder.projects.delete(projectId);
    await run();
    await run();

    await expect(events.next()).rejects.toMatchObject({
      code: 'not_found',
      message: expect.stringContaining('used again'),
    });
  },
);
