import { afterEach, describe, expect, it, vi } from 'vitest';
import { DONE, lookup, play, seen } from '../../test/loops.js';
import { entryTypes, lastWords, ofType, until } from '../../test/runs.js';
import { AgentLoop, BuildloopError, publicError } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const named = (id, steps, contextWindow) => scriptedModel(steps, { id, contextWindow, summary: DONE });
const switches = (events) => ofType(events, 'model_switched').map(({ to, reason }) => `${to} (${reason})`);

/** The text on a client's screen, which drops the draft of a discarded step. */
function shown(events) {
  let [text, draft] = ['', ''];
  for (const event of events) {
    if (event.type === 'text') draft += event.delta;
    if (event.type === 'step_finished') text += draft;
    if (event.type === 'step_finished' || event.type === 'step_discarded') draft = '';
  }
  return text;
}

/** Plays a script on a fake clock, with the default retry settings, and notes the time of each model call. */
async function timed(steps, settings) {
  vi.useFakeTimers({ now: 0 });
  const times = [];
  const model = scriptedModel(steps.map((step) => () => times.push(Date.now()) && step));
  const played = play({ models: { default: model }, retry: undefined, ...settings });
  await vi.runAllTimersAsync();
  model.assertDone();
  return { ...(await played), times, endedAt: Date.now() };
}

afterEach(() => vi.useRealTimers());

describe('rule 8: failover', () => {
  it.each(['overloaded', 'rate_limit', 'dropped', 'auth', 'stall'])(
    'takes over at once after %s in mid-stream, shows no text twice, and runs no tool twice',
    async (fault) => {
      const reply = { text: 'Building. ', calls: [lookup('a')] };
      const models = { default: named('main', [{ ...reply, fault }]), fallback: named('spare', [reply, DONE]) };
      const { status, events, ran } = await play({
        models,
        maxTurns: 2,
        stallTimeoutMs: fault === 'stall' ? 300 : undefined,
      });

      for (const model of Object.values(models)) model.assertDone();
      expect([status, shown(events), ran.mock.calls.length]).toEqual(['completed', 'Building. Done.', 1]);
      expect(entryTypes(events).slice(2, 5)).toEqual(['step_discarded', 'usage', 'model_switched']);
    },
  );

  it.each(['main', 'other'])('never leaves the model %s when the caller picked it, but retries it', async (id) => {
    const steps = [{ fault: 'overloaded' }, { fault: 'auth' }];
    const [main, other] = ['main', 'other'].map((name) => named(name, name === id ? steps : []));
    const { error, events } = await play({
      models: { default: main, fallback: named('spare', []), available: [other] },
      model: id,
    });
    expect([error.code, switches(events)]).toEqual(['model_auth', []]);
  });

  it("leaves a model that routing picked, and compacts for the fallback's smaller window", async () => {
    const models = {
      default: named(
        'main',
        [{ calls: [lookup('a')] }, { calls: [lookup('b')], usage: { inputTokens: 9_500 } }],
        10_000,
      ),
      available: [named('large', [{ fault: 'overloaded' }], 50_000)],
      fallback: named('spare', [DONE], 10_000),
    };
    const { status, events } = await play({ models, model: 'main' });
    expect([status, ...switches(events)]).toEqual(['completed', 'large (context)', 'spare (failover)']);
    expect(entryTypes(events)).toContain('context_compacted');
  });

  it('ends the run when the fallback fails too, and the next run starts on the default again', async () => {
    const models = {
      default: named('main', [{ fault: 'dropped' }, DONE]),
      fallback: named('spare', Array(12).fill({ fault: 'overloaded' })),
    };
    expect((await play({ models })).error).toMatchObject({
      code: 'model_unavailable',
      message: expect.stringContaining('tried 12 times'),
    });
    expect((await play({ models })).status).toBe('completed');
  });

  it('is not to a fallback that is too small for the request', async () => {
    const models = { default: named('main', [{ fault: 'overloaded' }, DONE]), fallback: named('spare', [], 8_000) };
    expect((await play({ models, prompt: 'word '.repeat(6_000) })).status).toBe('completed');
  });

  it.each([
    ['goes back to the failed model', () => 0, 13],
    ['keeps changing its mind', (count) => count % 2, 24],
  ])('is bounded when a fitter %s', async (_, choose, calls) => {
    const both = ['main', 'spare'].map((id) => named(id, Array(99).fill({ fault: 'overloaded' })));
    let count = 0;
    const context = { fit: ({ history }) => ({ model: both[choose(count++)], history }) };
    const { error } = await play({ models: { default: both[0], fallback: both[1] }, context });
    expect([error.code, count]).toEqual(['model_unavailable', calls]);
  });

  it("follows a request that is still over a minute's tokens after its compaction", async () => {
    const tooLarge = { error: new BuildloopError('context_overflow', 'No.', { reason: 'over_rate_limit' }) };
    const models = { default: named('main', [tooLarge, tooLarge]), fallback: named('spare', [DONE]) };
    const { status, events } = await play({ models });
    expect([status, switches(events)]).toEqual(['completed', ['spare (failover)']]);
  });

  it('is not for a refusal', async () => {
    const models = { default: named('main', [{ finish: 'content_filter' }]), fallback: named('spare', []) };
    expect((await play({ models })).error.code).toBe('content_filtered');
  });

  it('needs a fallback with an id of its own', () => {
    expect(() => new AgentLoop({ models: { default: scriptedModel([]), fallback: scriptedModel([]) } })).toThrow(
      /fallback: has the same id/,
    );
  });
});

