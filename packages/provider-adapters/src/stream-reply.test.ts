import { HttpResponse } from 'msw';
import { describe, expect, it } from 'vitest';
import { call, joined, ofType, PROMPT, REQUEST, runLoop, SYSTEM, save } from '../test/calls.js';
import { CONNECTION, mockApi, openStream } from '../test/mock-api.js';
import { google, providers } from '../test/providers.js';
import { pieces } from '../test/sse.js';
import { standInModel } from '../test/stand-in-model.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const TEXT = 'Voilà: the menu has "pain perdu" 🍞\nEnjoy.';
const FILE = 'export const menu = ["crêpe 🥞", \'tarte\'];\n\t// C:\\bakery\n';

describe.each(providers.map((provider) => [provider.name, provider]))('a reply through %s', (_name, provider) => {
  const model = (options) => provider.connect(options);

  it('streams text in pieces, from one request that holds the prompt and the key', async () => {
    // What comes in one read may be joined, so each piece is sent only once the one before has been passed on.
    const frames = provider.sse({ text: TEXT }).split(/(?<=\n\n)/);
    const unsent = pieces(TEXT);
    const upTo = (piece: string) =>
      frames.splice(0, frames.findIndex((frame) => frame.includes(JSON.stringify(piece))) + 1).join('');
    const stream = openStream(upTo(unsent.shift()));
    const requests = serve(stream.response);
    const { parts } = await call(model(), {
      onPart({ delta }) {
        if (delta && unsent.length > 0) stream.send(upTo(unsent.shift()));
        else if (delta) stream.end(frames.join(''));
      },
    });

    expect(parts.map(({ delta }) => delta).filter(Boolean)).toEqual(pieces(TEXT));
    expect(parts.at(-1)).toMatchObject({ type: 'finish', reason: 'stop' });
    expect(requests).toHaveLength(1);
    const [{ body, headers }] = requests;
    for (const text of [SYSTEM, PROMPT]) expect(JSON.stringify(body)).toContain(JSON.stringify(text));
    expect([...headers.values()].join()).toContain(CONNECTION.apiKey);
    expect(body).not.toHaveProperty('tools');
  });

  it('runs parallel calls and sends back their results, with one request a turn', async () => {
    const calls = [save('a.ts', FILE), save('b.ts'), save('locked')];
    const requests = serve(
      provider.sse({ text: 'Saving.', calls, signature: 'signed' }),
      provider.sse({ text: 'Done.' }),
    );
    const { status, saved, events, usage } = await runLoop(model());

    expect(status).toBe('completed');
    expect(saved).toEqual([calls[0].input, calls[1].input]);
    expect(ofType(events, 'step_finished').map((step) => step.finishReason)).toEqual(['tool_calls', 'stop']);
    expect(usage).toMatchObject({ inputTokens: 200, outputTokens: 40 });
    expect(requests).toHaveLength(2);
    const tools = JSON.stringify(requests[0].body.tools);
    expect(tools).toContain('Saves a file.');
    expect(tools).toContain('"required":["path","content"]');
    expect(tools).not.toContain('streamsFile');
    expect(JSON.stringify(requests[1].body)).toMatch(/Saving\..*Saved a\.ts.*Saved b\.ts.*That file is locked/);
  });

  it('streams a file before the reply has ended', async () => {
    const reply = { calls: [save('menu.ts', FILE)], signature: 'signed' };
    const unsent = provider.head(reply).split(/(?<=\n\n)/);
    // What comes in one read is joined, so the rest waits until a piece of the file has been seen.
    const stream = openStream(unsent.splice(0, provider === google ? unsent.length : unsent.length - 4).join(''));
    serve(stream.response, provider.sse({ text: 'Done.' }));
    let streamed = '';
    const { status, events } = await runLoop(model(), {
      onEvent(event) {
        if (event.type !== 'file_streaming_chunk') return;
        streamed += event.delta;
        stream.send(unsent.splice(0).join(''));
        if (streamed === FILE) stream.end(provider.tail(reply));
      },
    });

    expect(status).toBe('completed');
    expect(joined(events, 'file_streaming_chunk')).toBe(FILE);
    const chunks = ofType(events, 'file_streaming_chunk');
    const [{ callId }] = ofType(events, 'tool_call');
    for (const chunk of chunks) expect(chunk).toMatchObject({ callId, path: 'menu.ts' });
    if (provider !== google) expect(chunks.length).toBeGreaterThan(1);
  });

  it.each([
    ['length', 'length'],
    ['filter', 'content_filter'],
  ])('reports an ending by %s', async (ending, reason) => {
    serve(provider.sse({ text: TEXT, ending }));
    expect((await call(model())).finish).toMatchObject({ reason, usage: { outputTokens: 20 } });
  });

  it('sends maxOutputTokens', async () => {
    const requests = serve(provider.sse({ text: TEXT }));
    await call(model({ maxOutputTokens: 777 }));
    expect(JSON.stringify(requests[0].body)).toMatch(/"max\w*tokens":777\b/i);
  });

  // Gemini never sends part of a call.
  if (provider !== google) {
    it('at the output limit runs the whole call, and refuses the cut one', async () => {
      const calls = [save('a.ts'), { name: 'save', input: '{"path":"b.ts","content":"half of' }];
      serve(provider.sse({ calls, ending: 'length' }), provider.sse({ text: 'Done.' }));
      const { status, saved, events } = await runLoop(model());

      expect(status).toBe('completed');
      expect(saved).toEqual([calls[0].input]);
      expect(ofType(events, 'tool_result').filter(({ isError }) => isError)).toMatchObject([
        { output: expect.stringContaining('output limit') },
      ]);
    });
  }

  it('runs nothing from a stream that ends early, though its call is whole', async () => {
    const requests = serve(provider.head({ calls: [save('a.ts')] }));
    const { status, error, saved } = await runLoop(model());

    expect({ status, code: error?.code, saved }).toEqual({ status: 'failed', code: 'stream_interrupted', saved: [] });
    expect(requests).toHaveLength(1);
  });

  it('reports a connection that is reset in mid-reply', async () => {
    const stream = openStream(provider.head({ text: TEXT }));
    const requests = serve(stream.response);
    const { error } = await call(model(), { onPart: stream.reset });

    expect(error).toMatchObject({ code: 'stream_interrupted', retryable: true });
    expect(requests).toHaveLength(1);
  });

  it.each([
    ['is empty', () => ''],
    ['is a web page', () => HttpResponse.html('<h1>Sign in to this network</h1>')],
    ['holds an event that is not JSON', () => `${provider.head({ text: TEXT })}data: {"oops\n\n${provider.tail({})}`],
  ])('does not take a body that %s for a reply', async (_what, answer) => {
    serve(answer());
    const { error, finish } = await call(model());
    expect(finish).toBeUndefined();
    expect(error).toMatchObject({ code: 'stream_interrupted', retryable: true });
  });

  it('on abort in mid-reply throws the reason and ends the request', async () => {
    const requests = serve(openStream(provider.head({ text: TEXT })).response);
    const controller = new AbortController();
    const reason = new Error('Stopped by the user.');
    const { error, parts } = await call(model(), { signal: controller.signal, onPart: () => controller.abort(reason) });

    expect(error).toBe(reason);
    expect(parts).toHaveLength(1);
    expect(requests[0].signal.aborted).toBe(true);
  });

  it('on abort before the response throws the reason', async () => {
    const controller = new AbortController();
    serve(() => {
      controller.abort('enough');
      return new Promise(() => {});
    });
    expect((await call(model(), { signal: controller.signal })).error).toBe('enough');
  });

  it('ends the request when the reader leaves', async () => {
    const requests = serve(openStream(provider.head({ text: TEXT })).response);
    for await (const _part of model().stream(REQUEST, { signal: new AbortController().signal })) break;
    expect(requests[0].signal.aborted).toBe(true);
  });
});

describe('abort', () => {
  it('makes no call if the signal has already fired', async () => {
    const model = standInModel();
    const { error } = await call(fromAiSdk(model), { signal: AbortSignal.abort('early') });
    expect({ error, calls: model.calls }).toEqual({ error: 'early', calls: [] });
  });

  it('cancels the stream of a model that ignores its signal', async () => {
    const controller = new AbortController();
    let cancelled = false;
    const source = {
      pull: () => queueMicrotask(() => controller.abort('enough')),
      cancel() {
        cancelled = true;
      },
    };
    const doStream = async () => ({ stream: new ReadableStream(source, { highWaterMark: 0 }) });
    const { error } = await call(fromAiSdk(standInModel([], { doStream })), { signal: controller.signal });
    expect({ error, cancelled }).toEqual({ error: 'enough', cancelled: true });
  });
});
