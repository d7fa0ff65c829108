import { afterEach, expect, it, vi } from 'vitest';
import { collect, entryTypes, never, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { gate } from '../../test/tool-harness.js';
import { memoryBus, memoryStore } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const projectId = 'habits';
const prompt = 'A habit tracker';
const steps = [
  { text: 'First I write the file, which takes a few deltas.', calls: [write('a.ts')] },
  { text: 'Done.' },
];
const numbers = (events) => events.flatMap(({ seq }) => seq ?? []);
const textOf = (events) =>
  ofType(events, 'text')
    .map(({ delta }) => delta)
    .join('');
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** A stand-in for a model that says two words, and waits before the third. */
function pausingModel(resume) {
  async function* stream() {
    yield { type: 'text', delta: 'one ' };
    // Apart, so that it is the draft that joins them.
    await new Promise(process.nextTick);
    yield { type: 'text', delta: 'two ' };
    await resume;
    yield { type: 'text', delta: 'three' };
    yield { type: 'finish', reason: 'stop' };
  }
  return { id: 'pausing', contextWindow: 200_000, stream };
}

afterEach(() => vi.useRealTimers());

it('resumes after any entry with exactly those that follow, and no deltas of finished steps', async () => {
  const { builder } = scriptedBuilder(steps);
  const entries = (await collect(await builder.send({ projectId, prompt }))).filter(({ seq }) => seq);
  expect(numbers(entries)).toEqual(range(1, entries.length));
  for (let after = 0; after < entries.length; after++) {
    expect(await until(builder.events(projectId, { after }), 'run_finished')).toEqual(entries.slice(after));
  }
});

it('reads a log of many pages', async () => {
  const store = memoryStore();
  await store.createProject({ id: projectId, type: 'web' });
  await store.append(projectId, Array(600).fill({ type: 'preview_stopped' }));
  const events = scriptedBuilder([], { store }).builder.events(projectId);
  expect(numbers(await until(events, ({ seq }) => seq === 600))).toEqual(range(1, 600));
});

it('sends a late reader the draft so far, and repeats nothing to an early one', async () => {
  const resume = gate();
  const { builder } = scriptedBuilder([], { models: { default: pausingModel(resume.opened) } });
  const run = await builder.send({ projectId, prompt });
  await until(run, ({ delta }) => delta === 'two ');
  const late = await until(builder.events(projectId), ({ type }) => {
    if (type === 'text') resume.open();
    return type === 'run_finished';
  });

  expect(ofType(late, 'text').map(({ delta }) => delta)).toEqual(['one two ', 'three']);
  expect(textOf(await collect(run))).toBe('one two three');
});

it('follows a project from before it exists and across runs, until its signal aborts', async () => {
  const { builder } = scriptedBuilder([{ text: 'One.' }, { text: 'Two.' }]);
  const controller = new AbortController();
  const watched = collect(builder.events(projectId, { signal: controller.signal }));
  for (const _ of [1, 2]) await (await builder.send({ projectId, prompt })).result;
  controller.abort();
  expect(ofType(await watched, 'run_finished')).toHaveLength(2);
});

it('keeps deltas in their places between entries when the store is slow', async () => {
  const real = memoryStore();
  const read = (...args) => new Promise((resolve) => setTimeout(resolve, 5)).then(() => real.read(...args));
  const events = await collect(
    await scriptedBuilder(steps, { store: { ...real, read } }).builder.send({ projectId, prompt }),
  );
  const firstStep = events.findIndex(({ type }) => type === 'step_finished');
  expect([textOf(events.slice(0, firstStep)), textOf(events.slice(firstStep))]).toEqual(steps.map(({ text }) => text));
});

it('makes up for a delta that the bus lost', async () => {
  const real = memoryBus();
  let lost = 0;
  const publish = (id, message) => (message.deltas?.[0].delta === 'one ' && lost++ === 0) || real.publish(id, message);
  const models = { default: pausingModel(never()) };
  const run = await scriptedBuilder([], { models, bus: { ...real, publish } }).builder.send({ projectId, prompt });
  expect(textOf(await until(run, 'text'))).toBe('one two ');
});

it('gives every entry, and takes an abort, when the bus loses everything', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { builder, model } = scriptedBuilder([steps[0], never], { bus: { ...memoryBus(), publish() {} } });
  const run = await builder.send({ projectId, prompt });
  const finished = new Promise((resolve) => builder.on('run_finished', resolve));
  await vi.waitUntil(() => model.requests.length === 2, { timeout: 30_000 });
  await builder.abort(projectId);
  const { seq } = await finished;
  await vi.advanceTimersByTimeAsync(2_000);

  const events = await collect(run);
  expect(numbers(events)).toEqual(range(1, seq));
  expect(entryTypes(events)).toContain('abort_requested');
  expect((await run.result).status).toBe('aborted');
});

it('lets a second orchestrator on the same store and bus watch and abort a run, but not start another', async () => {
  const shared = { store: memoryStore(), bus: memoryBus() };
  const run = await scriptedBuilder([], { ...shared, models: { default: pausingModel(never()) } }).builder.send({
    projectId,
    prompt,
  });
  const other = scriptedBuilder([], shared);

  await until(other.builder.events(projectId), 'text');
  await expect(other.builder.send({ projectId, prompt })).rejects.toMatchObject({ code: 'busy', retryable: true });
  await other.builder.abort(projectId);
  expect((await run.result).status).toBe('aborted');
  expect(other.model.requests).toEqual([]);
});

it('holds few deltas for a reader that has stopped, lets the run end, and then gives it every entry', async () => {
  const long = [...'abcdefghij'].map((name) => ({ text: 'word '.repeat(100_000), calls: [write(`${name}.ts`)] }));
  const model = scriptedModel([...long, { text: 'Done.' }], { chunkSize: 10_000, contextWindow: 1e8 });
  const { builder } = scriptedBuilder([], { models: { default: model } });
  await builder.projects.create({ projectId });
  const stopped = builder.events(projectId);
  await stopped.next();
  expect(await (await builder.send({ projectId, prompt })).result).toMatchObject({ status: 'completed' });

  const events = await until(stopped, 'run_finished');
  expect(numbers(events)).toEqual(range(2, (await builder.projects.get(projectId)).seq));
  expect(textOf(events).length).toBeLessThan(2_100_000);
});
