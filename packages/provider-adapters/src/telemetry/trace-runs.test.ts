import { BuildloopError, defineTool, memoryBus, memoryQueue, memoryStore } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { context, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { next, pausePoint, scriptedBuilder, writes } from '../../test/builders.js';
import { type TraceRunsOptions, traceRuns } from './index.js';
import { Origins } from './origins.js';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
afterAll(() => context.disable());

const RUN = 'invoke_agent buildloop';
const SOUP = { projectId: 'p', prompt: 'Secret soup' };
const BUILD = [
  {
    thinking: 'Secret thought',
    text: 'Secret words',
    calls: [writes('secret.ts', 'Secret file'), { name: 'read_file', input: { path: 'secret-missing.ts' } }],
    usage: { inputTokens: 100, outputTokens: 20, cacheReadTokens: 60, cacheWriteTokens: 10, costUsd: 0.5 },
  },
  { text: 'Secret ending' },
];
const ASK = { calls: [{ name: 'ask_user', input: { question: 'Secret question?' } }] };

/** The real SDK, with a count of the spans that have begun and not ended. */
function tracing(builder, options: TraceRunsOptions = {}) {
  const exporter = new InMemorySpanExporter();
  const open = new Set();
  const counter = { onStart: (span) => open.add(span), onEnd: (span) => open.delete(span) };
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter), counter] });
  const stop = traceRuns(builder, { tracerProvider, ...options });
  onTestFinished(stop);
  const spans = () => exporter.getFinishedSpans();
  const named = (start: string) => spans().filter(({ name }) => name.startsWith(start));
  const statuses = () => named(RUN).map(({ attributes }) => attributes['buildloop.run.status']);
  return { spans, named, statuses, open, stop, tracer: tracerProvider.getTracer('host') };
}

function traced(steps, builderOptions?, options?) {
  const { builder } = scriptedBuilder(steps, builderOptions);
  async function build(request = {}) {
    const finished = next(builder, 'run_finished');
    await builder.send({ ...SOUP, ...request });
    return finished;
  }
  return { builder, build, ...tracing(builder, options) };
}

const servedBy = (provider) => ({ models: { default: Object.assign(scriptedModel(BUILD), { provider }) } });
const idOf = (span) => span.spanContext().spanId;
const parentOf = (span) => span.parentSpanContext?.spanId;
const ms = ([seconds, nanos]) => seconds * 1000 + nanos / 1e6;
const recorded = (spans) =>
  JSON.stringify(spans.map(({ name, attributes, events, status }) => [name, attributes, events, status]));

