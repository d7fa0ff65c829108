import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { png } from '../../test/images.js';
import { DONE, lookup, play, said, seen, step, user } from '../../test/loops.js';
import { entryTypes, ofType } from '../../test/runs.js';
import { ContextManager, configFromEnv } from '../index.js';
import { scriptedModel } from '../testing/index.js';
import { projectTokens } from './tokens.js';

const summary = { text: 'The summary.' };
const sized = (id, contextWindow, steps = []) => scriptedModel(steps, { id, contextWindow, summary });

/** A history that the provider counted as exactly this many tokens. */
const counted = (tokens) => [
  user('Old'),
  said('Old'),
  user('New'),
  { ...said('Hi'), tokens: { input: tokens - 50, output: 50 } },
];

async function fitted(tokens, windows, options) {
  const [model, ...others] = windows.map((window) => sized(`${window}`, window));
  const { model: chosen, compaction } = await new ContextManager(options).fit({
    history: counted(tokens),
    model,
    available: [model, ...others],
  });
  return [chosen.contextWindow, compaction ? 'compacted' : 'whole'];
}

describe('rule 5: routing past 75%, then compaction past 90%', () => {
  it.each([
    [7_500, [10_000, 20_000, 50_000], {}, [10_000, 'whole']],
    [7_501, [10_000, 20_000, 50_000], {}, [50_000, 'whole']],
    [9_000, [10_000], {}, [10_000, 'whole']],
    [9_001, [10_000], {}, [10_000, 'compacted']],
    [9_500, [10_000, 20_000], {}, [20_000, 'whole']],
    [9_900, [10_000, 11_000], {}, [11_000, 'whole']],
    [9_901, [10_000, 11_000], {}, [11_000, 'compacted']],
    [9_001, [10_000, 10_000, 5_000], {}, [10_000, 'compacted']],
    [9_000, [10_000, 50_000], { autoUpgrade: false }, [10_000, 'whole']],
    [9_001, [10_000, 50_000], { autoUpgrade: false }, [10_000, 'compacted']],
    [9_000, [100_000, 1e6], { maxContextTokens: 10_000 }, [100_000, 'whole']],
    [9_001, [100_000, 1e6], { maxContextTokens: 10_000 }, [100_000, 'compacted']],
    [18_001, [10_000, 1e6], { maxContextTokens: 20_000 }, [1e6, 'compacted']],
  ])('%i tokens, with windows %j and %j, goes to %j', async (tokens, windows, options, expected) => {
    expect(await fitted(tokens, windows, options)).toEqual(expected);
  });

  it('shows how long a summary has been silent', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const model = scriptedModel([], { contextWindow: 10_000, summary, delayMs: 20_000 });
    const emit = vi.fn();
    const fitting = new ContextManager().fit({ history: counted(9_001), model, emit });
    await vi.runAllTimersAsync();
    expect((await fitting).compaction.summarized).toBe(true);
    expect(emit.mock.calls.map(([{ phase }]) => phase).slice(0, 3)).toEqual([
      'compacting',
      'model_silent',
      'compacting',
    ]);
  });

  it('goes by the cap on input where that is under the window', async () => {
    const capped = { ...sized('capped', 100_000), maxInputTokens: 10_000 };
    const fit = async (tokens, available) => {
      const { model, compaction } = await new ContextManager().fit({
        history: counted(tokens),
        model: capped,
        available,
      });
      return [model.id, Boolean(compaction)];
    };
    expect(await fit(9_000, [])).toEqual(['capped', false]);
    expect(await fit(9_001, [])).toEqual(['capped', true]);
    expect(await fit(7_501, [sized('plain', 20_000)])).toEqual(['plain', false]);
  });

  it.each([
    [20, 2_001, 20],
    [21, 2_000, 21],
    [21, 2_001, 1],
  ])('of %i images, one of them %i pixels wide, sends %i', async (count, width, sent) => {
    const showing = (bytes) => ({
      role: 'user',
      content: [{ type: 'image', mediaType: 'image/png', data: bytes.toString('base64') }],
    });
    const history = Array.from({ length: count }, (_, n) => [said('Next?'), showing(png(n === 0 ? width : 2))]).flat();
    const fitted = await new ContextManager().fit({ history, model: sized('large', 1_000_000) });
    expect(fitted.history.flatMap(({ content }) => content).filter(({ type }) => type === 'image')).toHaveLength(sent);
  });

  it('records the switch before the compaction, stays on the new model, and counts neither as a turn', async () => {
    const small = sized('small', 10_000, [
      { calls: [lookup('a')] },
      { calls: [lookup('b')], usage: { inputTokens: 9_950 } },
    ]);
    const large = sized('large', 11_000, [{ calls: [lookup('c')] }, DONE]);
    const { status, events } = await play({ models: { default: small, available: [large] }, maxTurns: 4 });

    large.assertDone();
    expect(status).toBe('completed');
    expect(entryTypes(events).filter((type) => /switched|compacted/.test(type))).toEqual([
      'model_switched',
      'context_compacted',
    ]);
    expect(ofType(events, 'model_switched')).toMatchObject([{ from: 'small', to: 'large', reason: 'context' }]);
  });

  it('skips a model that has failed in this run', async () => {
    const small = sized('small', 10_000, [{ calls: [lookup('a')], usage: { inputTokens: 8_000 } }, DONE]);
    const [medium, large] = [
      sized('medium', 20_000, [{ fault: 'auth' }]),
      sized('large', 50_000, [{ fault: 'overloaded' }]),
    ];
    const { status, events } = await play({ models: { default: small, available: [medium, large] } });
    expect(status).toBe('completed');
    expect(ofType(events, 'model_switched').map(({ to }) => to)).toEqual(['large', 'small', 'medium', 'small']);
  });
});