describe('rule 9: an empty step', () => {
  const empties = [[{}], [{ thinking: 'Hm.', text: ' \n' }], [{ finish: 'tool_calls' }]];

  it.each(empties)('%j is retried once with the same messages, at each turn, and is no turn itself', async (empty) => {
    const model = scriptedModel([empty, { calls: [lookup('a')] }, empty, DONE]);
    expect((await play({ models: { default: model }, maxTurns: 2 })).status).toBe('completed');
    expect(model.requests[1]).toEqual(model.requests[0]);
  });

  it('ends the run the second time, with no failover, and its tokens count', async () => {
    const empty = { usage: { inputTokens: 7 } };
    const models = { default: named('main', [empty, empty]), fallback: named('spare', []) };
    expect(await play({ models })).toMatchObject({
      status: 'failed',
      error: { code: 'empty_response' },
      usage: { inputTokens: 14 },
    });
  });
});

describe('backoff', () => {
  it('retries a stream that fails after a whole call, which then runs once and shows once', async () => {
    const reply = { text: 'Building. ', calls: [lookup('a')] };
    const { events, ran } = await timed([
      { ...reply, fault: 'overloaded' },
      { text: 'Next I', finish: 'none' },
      reply,
      DONE,
    ]);
    expect([shown(events), ran.mock.calls.length]).toEqual(['Building. Done.', 1]);
    expect(ofType(events, 'status').filter(({ phase }) => phase === 'retrying')).toHaveLength(2);
  });

  it('doubles its wait, and allows four retries a turn but not five', async () => {
    const drops = Array(4).fill({ fault: 'dropped' });
    const { error, times } = await timed([...drops, { calls: [lookup('a')] }, ...drops, { fault: 'dropped' }]);
    expect(error.code).toBe('stream_interrupted');
    for (const [index, most] of [500, 1_000, 2_000, 4_000].entries()) {
      expect(times[index + 1] - times[index]).toSatisfy((wait) => wait >= most * 0.75 && wait <= most);
    }
  });

  it('honours a Retry-After of up to two minutes', async () => {
    const { status, times } = await timed([{ fault: 'rate_limit', retryAfterMs: 120_000 }, DONE]);
    expect([status, times]).toEqual(['completed', [0, 120_000]]);
  });

  it('names its cause, and counts down', async () => {
    const { events } = await timed([{ fault: 'rate_limit', retryAfterMs: 2_400 }, DONE]);
    expect(ofType(events, 'status').flatMap(({ phase, message }) => (phase === 'retrying' ? message : []))).toEqual(
      [3, 2, 1].map((left) => `scripted is getting too many requests. Trying again in ${left} s`),
    );
  });

  it('waits at most 30 s between tries in an overload, which leaves a dropped stream its own retries', async () => {
    const { status, times } = await timed([...Array(11).fill({ fault: 'overloaded' }), { fault: 'dropped' }, DONE]);
    expect(status).toBe('completed');
    expect(Math.max(...times.slice(1).map((time, index) => time - times[index]))).toBeLessThanOrEqual(30_000);
  });

  const unreachable = new BuildloopError('model_unavailable', 'No.', { retryable: true, reason: 'unreachable' });
  it('keeps waiting out an overload through which a connection drops', async () => {
    const overloads = Array(5).fill({ fault: 'overloaded' });
    expect((await timed([...overloads, { error: unreachable }, ...overloads, DONE])).status).toBe('completed');
  });

  it.each([
    ['a server that cannot be reached', { error: unreachable }, undefined, 5],
    ['an overload, when the host states maxRetries', { fault: 'overloaded' }, { maxRetries: 2 }, 3],
  ])('gives up sooner on %s', async (_what, step, retry, tries) => {
    expect((await timed(Array(tries).fill(step), { retry })).error.message).toContain(`tried ${tries} times`);
  });

  it('fails at once on a longer one, with the time at which to come back', async () => {
    const { error, endedAt } = await timed([{ fault: 'rate_limit', retryAfterMs: 120_001 }]);
    expect([error.code, endedAt]).toEqual(['rate_limited', 0]);
    expect(error.message).toContain('until 1970-01-01T00:02:00.001Z');
  });

  it('gives way to an abort with any reason', async () => {
    const controller = new AbortController();
    const loop = new AgentLoop({ models: { default: scriptedModel([{ fault: 'rate_limit', retryAfterMs: 60_000 }]) } });
    const run = loop.run({ prompt: 'Go', signal: controller.signal });
    await until(run, ({ phase }) => phase === 'retrying');
    controller.abort('a string');
    expect((await run.result).status).toBe('aborted');
  });
});

