import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { publicError } from '@buildloop/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { anthropicEvents } from '../test/anthropic-wire.js';
import { ofType, runLoop } from '../test/calls.js';
import { CONNECTION } from '../test/mock-api.js';
import { anthropic, google, responses, tuned } from '../test/providers.js';
import { responsesEvents } from '../test/responses-wire.js';
import { chatCompletions, fromAiSdk } from './index.js';

// Default settings throughout, on a fake clock, with the real provider packages and a stand-in for `fetch`.
beforeEach(() => void vi.useFakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => vi.useRealTimers());

const REPLY = { thinking: '', signature: 'signed', text: 'Done.' };
const split = ({ frame }, events) => [frame(events.slice(0, 2)), frame(events.slice(2))];

/** `halves` are a reply up to where the model thinks, and from there on. */
const SERVICES = {
  Claude: {
    connect: (fetch) => fromAiSdk(createAnthropic({ ...CONNECTION, fetch })('claude-sonnet-5-5')),
    halves: split(anthropic, anthropicEvents(REPLY)),
    ping: anthropic.frame([{ type: 'ping' }]),
  },
  GPT: {
    connect: (fetch) => fromAiSdk(createOpenAI({ ...CONNECTION, fetch })('gpt-5.4-mini')),
    halves: split(responses, responsesEvents(REPLY)),
  },
  Gemini: {
    connect: (fetch) => fromAiSdk(createGoogleGenerativeAI({ ...CONNECTION, fetch })('gemini-3-flash-preview')),
    halves: [google.head({ text: 'One moment.' }), google.sse({ text: 'Done.' })],
  },
  'a Chat Completions server': {
    connect: (fetch) => chatCompletions({ ...CONNECTION, model: 'gpt-5.4-mini', fetch }),
    halves: [tuned.head({ text: 'One moment.' }), tuned.sse({ text: 'Done.' })],
  },
};

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function thinkingFor(ms, { halves, ping = ': keep-alive\n\n' }, signal) {
  async function* body() {
    yield halves[0];
    for (let waited = 0; waited < ms && !signal.aborted; waited += 10_000) yield sleep(10_000).then(() => ping);
    yield halves[1];
  }
  const bytes = ReadableStream.from(body()).pipeThrough(new TextEncoderStream());
  return new Response(bytes, { headers: { 'content-type': 'text/event-stream' } });
}

const refusal = (status, message) =>
  Response.json({ type: 'error', error: { type: 'some_error', status: 'SOME', code: status, message } }, { status });

async function run(service, answer) {
  const times = [];
  const fetch = async (_url, { signal }) => times.push(Date.now()) && answer(signal);
  let result: Awaited<ReturnType<typeof runLoop>> | undefined;
  const running = runLoop(service.connect(fetch), { retry: undefined }).then((ended) => (result = ended));
  while (!result && Date.now() < 3_600_000) {
    await new Promise(setImmediate);
    await vi.advanceTimersToNextTimerAsync();
  }
  return { ...(await running), times };
}

describe.each(Object.entries(SERVICES))('a run on %s', (_name, service) => {
  it.each([200_000, 800_000])('outlasts %i ms of silent thinking, and shows it', async (ms) => {
    const { status, times, events } = await run(service, (signal) => thinkingFor(ms, service, signal));
    expect([status, times]).toEqual(['completed', [0]]);
    const statuses = ofType(events, 'status');
    expect(statuses).toContainEqual({
      type: 'status',
      phase: 'model_silent',
      message: expect.stringMatching(/silent for 3 min 15 s$/),
    });
    expect(statuses.at(-1).phase).toBe('calling_model');
  });

  it('gives up a stream that only pings, and counts what it was sent', async () => {
    const { error, times, usage } = await run(service, (signal) =>
      thinkingFor(Number.POSITIVE_INFINITY, service, signal),
    );
    expect(publicError(error).message).toBe('The model was silent for 15 min. Try again, or ask for a smaller change.');
    expect([error.code, times.length, usage.estimated]).toEqual(['stream_stalled', 2, true]);
    expect(usage.costUsd).toBeGreaterThan(0);
  });

  it('waits as long as a 429 says in words', async () => {
    const { status, times } = await run(service, (signal) =>
      Date.now() < 21_400
        ? refusal(429, 'Rate limit reached. Please try again in 21.4s.')
        : thinkingFor(0, service, signal),
    );
    expect([status, times]).toEqual(['completed', [0, 21_400]]);
  });

  it('outlasts two minutes of 529, even with the shortest waits', async () => {
    const random = vi.spyOn(Math, 'random').mockReturnValue(0.999);
    const { status } = await run(service, (signal) =>
      Date.now() <= 120_000 ? refusal(529, 'Overloaded') : thinkingFor(0, service, signal),
    );
    random.mockRestore();
    expect(status).toBe('completed');
  });

  it('does not wait out a server that fails with 500', async () => {
    const { error, times } = await run(service, () => refusal(500, 'Oops'));
    expect([error.reason, times.length]).toEqual(['server_error', 5]);
  });
});
