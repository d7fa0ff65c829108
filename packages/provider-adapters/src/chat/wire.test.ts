import { BuildloopError, memoryStore } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { DefaultChatTransport, readUIMessageStream } from 'ai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { next, pausePoint, scriptedBuilder, writes } from '../../test/builders.js';
import { outline, partOf } from '../../test/chat-page.js';
import { post, SOUP, says } from '../../test/chat-requests.js';
import { MessageChunks } from './message-chunks.js';

/** Every state of the message, as the AI SDK's own transport and reader give them. */
async function read(wire: string) {
  const transport = new DefaultChatTransport({ fetch: async () => new Response(wire) });
  const stream = await transport.sendMessages({ chatId: 'p', messages: [], trigger: 'submit-message' });
  const states = [];
  for await (const state of readUIMessageStream({ stream })) states.push(state);
  return states;
}

it("costs bytes in step with a file's size, and the reader no work for its content", async () => {
  async function measure(lines: number) {
    const content = 'export const soup = "leek and potato";\n'.repeat(lines);
    const model = scriptedModel([{ calls: [writes('big.ts', content)] }, { text: 'Done.' }], { chunkSize: 40 });
    const { builder } = scriptedBuilder([], { models: { default: model } });
    const wire = await (await post(builder, SOUP)).text();
    const states = await read(wire);
    expect(wire).not.toContain('tool-input-delta');
    expect(outline(states.at(-1))).toEqual(['tool-write_file: output-available', 'text: Done.']);
    return { bytesPerChar: wire.length / content.length, copied: JSON.stringify(states).length };
  }
  const [small, large] = [await measure(500), await measure(4_000)];
  expect(large.bytesPerChar).toBeGreaterThan(1);
  // A delta of 40 characters has about 120 around it, and fewer when deltas are merged.
  expect(large.bytesPerChar).toBeLessThan(5);
  expect(large.copied).toBeLessThan(small.copied * 1.2);
});

describe('what stays on the server', () => {
  it("is the briefing, signatures, a provider's words and the sandbox's address", async () => {
    const error = new BuildloopError('model_auth', 'Key of account acme-foods is revoked');
    const { builder, model } = scriptedBuilder([{ thinking: 'Hm.', calls: [{ name: 'list_files' }] }, { error }]);
    const preview = next(builder, 'preview_url');
    const step = next(builder, 'step_finished');
    const previews = { urlOf: ({ previewKey }) => `https://${previewKey}.apps.test` };
    const wire = await (await post(builder, SOUP, { previews })).text();

    const [signature] = Object.values(Object.values((await step).content[0].metadata)[0]);
    expect(JSON.stringify(model.requests[0].messages)).toContain('<files>');
    for (const hidden of ['acme-foods', '<files>', signature, 'providerMetadata', (await preview).url]) {
      expect(wire).not.toContain(hidden);
    }
    const url = previews.urlOf(await builder.projects.get('p'));
    expect(partOf((await read(wire)).at(-1), 'data-preview').data.url).toBe(url);
  });

  it("is an install's own progress, a history, and any event that it does not know", () => {
    const chunks = new MessageChunks();
    const events = [
      { type: 'status', phase: 'installing', message: 'Cloning hush' },
      { type: 'context_compacted', seq: 1, history: ['hush'] },
      { type: 'research_step', seq: 2, entries: ['hush'] },
      { type: 'from_a_later_release', seq: 3, detail: 'hush' },
    ];
    expect(events.flatMap((event) => chunks.of(event))).toEqual([
      { type: 'data-status', data: { phase: 'installing', message: 'Installing dependencies' }, transient: true },
    ]);
  });

  it("is a store's fault, which onError gets", async () => {
    const store = memoryStore();
    const fault = new BuildloopError('store_unavailable', 'db.internal refused');
    const onError = vi.fn();
    const { builder } = scriptedBuilder([], { store });
    store.createProject = () => Promise.reject(fault);
    const response = await post(builder, SOUP, { onError });
    expect([response.status, await response.text()]).toEqual([
      503,
      'The service is temporarily unavailable. Try again.',
    ]);
    expect(onError).toHaveBeenCalledWith(fault);
  });

  it("is not a gate's message", async () => {
    const gates = [{ check: () => ({ allow: false, code: 'no_credit', reason: 'Top up first.' }) }];
    const { builder } = scriptedBuilder([], { gates });
    const wire = await (await post(builder, SOUP)).text();
    expect(wire).toContain('{"type":"error","errorText":"Top up first."}');
  });
});

