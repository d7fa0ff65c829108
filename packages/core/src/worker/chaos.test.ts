import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { collect, ofType, write } from '../../test/runs.js';
import { settle } from '../../test/tool-harness.js';
import { eventSchema, memoryStore, Orchestrator } from '../index.js';
import * as views from '../log/views.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';
import { tokensOf } from '../testing/strict-provider.js';

const projectId = 'chaos';
const text = fc.constantFrom('', ' \n', 'Working on it.', 'é😀', '\ud83d', 'long '.repeat(1_500));
const call = fc.oneof(
  fc
    .record({ path: fc.constantFrom('a.ts', 'b.ts', '.mana/memory.md'), content: text })
    .map(({ path, content }) => write(path, content)),
  fc.constantFrom(
    { name: 'read_file', input: { path: 'a.ts' } },
    { name: 'read_file', input: { path: 'package-lock.json' }, id: 'same' },
    { name: 'bash', input: { command: 'false' }, id: 'same' },
    { name: 'no.such', input: '[' },
    { name: 'write_file', input: '{"path":"a.ts","con' },
    { name: 'ask_user', input: { question: 'Dark or light?' } },
    { name: 'spawn_subagent', input: { tasks: ['One', 'Two'] } },
  ),
);
const sometimes = (arbitrary, freq) => fc.oneof({ arbitrary: fc.constant(undefined), weight: freq - 1 }, arbitrary);
const reply = fc.record({
  thinking: text,
  text,
  calls: fc.array(call, { maxLength: 4 }),
  fault: sometimes(
    fc.constantFrom(
      'cut_off',
      'rate_limit',
      'overloaded',
      'dropped',
      'stall',
      'overflow',
      'invalid_history',
      'image_rejected',
      'auth',
    ),
    5,
  ),
  finish: sometimes(fc.constantFrom('stop', 'length', 'none', 'tool_calls'), 5),
  // How the provider's count compares with the scripted model's own, if it gives one.
  countFactor: sometimes(fc.constantFrom(0.01, 1, 1.5, 3), 2),
});
const scenario = fc.record({
  replies: fc.array(reply, { minLength: 20, maxLength: 40 }),
  runs: fc.array(
    fc.record({
      model: sometimes(fc.constantFrom('main', 'large'), 4),
      abortAtEvent: sometimes(fc.integer({ min: 1, max: 80 }), 3),
      answers: fc.boolean(),
    }),
    { minLength: 2, maxLength: 4 },
  ),
});

async function playOut({ replies, runs }) {
  const refusals = [];
  let used = 0;
  const next = (request) => {
    const { countFactor, ...step } = replies[used++] ?? { text: 'Done.' };
    return { ...step, usage: countFactor && { inputTokens: Math.ceil(tokensOf(request) * countFactor) } };
  };
  const [main, spare, large] = Object.entries({ main: 9_000, spare: 7_000, large: 16_000 }).map(
    ([id, contextWindow]) => {
      const model = scriptedModel(Array(999).fill(next), { id, contextWindow, chunkSize: 2_000 });
      async function* stream(request, options) {
        const before = used;
        try {
          yield* model.stream(request, options);
        } catch (error) {
          if (used === before || /refuses the request/.test(error.message)) refusals.push(error);
          throw error;
        }
      }
      return { ...model, stream };
    },
  );
  const store = memoryStore();
  const builder = new Orchestrator({
    models: { default: main, fallback: spare, available: [large] },
    ...{ sandbox: memorySandbox(), store, maxTurns: 8, maxSubagentTurns: 2 },
    ...{ stallTimeoutMs: 20, questionTimeoutMs: 2, retry: { baseDelayMs: 0 } },
    onError: (error) => refusals.push(error),
  });

  for (const { model, abortAtEvent, answers } of runs) {
    const run = await builder.send({ projectId, prompt: 'Use teal 😀', model });
    let count = 0;
    for await (const { type, questionId } of run) {
      if (++count === abortAtEvent) run.abort();
      if (type !== 'question' || !answers) continue;
      await builder
        .answer({ projectId, questionId, answer: 'Dark' })
        .catch((error) => expect(error.code).toBe('question_closed'));
    }
    expect((await collect(run)).at(-1).type).toBe('run_finished');
  }
  await builder.close();
  return { refusals, log: await store.read(projectId, { after: 0, limit: 1e6 }) };
}

/** `copy` stands for a snapshot, at a few points of the log. */
function folded({ initial, apply }, log, copy) {
  let state = initial();
  for (const entry of structuredClone(log)) {
    apply(state, entry);
    if (entry.seq % 23 === 0) state = copy(state);
  }
  return state;
}

it('whatever the faults, aborts, switches and compactions, requests are valid and the log is whole', async () => {
  const unhandled = vi.fn();
  process.on('unhandledRejection', unhandled);
  onTestFinished(() => void process.off('unhandledRejection', unhandled));
  const met = new Set();

  await fc.assert(
    fc.asyncProperty(scenario, async (played) => {
      const { refusals, log } = await playOut(played);
      const ids = (type, key) => ofType(log, type).map((entry) => entry[key]);

      expect(refusals).toEqual([]);
      expect(ids('tool_result', 'callId').sort()).toEqual([...new Set(ids('tool_call', 'callId'))].sort());
      expect(ids('run_finished', 'runId')).toEqual(ids('run_started', 'runId'));
      expect(ids('run_finished', 'error').map((error) => error?.code)).not.toContain('internal');
      for (const view of Object.values(views).filter(({ snapshot }) => snapshot))
        expect(folded(view, log, structuredClone), view.snapshot).toStrictEqual(folded(view, log, (state) => state));
      for (const entry of log) {
        expect(eventSchema.parse(entry)).toEqual(entry);
        met.add(entry.type).add(entry.reason).add(entry.purpose).add(entry.status).add(entry.error?.code);
      }
    }),
    { seed: 3, numRuns: 80, endOnFailure: true },
  );

  await settle();
  expect(unhandled).not.toHaveBeenCalled();
  // Otherwise the scenarios would prove little.
  const wanted = 'context_compacted context failover question_answered question_expired research';
  expect([...met]).toEqual(
    expect.arrayContaining(`${wanted} completed aborted max_turns failed stream_stalled context_overflow`.split(' ')),
  );
});
