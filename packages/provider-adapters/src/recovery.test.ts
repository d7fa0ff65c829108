import { HttpResponse } from 'msw';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { call, joined, ofType, runLoop, save } from '../test/calls.js';
import { googleEvents } from '../test/google-wire.js';
import { eventStream, mockApi, openStream } from '../test/mock-api.js';
import { anthropic, anthropics, google, named, providers, responses } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const retry = { maxRetries: 2, baseDelayMs: 1 };
const DONE = { text: 'Done.' };

/** The text that a client is left with, if it clears its draft when a step is discarded. */
const shown = (events) =>
  joined(events.slice(events.findLastIndex(({ type }) => type === 'step_discarded') + 1), 'text');

it.each(named(anthropics))(
  'an overload late in a stream of %s is retried: its call runs once',
  async (_name, provider) => {
    const reply = { text: 'Building.', calls: [save('a.ts')] };
    const overloaded = provider.frame([{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }]);
    serve(provider.head({ ...reply, text: 'Buil' }) + overloaded, provider.sse(reply), provider.sse(DONE));
    const { status, saved, events } = await runLoop(provider.connect(), { retry });

    expect({ status, saved }).toEqual({ status: 'completed', saved: [save('a.ts').input] });
    expect(shown(events)).toBe('Building.Done.');
  },
);

describe.each(named(providers))('a run on %s', (_name, provider) => {
  const model = () => provider.connect();

  it('retries a stream that closes in mid-sentence', async () => {
    serve(provider.head({ text: 'Next I' }), provider.sse(DONE));
    const { status, events } = await runLoop(model(), { retry });
    expect({ status, text: shown(events) }).toEqual({ status: 'completed', text: 'Done.' });
  });

  it('ends once, with no unhandled rejection, when aborted with a string while the body hangs', async () => {
    const unhandled = vi.fn();
    process.on('unhandledRejection', unhandled);
    onTestFinished(() => void process.off('unhandledRejection', unhandled));
    const controller = new AbortController();
    const requests = serve(() => {
      // The delay lets the headers arrive. The outcome must be the same if they have not.
      setTimeout(() => controller.abort('enough'), 20);
      return openStream('').response;
    });
    const { status, events } = await runLoop(model(), { retry, signal: controller.signal });
    await new Promise(setImmediate);

    expect(status).toBe('aborted');
    expect(ofType(events, 'run_finished')).toHaveLength(1);
    expect(requests.map(({ signal }) => signal.aborted)).toEqual([true]);
    expect(unhandled).not.toHaveBeenCalled();
  });
});

it("retries Gemini's malformed call that holds only a signature, then fails by name", async () => {
  const malformed = google.frame(googleEvents({ signature: 'signed' }, 'MALFORMED_FUNCTION_CALL'));
  const requests = serve(malformed, malformed, malformed);
  const { status, error } = await runLoop(fromAiSdk(google.model()), { retry });

  expect(status).toBe('failed');
  expect(error.message).toContain('MALFORMED_FUNCTION_CALL');
  expect(requests).toHaveLength(3);
});

describe('pings', () => {
  const withPings = { providerOptions: { anthropic: { includePings: true } } };
  const pingOf = (provider) => `: ping\n\n${anthropics.includes(provider) ? provider.frame([{ type: 'ping' }]) : ''}`;

  it.each(named(providers))('from %s yield nothing', async (_name, provider) => {
    const model = provider.connect(anthropics.includes(provider) ? withPings : {});
    serve(provider.sse(DONE), provider.head(DONE) + pingOf(provider).repeat(3) + provider.tail(DONE));
    const plain = await call(model);
    expect(plain.finish).toBeDefined();
    expect(await call(model)).toEqual(plain);
  });

  it('do not keep a stalled stream alive: it is ended and retried', async () => {
    const stream = openStream(anthropic.head({ text: 'Next I' }));
    const pinging = setInterval(() => stream.send(pingOf(anthropic)), 100);
    onTestFinished(() => clearInterval(pinging));
    const requests = serve(stream.response, anthropic.sse(DONE));
    const { status, events } = await runLoop(fromAiSdk(anthropic.model()), { retry, stallTimeoutMs: 1000 });

    expect({ status, text: shown(events) }).toEqual({ status: 'completed', text: 'Done.' });
    expect(requests[0].signal.aborted).toBe(true);
  });
});

describe('a 429', () => {
  const throttled = (seconds: string) =>
    HttpResponse.json({ error: { message: 'Quota exceeded.' } }, { status: 429, headers: { 'retry-after': seconds } });
  const model = () => fromAiSdk(responses.model());

  it('with a short wait is waited out, with a status', async () => {
    serve(throttled('1'), responses.sse(DONE));
    const { status, events } = await runLoop(model(), { retry });
    expect(status).toBe('completed');
    expect(ofType(events, 'status')).not.toEqual([]);
  });

  it('with a wait of days fails the run, with no second request', async () => {
    const requests = serve(throttled('900000'));
    expect(await runLoop(model(), { retry })).toMatchObject({ status: 'failed', error: { code: 'rate_limited' } });
    expect(requests).toHaveLength(1);
  });

  it('with a wait of days goes to the fallback', async () => {
    const requests = serve(throttled('900000'), anthropic.sse(DONE));
    const { status } = await runLoop(model(), { retry, fallback: fromAiSdk(anthropic.model()) });
    expect(status).toBe('completed');
    expect(requests.map(({ body }) => body.model)).toEqual(['gpt-5.4-mini', 'claude-haiku-4-5']);
  });
});

describe("OpenAI's reasoning", () => {
  const reply = { thinking: 'Plan.', signature: 'encrypted', text: 'Saving.', calls: [save('a.ts')] };
  const model = () => fromAiSdk(responses.model());

  it('is not sent without its follower after an abort', async () => {
    const alone = responses.head({ thinking: 'Plan.', signature: 'encrypted' });
    const requests = serve(openStream(alone).response, responses.sse(DONE));
    const controller = new AbortController();
    const onEvent = ({ type }) => type === 'thinking' && setImmediate(() => controller.abort());
    const first = await runLoop(model(), { signal: controller.signal, onEvent });
    const second = await runLoop(model(), { history: first.history });

    expect([first.status, second.status]).toEqual(['aborted', 'completed']);
    expect(JSON.stringify(requests[1].body.input)).not.toMatch(/rs_1|encrypted/);
  });

  it('goes whole to a server that stores nothing', async () => {
    const bare = (item) => item.type === 'item_reference' || (item.type === 'reasoning' && !item.encrypted_content);
    const requests = serve(responses.sse(reply), () =>
      requests[1].body.input.some(bare)
        ? HttpResponse.json({ error: { message: "Item with id 'rs_1' not found." } }, { status: 404 })
        : eventStream(responses.sse(DONE)),
    );
    expect((await runLoop(model())).status).toBe('completed');
    expect(ofType(requests[1].body.input, 'reasoning')).toMatchObject([{ encrypted_content: 'encrypted' }]);
  });

  it('is left out of one more try when the server refuses it', async () => {
    const refused = HttpResponse.json({ error: { message: "Item with id 'rs_1' not found." } }, { status: 404 });
    const requests = serve(responses.sse(reply), refused, responses.sse(DONE));
    expect((await runLoop(model(), { retry })).status).toBe('completed');
    expect(JSON.stringify(requests[2].body.input)).not.toMatch(/rs_1|msg_1|fc_0/);
  });
});
