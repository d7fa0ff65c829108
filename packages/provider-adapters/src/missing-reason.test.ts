import { describe, expect, it } from 'vitest';
import { call, runLoop } from '../test/calls.js';
import { chatEvents, chatSse } from '../test/chat-wire.js';
import { mockApi, openStream } from '../test/mock-api.js';
import { chat, compatible, deepseek, named, tuned } from '../test/providers.js';
import { dataEvents } from '../test/sse.js';

const serve = mockApi();
const events = chatEvents({ text: 'Next I' });
const text = events.slice(0, -2);
const closing = events.at(-1);

describe.each(named([chat, compatible, deepseek, tuned]))(
  'a reply through %s with no finish reason',
  (_name, provider) => {
    const strict = () => provider.connect();
    const lenient = () => provider.connect({ requireFinishReason: false });

    it('is whole when the closing usage chunk came', async () => {
      serve(chatSse([...text, closing]));
      expect(await runLoop(strict())).toMatchObject({ status: 'completed', usage: { outputTokens: 20 } });
    });

    it.each([
      ['the stream just ends', dataEvents(text)],
      ['only [DONE] follows', chatSse(text)],
      ['every chunk has usage', dataEvents(text.map((chunk) => ({ ...chunk, usage: closing.usage })))],
      ['the usage chunk came before the text', dataEvents([closing, ...text])],
    ])('is broken when %s', async (_when, body) => {
      serve(body);
      expect((await call(strict())).error).toMatchObject({ code: 'stream_interrupted', retryable: true });
    });

    it('is whole after only [DONE] with requireFinishReason: false', async () => {
      serve(chatSse(text));
      const { status, history } = await runLoop(lenient());
      expect({ status, content: history[1].content }).toMatchObject({
        status: 'completed',
        content: [{ text: 'Next I' }],
      });
    });

    it('is still broken with that option by a reset, an empty body or an error', async () => {
      const stream = openStream(dataEvents(text));
      serve(stream.response, '', chatSse([...text, { error: { type: 'server_error', message: 'Oops.' } }]));
      expect((await call(lenient(), { onPart: stream.reset })).error.code).toBe('stream_interrupted');
      expect((await call(lenient())).error.code).toBe('stream_interrupted');
      expect((await call(lenient())).error.code).toBe('model_unavailable');
    });
  },
);