describe('the size of a request', () => {
  const tokens = (history, rest) => projectTokens({ system: '', tools: [], history, ...rest }, 'scripted');

  it("is the provider's last count and an estimate of what came after", () => {
    expect(tokens([...counted(5_000), user('x'.repeat(3_500))])).toBe(6_004);
  });

  it('is estimated from the system prompt, the tools, images and any script when there is no count', () => {
    const long = 'x'.repeat(3_500);
    const image = { role: 'user', content: [{ type: 'image', mediaType: 'image/png', data: 'AA==' }] };
    expect(tokens([], { system: long })).toBeGreaterThanOrEqual(1_000);
    expect(tokens([], { tools: [{ name: 'a', description: '', inputSchema: { title: long } }] })).toBeGreaterThan(
      1_000,
    );
    expect(tokens([image])).toBeGreaterThan(1_000);
    expect(tokens([user('語'.repeat(1_000))])).toBeGreaterThan(800);
  });

  it('does not trust a count that is far too low for the request', () => {
    expect(tokens([user('x'.repeat(35_000)), { ...said('Hi'), tokens: { input: 100, output: 5 } }])).toBeGreaterThan(
      10_000,
    );
  });

  it("takes another model's count only where it is above the estimate", () => {
    const history = [user('x'.repeat(35_000)), { ...said('Hi'), tokens: { input: 7_000, output: 10 } }];
    expect([tokens(history), tokens(history.with(1, { ...history[1], model: 'other' })) > 10_000]).toEqual([
      7_010,
      true,
    ]);
  });

  it('counts cached tokens once', async () => {
    const usage = { inputTokens: 50_000, cacheReadTokens: 48_000, outputTokens: 10 };
    expect(tokens((await play({ models: { default: scriptedModel([{ ...DONE, usage }]) } })).history)).toBe(50_010);
  });

  it('still leads to compaction when the provider reports no usage, which is then marked as an estimate', async () => {
    const model = sized('quiet', 8_000, [...Array(12).fill({ calls: [lookup('a')] }), DONE]);
    const { status, usage, events } = await play({ models: { default: model }, execute: () => 'x'.repeat(4_000) });
    model.assertDone();
    expect([status, usage.estimated, usage.inputTokens > 20_000]).toEqual(['completed', true, true]);
    expect(entryTypes(events)).toContain('context_compacted');
  });

  it('leaves the model only the room that is left for its output', async () => {
    const model = sized('shared', 200_000, [{ calls: [lookup('a')], usage: { inputTokens: 140_000 } }, DONE]);
    const { events } = await play({ models: { default: model } });
    expect(model.requests[1].outputRoom).toSatisfy((room) => room > 50_000 && room < 60_000);
    expect(entryTypes(events)).not.toContain('context_compacted');
  });
});

it('a plain object can stand in for the manager, and whatever it keeps makes a valid request', async () => {
  const model = scriptedModel([DONE]);
  const context = { fit: ({ model, history }) => ({ model, history: history.slice(-3) }) };
  const history = [user('Old'), ...step('a', 'orphan'), said('Recent')];
  expect((await play({ models: { default: model }, context, history })).status).toBe('completed');
  expect(seen(model.requests[0].messages)).toMatch(/^\(Earlier turns are left out\.\)\nRecent\nGo$/);
});

describe('configFromEnv', () => {
  it('reads both variables as people write them, and sets nothing for those that are unset or empty', () => {
    expect(configFromEnv({ AGENT_MAX_TURNS_PER_REQUEST: ' 30\r', CONTEXT_AUTO_UPGRADE: 'False' })).toMatchObject({
      maxTurns: 30,
      context: { autoUpgrade: false },
    });
    expect(configFromEnv({ CONTEXT_AUTO_UPGRADE: '1' }).context.autoUpgrade).toBe(true);
    expect(configFromEnv({ CONTEXT_AUTO_UPGRADE: '', OTHER: 'x' })).toEqual({});
  });

  it("keeps the manager's other options", async () => {
    const { context } = configFromEnv({ CONTEXT_AUTO_UPGRADE: 'off' }, { maxContextTokens: 10_000 });
    expect(await context.fit({ history: counted(9_001), model: sized('a', 1e6) })).toHaveProperty('compaction');
  });

  it.each([
    ...['0', '-1', '1.5', '1e3', '15 turns'].map((value) => ['AGENT_MAX_TURNS_PER_REQUEST', value, 'a whole number']),
    ['CONTEXT_AUTO_UPGRADE', 'maybe', 'true or false'],
  ])('refuses %s=%s by name', (name, value, expected) => {
    expect(() => configFromEnv({ [name]: value })).toThrow(`${name}: must be ${expected}`);
  });
});