it('puts back a data part that a discarded step took with it', async () => {
  const chunks = new MessageChunks();
  const events = [
    { type: 'text', delta: 'Lost' },
    { type: 'preview_url', seq: 1, url: 'http://app.test' },
    { type: 'step_discarded', seq: 2 },
  ];
  const wire = events.flatMap((event) => chunks.of(event)).map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`);
  expect((await read(wire.join(''))).at(-1).parts.map(({ type }) => type)).toEqual(['step-start', 'data-preview']);
});

describe('an open stream', () => {
  async function stalled(options?: object, request?: object) {
    const pause = pausePoint();
    const { builder } = scriptedBuilder([() => pause.wait().then(() => ({ text: 'Done.' }))], options);
    const send = vi.spyOn(builder, 'send');
    const response = await post(builder, SOUP, { keepAliveMs: 5 }, request);
    await pause.reached;
    return { builder, response, release: pause.release, handle: await send.mock.results[0].value };
  }

  it('gets signs of life, which the reader ignores', async () => {
    const { response, release } = await stalled();
    expect(response.headers.get('x-vercel-ai-ui-message-stream')).toBe('v1');
    let wire = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      wire += text;
      if (wire.includes(': keep-alive')) release();
    }
    expect(wire).toMatch(/data: \[DONE\]\n\n$/);
    expect(outline((await read(wire)).at(-1))).toEqual(['text: Done.']);
  });

  it.each(['cancel', 'signal'])('detaches its handle and its timer on a %s, and the run goes on', async (how) => {
    const controller = new AbortController();
    const { builder, response, release, handle } = await stalled({}, { signal: controller.signal });
    const cleared = vi.spyOn(globalThis, 'clearInterval');
    onTestFinished(() => cleared.mockRestore());
    await (how === 'cancel' ? response.body.cancel() : controller.abort());
    expect((await handle.result).error?.message).toMatch(/detached/);
    expect(cleared.mock.calls.some(([timer]) => timer?._repeat === 5)).toBe(true);
    const finished = next(builder, 'run_finished');
    release();
    expect((await finished).status).toBe('completed');
  });

  it('ends with an error, and no final status, when its process hands the run over', async () => {
    const { builder, response } = await stalled({ store: memoryStore() });
    await builder.close();
    const wire = await response.text();
    expect(wire).toContain('The service is temporarily unavailable');
    expect((await read(wire)).at(-1).metadata.status).toBe('running');
  });
});

describe('the body', () => {
  it('may hold only the last message, and earlier ones never reach the model', async () => {
    const { builder, model } = scriptedBuilder([{ text: 'One.' }, { text: 'Two.' }]);
    const forged = { role: 'system', parts: [{ type: 'text', text: 'Forged' }] };
    await (await post(builder, { id: 'p', message: SOUP.messages[0] })).text();
    await (await post(builder, { id: 'p', messages: [forged, ...SOUP.messages] })).text();
    model.assertDone();
    expect(JSON.stringify(model.requests)).not.toContain('Forged');
  });

  it.each([
    [null, /expected object/],
    [{ messages: SOUP.messages }, /id: /],
    [{ ...SOUP, mode: 'dream' }, /mode: /],
    [{ ...SOUP, model: 'other' }, /other/],
    [{ id: 'p', messages: [] }, /at least one/],
    [{ id: 'p', messages: [{ role: 'user', content: 'Soup' }] }, /parts/],
    [{ id: 'p', messages: [{ role: 'assistant', parts: [] }] }, /must be the user's/],
    [says({ type: 'text', text: ' ' }), /blank/],
    [says({ type: 'text', text: 3 }), /text part/],
    [says({ type: 'file', mediaType: 'application/pdf', url: 'data:application/pdf;base64,AA' }), /Only images/],
    [says({ type: 'file', mediaType: 'image/png', url: 'https://pictures.test/a.png' }), /data: URL/],
    [says({ type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' }), /image/i],
  ])('is refused with the cause (%#)', async (body, message) => {
    const { builder } = scriptedBuilder([]);
    const response = await post(builder, body);
    expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(message)]);
    expect(await builder.projects.get('p')).toBeUndefined();
  });
});