describe('a stall', () => {
  const stall = { text: 'One', fault: 'stall' };

  it('is retried twice after three minutes each, and then named', async () => {
    const { error, times } = await timed([stall, stall, stall], { retry: { baseDelayMs: 0 } });
    expect([error.code, times]).toEqual(['stream_stalled', [0, 180_000, 360_000]]);
  });

  it.each([
    ['before the first part', {}, 300_000],
    ['in reasoning', { thinking: 'Hm.' }, 900_000],
  ])('%s is waited for longer, retried once, and told with its length', async (_when, step, ms) => {
    const { error, times } = await timed(Array(2).fill({ ...step, fault: 'stall' }), { retry: { baseDelayMs: 0 } });
    expect([times, publicError(error).message]).toEqual([
      [0, ms],
      expect.stringContaining(`silent for ${ms / 60_000} min.`),
    ]);
    expect(error.message).not.toContain('stallTimeoutMs');
  });

  it("keeps to the host's own limit, even for a model that works silently", async () => {
    vi.useFakeTimers({ now: 0 });
    const model = { ...scriptedModel([{ fault: 'stall' }]), worksSilently: true };
    const played = play({ models: { default: model }, stallTimeoutMs: 40_000, retry: { maxRetries: 0 } });
    await vi.runAllTimersAsync();
    const { error, events } = await played;
    expect(error.message).toBe('scripted made no progress for 40 s. If it is just slow, raise stallTimeoutMs.');
    expect(ofType(events, 'status').map(({ message }) => message)).toEqual([
      'Waiting for scripted',
      'scripted has been silent for 15 s',
      'scripted has been silent for 30 s',
    ]);
  });

  it.each([
    [4_999, []],
    [5_001, [{ calls: [lookup('a')] }]],
  ])('with a limit of 1 s, and %i ms of silence in a call, gives one run of that call', async (pauseMs, retry) => {
    const { ran, status } = await timed([{ calls: [{ ...lookup('a'), pauseMs }] }, ...retry, DONE], {
      stallTimeoutMs: 1_000,
    });
    expect([status, ran.mock.calls.length]).toEqual(['completed', 1]);
  });

  it.each([
    ['a', 999, 'completed'],
    ['a', 1_001, 'failed'],
    ['', 999, 'failed'],
  ])('with a limit of 1 s, and the delta %j every %i ms, is %s', async (delta, gapMs, status) => {
    vi.useFakeTimers();
    const signals = [];
    async function* stream(_, { signal }) {
      signals.push(signal);
      for (const text of ['Hi', delta, delta, delta]) {
        yield { type: 'text', delta: text };
        await new Promise((resolve) => setTimeout(resolve, gapMs));
      }
      yield { type: 'finish', reason: 'stop' };
    }
    const played = play({ models: { default: { id: 'slow', contextWindow: 9_999, stream } }, stallTimeoutMs: 1_000 });
    await vi.runAllTimersAsync();
    expect((await played).status).toBe(status);
    expect(signals[0].aborted).toBe(status === 'failed');
  });
});

