import { describe, expect, it } from 'vitest';
import { bash, projectId, prompt, watchedProvider } from '../../test/projects.js';
import { scriptedBuilder, until, write } from '../../test/runs.js';
import { defineProjectType, webProject } from '../index.js';
import { type BuildEvent, emptyView, reduce } from './index.js';

const viewOf = (events: BuildEvent[], from = emptyView()) => events.reduce(reduce, from);
const upTo = (events: BuildEvent[], type: string) => events.slice(0, events.findIndex((one) => one.type === type) + 1);
const numbered = (...events) => events.map((event, index) => ({ ...event, seq: index + 1 }));
const DONE = { text: 'Done.' };

function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

describe('the view of a run', () => {
  const content = 'export const name = "Crème 🍮";\n'.repeat(3);
  async function twoRuns() {
    const { sandbox } = watchedProvider({ ls: () => 'a.ts\n' });
    const steps = [
      { text: 'This is lost.', fault: 'dropped' as const, retryAfterMs: 1, usage: {} },
      { thinking: 'Hm.', text: 'Writing.', calls: [write('a.ts', content), bash('ls'), { name: 'nothing' }] },
      { ...DONE, usage: { costUsd: 0.5 } },
      { text: 'Still done.', usage: { costUsd: 0.25 } },
    ];
    const { builder } = scriptedBuilder(steps, { sandbox });
    const first = await prompt(builder, { prompt: 'A name' });
    const second = await prompt(builder, { prompt: 'Is it done?' });
    return { builder, first, second, events: [...first.events, ...second.events] };
  }

  it('has the conversation, the calls with their results, the preview, the verdict and the spend', async () => {
    const { events, first, second } = await twoRuns();
    const view = viewOf(events);
    expect(view.messages.map(({ role, thinking, text, streaming }) => [role, thinking, text, streaming])).toEqual([
      ['user', '', 'A name', false],
      ['assistant', 'Hm.', 'Writing.', false],
      ['assistant', '', 'Done.', false],
      ['user', '', 'Is it done?', false],
      ['assistant', '', 'Still done.', false],
    ]);
    expect(new Set(view.messages.map(({ id }) => id)).size).toBe(5);
    expect(view.messages[1].calls).toMatchObject([
      { name: 'write_file', status: 'done', input: { path: 'a.ts', content } },
      { name: 'bash', status: 'done', output: expect.stringContaining('a.ts') },
      { name: 'nothing', status: 'failed' },
    ]);
    expect(view).toMatchObject({
      run: { status: 'completed', changedFiles: [] },
      preview: { status: 'running', url: expect.stringMatching(/^http/) },
      verdict: { status: first.verdict.status, checkpointId: view.checkpointId },
      spend: { run: second.usage, project: { costUsd: 0.75, inputTokens: first.usage.inputTokens } },
    });
    expect([view.file, view.activity]).toEqual([undefined, undefined]);
  });

  it('shows a reply and its file while they are written', async () => {
    const { events } = await twoRuns();
    expect(viewOf(upTo(events, 'text')).messages[1]).toMatchObject({ text: 'This is lost.', streaming: true });
    expect(viewOf(upTo(events, 'step_discarded')).messages).toHaveLength(1);
    const writing = viewOf(events.slice(0, events.findLastIndex(({ type }) => type === 'file_streaming_chunk') + 1));
    expect(writing.file).toEqual({ callId: writing.messages[1].calls[0].callId, path: 'a.ts', content });
    expect(writing.messages[1].calls[0]).toMatchObject({ status: 'writing', file: { path: 'a.ts', content } });
    expect(viewOf(events).messages[1].calls[0].file).toBeUndefined();
  });

  it('marks the reply that a check sent back, and the last message of a run that did not complete', async () => {
    const checks = [{ name: 'brand', run: async () => [{ message: 'The logo is missing.' }] }];
    const projectTypes = [defineProjectType({ ...webProject, checks })];
    const { builder } = scriptedBuilder([{ calls: [write('a.ts', content)] }, DONE, { fault: 'auth' }], {
      projectTypes,
    });
    const { events, error } = await prompt(builder);
    expect(viewOf(events).messages.at(-1)).toMatchObject({
      text: 'Done.',
      failedCheck: { name: 'brand', output: expect.stringContaining('The logo is missing.') },
      outcome: { status: 'failed', error },
    });
    expect(viewOf((await twoRuns()).events).messages.filter(({ outcome }) => outcome)).toEqual([]);
  });

  it('is the same from the entries alone, and from entries that come twice', async () => {
    const { builder, events } = await twoRuns();
    const entries = await builder.projects.history(projectId);
    const view = viewOf(events);
    expect(viewOf(entries)).toEqual(view);
    expect(viewOf(entries, view)).toBe(view);
  });

  it('changes no argument, and keeps the identity of what an event leaves alone', async () => {
    const { events } = await twoRuns();
    let view = emptyView();
    for (const event of events) {
      const next = reduce(frozen(view), frozen(event));
      for (const [index, message] of view.messages.slice(0, -1).entries()) expect(next.messages[index]).toBe(message);
      if (event.type === 'text') expect(next.preview).toBe(view.preview);
      view = next;
    }
  });
});

it.each(['answer', 'abort'])('shows a question until the %s', async (ending) => {
  const call = { name: 'ask_user', input: { question: 'Theme?', options: ['Dark', 'Light'] } };
  const { builder } = scriptedBuilder([{ calls: [call] }, DONE]);
  const run = await builder.send({ projectId, prompt: 'Go' });
  const waiting = viewOf(await until(run, 'run_parked'));
  expect(waiting).toMatchObject({ run: { status: 'waiting' }, questions: [call.input] });

  if (ending === 'abort') run.abort();
  else await builder.answer({ projectId, questionId: waiting.questions[0].questionId, answer: 'Dark' });
  const ended = viewOf(await until(run, 'run_finished'));
  expect([ended.run.status, ended.questions]).toEqual([ending === 'abort' ? 'aborted' : 'completed', []]);
  expect(ended.messages[1].calls[0].status).not.toBe('running');
});

it("follows the preview's state, and drops its errors when the files change", () => {
  const url = 'http://localhost:5173';
  const events = numbered(
    { type: 'preview_failed', message: 'It exited.', logTail: 'Bad config' },
    { type: 'preview_url', url },
    { type: 'preview_errors', messages: ['No cup'] },
    { type: 'checkpoint', checkpointId: 'c', reason: 'edit', changes: [] },
    { type: 'preview_stopped' },
  );
  expect(events.map((_, index) => viewOf(events.slice(0, index + 1)).preview)).toEqual([
    { status: 'failed', errors: [], failure: { message: 'It exited.', logTail: 'Bad config' } },
    { status: 'running', url, errors: [] },
    { status: 'running', url, errors: ['No cup'] },
    { status: 'running', url, errors: [] },
    { status: 'stopped', url, errors: [] },
  ]);
});

it('only counts an entry of a type that it does not know', () => {
  expect(viewOf(numbered({ type: 'from_a_later_release' }))).toEqual({ ...emptyView(), seq: 1 });
});