describe('a run', () => {
  it('has a span, with those of its sandbox, model calls and tools inside it', async () => {
    const { build, spans, named, open } = traced([], servedBy('mistral.chat'));
    const { runId } = await build({ actor: { id: 'team' } });

    const [run] = named(RUN);
    const children = spans().filter((span) => span !== run);
    expect(children.map(({ name }) => name).filter((name) => name !== 'sandbox install')).toEqual([
      'sandbox prepare',
      'sandbox start_preview',
      'chat scripted',
      'execute_tool write_file',
      'execute_tool read_file',
      'chat scripted',
      'sandbox check',
    ]);
    for (const child of children) {
      expect(parentOf(child)).toBe(idOf(run));
      const times = [run.startTime, child.startTime, child.endTime, run.endTime].map(ms);
      expect(times).toEqual(times.toSorted((a, b) => a - b));
    }
    expect(run.attributes).toMatchObject({
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.provider.name': 'mistral_ai',
      'gen_ai.conversation.id': 'p',
      'buildloop.run.id': runId,
      'buildloop.actor.id': 'team',
      'buildloop.run.status': 'completed',
      'buildloop.run.verdict': 'unverified',
    });
    expect(named('chat')[0].kind).toBe(SpanKind.CLIENT);
    expect(named('chat')[0].attributes).toMatchObject({
      'gen_ai.provider.name': 'mistral_ai',
      'gen_ai.request.model': 'scripted',
      'gen_ai.response.finish_reasons': ['tool_call'],
      'gen_ai.response.time_to_first_chunk': expect.any(Number),
      'gen_ai.usage.input_tokens': 100,
      'gen_ai.usage.output_tokens': 20,
      'gen_ai.usage.cache_read.input_tokens': 60,
      'gen_ai.usage.cache_write.input_tokens': 10,
      'buildloop.usage.cost_usd': 0.5,
    });
    expect(named('execute_tool').map(({ attributes }) => attributes['error.type'])).toEqual([undefined, 'tool_error']);
    expect(open.size).toBe(0);
  });

  it("keeps a silence within its model call's span", async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { build, named } = traced([async () => vi.advanceTimersByTimeAsync(20_000).then(() => ({ text: 'Done.' }))]);
    await build();
    expect(ms(named('chat')[0].duration)).toBe(20_000);
  });

  it("uses only the conventions' names, besides its own", async () => {
    const { build, spans } = traced([], servedBy('anthropic.messages'), { recordContent: true });
    await build();
    const used = new Set(
      spans().flatMap(({ attributes }) => [...Object.keys(attributes), attributes['gen_ai.operation.name']]),
    );
    // The GenAI conventions renamed this one after they left that package.
    const known = new Set([...Object.values(conventions), 'gen_ai.usage.cache_write.input_tokens']);
    expect([...used].filter((name) => name && !name.startsWith('buildloop.') && !known.has(name))).toEqual([]);
    expect(used.size).toBeGreaterThan(20);
  });

  it('times each call as it ran, and gives no time to one that did not run', async () => {
    let clock = Date.now();
    const now = vi.spyOn(Date, 'now').mockImplementation(() => clock);
    onTestFinished(() => now.mockRestore());
    const input = z.object({ ms: z.number() });
    const work = defineTool({
      name: 'work',
      description: '',
      input,
      access: 'exclusive',
      execute: ({ ms }) => (clock += ms),
    });
    const calls = [100, 300, 'never'].map((ms) => ({ name: 'work', input: { ms } }));
    const { build, named } = traced([{ calls }, { text: 'Done.' }], { tools: [work] });
    const zero = clock;
    await build();
    const times = named('execute_tool').map(({ startTime, endTime }) =>
      [startTime, endTime].map((time) => Math.round(ms(time) - zero)),
    );
    expect(times).toEqual([
      [0, 100],
      [100, 400],
      [400, 400],
    ]);
  });

  it('has no content by default, in errors either', async () => {
    const { build, spans, named } = traced([BUILD[0], { error: new BuildloopError('model_auth', 'Secret key') }]);
    await build();
    expect(recorded(spans())).not.toMatch(/secret/i);
    expect(named(RUN)[0]).toMatchObject({
      status: { code: SpanStatusCode.ERROR },
      attributes: { 'error.type': 'model_auth' },
    });
  });

  it('has content on request, cut to size, and never the briefing', async () => {
    const { build, named, spans } = traced(BUILD, {}, { recordContent: true });
    await build({ prompt: 'x'.repeat(20_000) });
    const [first, second] = named('chat').map(({ attributes }) => ({
      input: JSON.parse(attributes['gen_ai.input.messages']),
      output: JSON.parse(attributes['gen_ai.output.messages']),
    }));
    expect(first.input).toEqual([{ role: 'user', parts: [{ type: 'text', content: `${'x'.repeat(16_000)}…` }] }]);
    expect(first.output[0].parts).toMatchObject([
      { type: 'reasoning', content: 'Secret thought' },
      { type: 'text', content: 'Secret words' },
      { type: 'tool_call', name: 'write_file', arguments: { content: 'Secret file' } },
      { type: 'tool_call', name: 'read_file' },
    ]);
    expect(second.input.map(({ role }) => role)).toEqual(['tool', 'tool']);
    expect(named('execute_tool read_file')[0].attributes).toMatchObject({
      'gen_ai.tool.call.arguments': '{"path":"secret-missing.ts"}',
      'gen_ai.tool.call.result': expect.stringContaining('secret-missing.ts'),
    });
    expect(recorded(spans())).not.toContain('<files>');
  });

  it('shows each attempt, and the failover', async () => {
    const models = {
      default: scriptedModel(Array(9).fill({ fault: 'overloaded' })),
      fallback: scriptedModel([{ text: 'Done.' }], { id: 'spare' }),
    };
    const { build, named } = traced([], { models });
    await build();
    const failed = named('chat scripted').map(({ attributes }) => attributes['error.type']);
    expect(failed).toEqual(models.default.requests.map(() => 'model_unavailable'));
    expect(named('chat spare').map(({ status }) => status.code)).toEqual([SpanStatusCode.UNSET]);
    expect(named(RUN)[0].events).toMatchObject([{ name: 'buildloop.model_switched', attributes: { to: 'spare' } }]);
  });

  it("has its researchers' model calls inside their tool's span, and every token once", async () => {
    const spawn = { calls: [{ name: 'spawn_subagent', input: { tasks: ['One', 'Two'] } }] };
    const { build, named } = traced([spawn, { text: 'A' }, { text: 'B' }, { text: 'Done.' }]);
    const { usage } = await build();
    const research = named('chat').filter(({ attributes }) => attributes['buildloop.purpose'] === 'research');
    expect(research.map(parentOf)).toEqual(Array(2).fill(idOf(named('execute_tool')[0])));
    expect(research.map(({ attributes }) => attributes['gen_ai.conversation.id'])).toEqual(['p', 'p']);
    const tokens = named('').reduce((sum, { attributes }) => sum + (attributes['gen_ai.usage.input_tokens'] ?? 0), 0);
    expect(tokens).toBe(usage.inputTokens);
  });

  it('has a span for a compaction', async () => {
    const model = scriptedModel([BUILD[0], BUILD[0], { fault: 'overflow' }, BUILD[1]], {
      summary: { text: 'So far.' },
    });
    const { build, named } = traced([], { models: { default: model } });
    await build();
    expect(named('chat').map(({ attributes }) => attributes['buildloop.purpose'])).toContain('compaction');
  });

  it('marks the sandbox that could not be made', async () => {
    const sandbox = memorySandbox();
    sandbox.create = () => Promise.reject(new BuildloopError('sandbox_unavailable', 'Secret host is down'));
    const { build, spans } = traced([], { sandbox });
    await build();
    expect(spans().map(({ name, attributes }) => [name, attributes['error.type']])).toEqual([
      ['sandbox prepare', 'sandbox_unavailable'],
      [RUN, 'sandbox_unavailable'],
    ]);
  });

  it("joins its caller's trace, when others run beside it too", async () => {
    const { builder, tracer, named } = traced([{ text: 'A' }, { text: 'B' }, { text: 'C' }]);
    const send = async (projectId) => (await builder.send({ projectId, prompt: 'Hi' })).result;
    const sendIn = (id) => tracer.startActiveSpan(id, (span) => send(id).then(() => idOf(span)));
    const [a, b] = await Promise.all([sendIn('a'), sendIn('b'), send('c')]);
    await expect.poll(() => named(RUN).length).toBe(3);
    const parents = Object.fromEntries(
      named(RUN).map((span) => [span.attributes['gen_ai.conversation.id'], parentOf(span)]),
    );
    expect(parents).toEqual({ a, b, c: undefined });
  });

  it('that was queued is not put in the trace of the run before it', async () => {
    const pause = pausePoint();
    const { builder, tracer, named } = traced([
      () => pause.wait().then(() => ({ text: 'A' })),
      { text: 'B' },
      { text: 'C' },
    ]);
    const sendIn = (name) =>
      tracer.startActiveSpan(name, (span) => builder.send({ ...SOUP, queue: true }).then(() => idOf(span)));
    const first = await sendIn('first');
    await pause.reached;
    await builder.send({ ...SOUP, queue: true });
    const third = await sendIn('third');
    pause.release();
    await expect.poll(() => named(RUN).map(parentOf)).toEqual([first, undefined, third]);
  });
});