it('a reply that the output limit leaves empty says so', async () => {
  const model = scriptedModel(Array(2).fill({ thinking: 'Hm.', finish: 'length' }));
  expect((await play({ models: { default: model } })).error.message).toContain('reached its output limit');
});

describe('input that was cut off', () => {
  const cut = { calls: [lookup('a long value')], fault: 'cut_off' };

  it('is never run, and the model is told to write in smaller pieces', async () => {
    const model = scriptedModel([cut, DONE]);
    expect((await play({ models: { default: model } })).ran).not.toHaveBeenCalled();
    expect(lastWords(model.requests[1])).toContain('smaller pieces');
  });

  it('ends the run when it keeps coming, but not when the model gets through in between', async () => {
    const steps = [cut, cut, cut, { calls: [lookup('short')] }, cut, cut, cut, cut];
    const model = scriptedModel(steps);
    expect((await play({ models: { default: model } })).error.code).toBe('retry_limit');
    model.assertDone();
  });
});

describe("a provider's own error", () => {
  it('reaches the host with a code, and with neither the prompt nor a key', async () => {
    const prompt = 'My secret plan for a bakery in Lyon';
    const error = new Error(`Bad key sk-live-xyz123uvw456 for body {"prompt":"${prompt}"}`);
    const { error: told, events } = await play({ models: { default: scriptedModel([{ error }]) }, prompt });
    expect(told).toEqual({ code: 'model_error', message: expect.stringContaining('Bad key [redacted]') });
    expect(JSON.stringify([told, ofType(events, 'step_discarded')])).not.toMatch(/bakery|xyz123/);
  });

  it('is not needed to end a reply whose calls come whole and never end', async () => {
    const input = JSON.stringify({ id: 'x'.repeat(1_000_000) });
    let calls = 0;
    async function* stream() {
      while (calls < 30) yield { type: 'tool_call', id: String(calls++), name: 'lookup', input };
    }
    const { error } = await play({ models: { default: { id: 'endless', contextWindow: 9_999, stream } } });
    expect([error.message, calls]).toEqual([expect.stringContaining('went past 20000000'), 20]);
  });

  it('is not needed to end a reply that never ends', async () => {
    async function* stream() {
      while (true) yield { type: 'text', delta: 'x'.repeat(1_000_000) };
    }
    const { error, history } = await play({ models: { default: { id: 'endless', contextWindow: 9_999, stream } } });
    expect([error.message, seen(history)]).toEqual([expect.stringContaining('went past'), 'Go']);
  });
});
