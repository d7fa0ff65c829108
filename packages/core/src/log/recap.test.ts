import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scriptedBuilder } from '../../test/runs.js';
import { emptyView, reduce, viewAfter } from '../client/reduce.js';
import { memoryStore } from '../index.js';

const projectId = 'long';
const word = fc.constantFrom('a', 'b', 'c');
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const usage = fc.record({ inputTokens: fc.nat(99), outputTokens: fc.nat(99), costUsd: fc.nat(9) });
const shapes = {
  project_updated: { title: maybe(word) },
  checkpoint: { checkpointId: word },
  verdict: { status: word, checkpointId: word },
  step_finished: { content: fc.constant([]), usage: maybe(usage), contextWindow: maybe(fc.nat(9)) },
  context_compacted: { tokensAfter: fc.nat(99) },
  usage: { usage },
  user_message: { prompt: maybe(word), messageId: maybe(word) },
  message_queued: { messageId: word, prompt: word, delivery: fc.constantFrom('next_step', 'after_run') },
  message_dropped: { messageId: word },
  images_attached: { messageId: maybe(word), images: fc.array(word, { maxLength: 1 }) },
  plan: { planId: word, text: word },
  question: { questionId: word },
  preview_url: { url: word },
  preview_key_rotated: { url: maybe(word) },
  preview_stopped: {},
  preview_failed: { message: word, logTail: word },
  preview_errors: { messages: fc.array(word, { maxLength: 2 }) },
  release_published: { slug: word, url: maybe(word), releaseId: word, checkpointId: word },
  release_restored: { releaseId: word, checkpointId: word },
  site_unpublished: {},
};
const entry = fc.oneof(
  ...Object.entries(shapes).map(([type, fields]) => fc.record({ type: fc.constant(type), ...fields })),
);
const runOf = (runId: string, prompt: string, during = []) => [
  { type: 'run_started', runId, prompt },
  ...during,
  { type: 'run_finished', runId, status: 'completed', changedFiles: [] },
];
const run = fc.tuple(word, word, fc.array(entry, { maxLength: 25, size: 'max' })).map((parts) => runOf(...parts));
const quietRuns = (count: number) => Array.from({ length: count }, (_, number) => runOf(`run ${number}`, 'Go')).flat();

it('leads to the view that the whole log gives, but for the earlier messages', async () => {
  const store = memoryStore();
  const { builder } = scriptedBuilder([], { store });
  const stages = fc.array(fc.array(run, { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 3 });
  let count = 0;

  await fc.assert(
    fc.asyncProperty(stages, async (stages) => {
      const { id } = await store.createProject({ id: `${projectId} ${count++}`, type: 'web' });
      const queued = new Set();
      const isNoRepeat = ({ type, messageId }) =>
        type !== 'message_queued' || (!queued.has(messageId) && queued.add(messageId));
      // Each stage goes on from the snapshot of the one before.
      for (const runs of stages) {
        await store.append(id, [...runs.flat().filter(isNoRepeat), ...quietRuns(10)]);
        const log = await store.read(id, { after: 0, limit: 1e6 });
        const recap = await builder.projects.recap(id);
        const whole = log.reduce(reduce, emptyView());
        expect(log.slice(recap.seq)).toMatchObject(quietRuns(10));
        expect(log.slice(recap.seq).reduce(reduce, viewAfter(recap))).toEqual({
          ...whole,
          messages: whole.messages.slice(-10),
        });
      }
    }),
    { seed: 24, numRuns: 400 },
  );
});

it('is empty for ten runs, and for a project that does not exist', async () => {
  const store = memoryStore();
  const { projects } = scriptedBuilder([], { store }).builder;
  expect(await projects.recap(projectId)).toMatchObject({ seq: 0, entries: [] });
  await store.createProject({ id: projectId, type: 'web' });
  await store.append(projectId, quietRuns(10));
  expect(await projects.recap(projectId)).toMatchObject({ seq: 0, entries: [] });
});