describe('no span is left open', () => {
  async function inTool(options?) {
    const pause = pausePoint();
    const slow = defineTool({ name: 'slow', description: '', input: z.object({}), execute: pause.wait });
    const setup = traced([{ calls: [{ name: 'slow' }] }, { text: 'Done.' }], { tools: [slow], ...options });
    const run = await setup.builder.send(SOUP);
    await pause.reached;
    expect(setup.open.size).toBe(1);
    return { ...setup, run, release: pause.release };
  }

  it.each(['abort', 'close'])('on %s', async (how) => {
    const { builder, run, open, statuses, named } = await inTool();
    await (how === 'abort' ? builder.abort('p') : builder.close());
    await run.result;
    await expect.poll(statuses).toEqual(['aborted']);
    expect([open.size, named('execute_tool slow').length]).toEqual([0, 1]);
  });

  it.each([
    ['a model call', []],
    ["a researcher's", [{ calls: [{ name: 'spawn_subagent', input: { tasks: ['One'] } }] }]],
  ])('on an abort during %s', async (_when, before) => {
    const { builder, open, statuses, stop } = traced([...before, { text: 'Half', fault: 'stall' }]);
    const stalled = next(builder, before.length > 0 ? 'subagent_progress' : 'text');
    const run = await builder.send(SOUP);
    await stalled;
    run.abort();
    await run.result;
    await builder.close();
    // It would end as abandoned whatever was still held.
    stop();
    expect([open.size, statuses()]).toEqual([0, ['aborted']]);
  });

  it.each(['run_finished', 'run_parked'])('and nothing is remembered, after steering and %s', async (end) => {
    const remember = vi.spyOn(Origins.prototype, 'remember');
    onTestFinished(() => remember.mockRestore());
    const steer = async () => {
      await builder.steer(SOUP);
      return { calls: [writes('a.ts', 'a')] };
    };
    const { builder, tracer, statuses, stop } = traced([steer, end === 'run_parked' ? ASK : { text: 'Done.' }]);
    const ended = next(builder, end);
    await tracer.startActiveSpan('request', () => builder.send(SOUP));
    await ended;
    await builder.projects.openPreview('p');
    expect(remember.mock.contexts.map(({ spans }) => spans.size)).toEqual([0, 0]);
    stop();
    expect(statuses()).toEqual([end === 'run_parked' ? 'parked' : 'completed']);
  });

  it('when a gate blocks the run', async () => {
    const { build, spans, open } = traced([], {
      gates: [{ check: () => ({ allow: false, code: 'no_credit', reason: 'No.' }) }],
    });
    await build();
    expect(spans()).toMatchObject([
      { attributes: { 'buildloop.run.status': 'blocked', 'buildloop.run.error_code': 'no_credit' } },
    ]);
    expect(open.size).toBe(0);
  });

  it('when it parks again before any model call, and that span has the run id too', async () => {
    const { builder, statuses, named } = traced([ASK], { toolPolicy: () => 'ask' });
    const [asked, parked] = ['approval_requested', 'run_parked'].map((type) => next(builder, type));
    const { id } = await builder.send(SOUP);
    await parked;
    await builder.decide({ projectId: 'p', approvalId: (await asked).approvalId, decision: 'allow' });
    await expect.poll(statuses).toEqual(['parked', 'parked']);
    expect(named(RUN).map(({ attributes }) => attributes['buildloop.run.id'])).toEqual([id, id]);
  });

  it('while a run is parked, and its spans after that have the same run id', async () => {
    const { builder, open, statuses, spans, named } = traced([ASK, { text: 'Done.' }]);
    const [asked, parked, finished] = ['question', 'run_parked', 'run_finished'].map((type) => next(builder, type));
    await builder.send(SOUP);
    await parked;
    expect([open.size, statuses()]).toEqual([0, ['parked']]);
    await builder.answer({ projectId: 'p', questionId: (await asked).questionId, answer: 'Secret answer' });
    await finished;
    expect([open.size, statuses(), named('execute_tool ask_user').length]).toEqual([0, ['parked', 'completed'], 1]);
    expect(named(RUN).map(({ attributes }) => attributes['buildloop.run.id'])).toEqual(
      Array(2).fill((await finished).runId),
    );
    expect(recorded(spans())).not.toMatch(/secret/i);
  });

  it('on a handover, in either process', async () => {
    const store = Object.assign(memoryStore(), { close: async () => {} });
    const first = await inTool({ store });
    const closed = first.builder.close();
    first.release();
    await closed;
    expect([first.open.size, first.statuses()]).toEqual([0, ['parked']]);
    const second = traced([{ text: 'Done.' }], { store, leaseMs: 3_000 });
    await expect.poll(second.statuses).toEqual(['completed']);
    expect([second.open.size, second.named(RUN)[0].attributes['buildloop.run.id']]).toEqual([0, first.run.id]);
  });

  it('in a process that only takes the prompt', async () => {
    const [store, bus, queue] = [memoryStore(), memoryBus(), memoryQueue()];
    const worker = traced(BUILD, { store, bus, queue });
    const api = traced([], {
      store,
      bus,
      queue: { enqueue: (id) => queue.enqueue(id), consume() {}, close: async () => {} },
    });
    await (await api.builder.send(SOUP)).result;
    await expect.poll(worker.statuses).toEqual(['completed']);
    expect([api.spans(), api.open.size, worker.open.size]).toEqual([[], 0, 0]);
  });

  it('on stop, after which nothing is recorded', async () => {
    const { stop, open, statuses, spans, release, run } = await inTool();
    stop();
    const count = spans().length;
    expect([open.size, statuses(), spans().at(-2).name]).toEqual([0, ['abandoned'], 'execute_tool slow']);
    release();
    await run.result;
    expect(spans()).toHaveLength(count);
  });

  it('when a worker falls silent, or takes up a run that it had lost', () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    // A stand-in for an orchestrator whose worker loses its lease, and so emits no end.
    const listeners = new Map();
    const { open, statuses } = tracing({ on: (type, listener) => listeners.set(type, listener) && (() => {}) });
    const emit = (event) => listeners.get(event.type)(event, { projectId: 'p' });
    for (const _attempt of [1, 2]) {
      emit({ type: 'run_resumed', crashed: true });
      emit({ type: 'status', phase: 'preparing' });
      emit({ type: 'usage', runId: 'r', model: 'm', usage: {} });
    }
    expect([open.size, statuses()]).toEqual([1, ['abandoned']]);
    vi.runAllTimers();
    expect([open.size, statuses(), vi.getTimerCount()]).toEqual([0, ['abandoned', 'abandoned'], 0]);
  });
});

it('keeps the traces of only the latest runs that no worker here has taken up', () => {
  const origins = new Origins();
  const parent = trace.setSpanContext(context.active(), {
    traceId: '1'.repeat(32),
    spanId: '2'.repeat(16),
    traceFlags: 1,
  });
  for (let run = 0; run <= 1_000; run++) context.with(parent, () => origins.remember(`run${run}`));
  expect(['run0', 'run1'].map((runId) => trace.getSpanContext(origins.take(runId))?.traceFlags)).toEqual([
    undefined,
    1,
  ]);
});

it('refuses bad options', () => {
  expect(() => traceRuns({})).toThrow(/must be an Orchestrator/);
  expect(() => traceRuns({ on: () => () => {} }, { recordContent: 'false' })).toThrow(/recordContent/);
});
