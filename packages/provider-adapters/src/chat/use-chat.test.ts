import { defineTool, memoryBus, withImages } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { next, pausePoint, scriptedBuilder, writes } from '../../test/builders.js';
import { outline, partOf, serveChat } from '../../test/chat-page.js';
import { PNG } from '../../test/tool-calls.js';

const APP = 'export default () => <h1>Soup 🍜</h1>;\n';
const asks = (question: string, options?: string[]) => ({ name: 'ask_user', input: { question, options } });
const joined = (pieces) => pieces.reduce((file, { offset, text }) => (offset === 0 ? text : file + text), '');

async function setUp(steps, options?, handlerOptions?) {
  const { builder, model } = scriptedBuilder(steps, options);
  const served = await serveChat(builder, handlerOptions);
  return { builder, model, ...served, ...served.openPage() };
}

/** A run that writes a file, and then waits before its last reply. */
async function midRun(laterSteps = []) {
  const pause = pausePoint();
  const steps = [
    { text: 'Writing.', calls: [writes('src/App.tsx', APP)] },
    () => pause.wait().then(() => ({ text: 'Done.' })),
  ];
  const page = await setUp([...steps, ...laterSteps]);
  const sent = page.chat.sendMessage({ text: 'Soup' });
  await pause.reached;
  await expect.poll(() => outline(page.chat.lastMessage)).toContain('tool-write_file: output-available');
  return { ...page, sent, release: pause.release };
}
const WHOLE = ['text: Writing.', 'tool-write_file: output-available', 'text: Done.'];

describe('a run', () => {
  it('is one assistant message, and a later prompt another', async () => {
    const calls = [writes('src/App.tsx', APP), { name: 'read_file', input: { path: 'missing.ts' } }];
    const steps = [{ thinking: 'Hm.', text: 'Writing.', calls }, { text: 'Done.' }, { text: 'Hello again.' }];
    const { chat, dataOf, model } = await setUp(steps);
    await chat.sendMessage({ text: 'Soup' });

    const message = chat.lastMessage;
    expect([chat.status, chat.error]).toEqual(['ready', undefined]);
    expect(outline(message)).toEqual([
      'reasoning: Hm.',
      'text: Writing.',
      'tool-write_file: output-available',
      'tool-read_file: output-error',
      'text: Done.',
    ]);
    expect(message.parts.filter(({ state }) => state === 'streaming')).toEqual([]);
    expect(message.metadata).toMatchObject({ runId: message.id, status: 'completed', changedFiles: ['src/App.tsx'] });
    expect(message.metadata.usage.outputTokens).toBeGreaterThan(0);
    expect(partOf(message, 'tool-write_file').input).toEqual({ path: 'src/App.tsx' });
    expect(partOf(message, 'data-preview').data).toEqual({ status: 'running', url: expect.stringMatching(/^http/) });
    expect(partOf(message, 'data-checkpoint').data).toMatchObject({ written: ['src/App.tsx'], deleted: [] });
    expect(partOf(message, 'data-verdict').data).toMatchObject({ status: 'unverified', flows: [], evidence: {} });
    expect(joined(dataOf('file'))).toBe(APP);

    await chat.sendMessage({ text: 'Hello' });
    expect([chat.messages.length, outline(chat.lastMessage)]).toEqual([4, ['text: Hello again.']]);
    model.assertDone();
  });

  it("takes the message's images, even with no text", async () => {
    const { chat, model } = await setUp([{ text: 'A dot.' }]);
    await chat.sendMessage({ files: [{ type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PNG}` }] });
    expect(model.requests[0].messages[0].content).toContainEqual({ type: 'image', mediaType: 'image/png', data: PNG });
  });

  it("sends a tool's progress and images past the message", async () => {
    const draw = defineTool({
      ...{ name: 'draw', description: '', input: z.object({}) },
      async execute(_input, { progress }) {
        progress('half way');
        await expect.poll(() => dataOf('tool-progress')).toMatchObject([{ text: 'half way' }]);
        return withImages('Drawn', [PNG]);
      },
    });
    const { chat, dataOf } = await setUp([{ calls: [{ name: 'draw' }] }, { text: 'Done.' }], { tools: [draw] });
    await chat.sendMessage({ text: 'Draw' });
    expect(dataOf('tool-images')).toMatchObject([{ images: [{ data: PNG }] }]);
    expect(JSON.stringify(chat.messages)).not.toContain(PNG);
  });

  it('keeps nothing of attempts that broke off, over retries and a failover', async () => {
    const broken = { thinking: 'Lost', text: 'Lost words', calls: [writes('lost.ts', 'lost')], fault: 'dropped' };
    const first = scriptedModel([{ text: 'Kept.', calls: [writes('a.ts', 'a')] }, ...Array(9).fill(broken)], {
      delayMs: 5,
    });
    const fallback = scriptedModel([broken, { text: 'Done.' }], { id: 'spare', delayMs: 5 });
    const { chat, dataOf } = await setUp([], { models: { default: first, fallback } });
    await chat.sendMessage({ text: 'Soup' });
    expect(outline(chat.lastMessage)).toEqual(['text: Kept.', 'tool-write_file: output-available', 'text: Done.']);
    expect(chat.lastMessage.parts.filter(({ type }) => type === 'step-start')).toHaveLength(2);
    const lost = (name) =>
      new Set(dataOf(name).flatMap(({ path, toolCallId }) => (path === 'lost.ts' ? toolCallId : [])));
    expect(lost('file').size).toBeGreaterThan(1);
    expect(lost('file-discarded')).toEqual(lost('file'));
  });

  it.each([
    ['is written', {}, {}, []],
    ['plan mode refuses', {}, { mode: 'plan' }, ['a.ts']],
    ['the host denies', { toolPolicy: () => 'deny' }, {}, ['a.ts']],
  ])('takes back only a file that is not written: one that %s', async (_what, options, body, paths) => {
    const { chat, dataOf } = await setUp([{ calls: [writes('a.ts', 'a')] }, { text: 'Done.' }], options);
    await chat.sendMessage({ text: 'Soup' }, { body });
    expect([joined(dataOf('file')), dataOf('file-discarded').map(({ path }) => path)]).toEqual(['a', paths]);
  });

  it('is whole even if the bus loses deltas', async () => {
    const bus = memoryBus();
    const publish = bus.publish.bind(bus);
    bus.publish = (id, message) =>
      (message.kind === 'deltas' && message.index + message.deltas.length > 4) || publish(id, message);
    const steps = [{ text: 'Writing.', calls: [writes('src/App.tsx', APP)] }, { text: 'Done.' }];
    const { chat, dataOf } = await setUp([], { bus, models: { default: scriptedModel(steps, { chunkSize: 1 }) } });
    await chat.sendMessage({ text: 'Soup' });
    expect([outline(chat.lastMessage), joined(dataOf('file'))]).toEqual([WHOLE, APP]);
  });

  it('ends quietly when it is aborted', async () => {
    const { chat, builder, sent } = await midRun();
    await builder.abort('p');
    await sent;
    expect([chat.status, chat.lastMessage.metadata.status]).toEqual(['ready', 'aborted']);
  });

  it("ends with the page's error when it fails", async () => {
    const { chat } = await setUp([{ text: 'Half', fault: 'auth' }]);
    await chat.sendMessage({ text: 'Soup' });
    expect([chat.status, chat.error?.message]).toEqual([
      'error',
      "The model did not accept this service's key. Whoever runs this service can check the key.",
    ]);
    expect(chat.lastMessage.metadata).toMatchObject({ status: 'failed', error: { code: 'model_auth' } });
    expect(outline(chat.lastMessage)).toEqual([]);
  });

  it('shows what steered it', async () => {
    const steer = async () => {
      await builder.steer({ projectId: 'p', prompt: 'In blue' });
      return { calls: [writes('a.ts', 'a')] };
    };
    const { chat, builder } = await setUp([steer, { text: 'Blue.' }]);
    await chat.sendMessage({ text: 'Soup' });
    expect(partOf(chat.lastMessage, 'data-steering').data.text).toBe('In blue');
  });

  it.each(['completed', 'aborted'])('can be queued behind another, and be %s', async (status) => {
    const { builder, openPage, release, sent } = await midRun([{ text: 'Stew too.' }]);
    const { chat } = openPage();
    const queued = next(builder, 'message_queued');
    const second = chat.sendMessage({ text: 'Stew' }, { body: { queue: true } });
    const { messageId } = await queued;
    if (status === 'aborted') await builder.cancelMessage({ projectId: 'p', messageId });
    release();
    await Promise.all([sent, second]);
    expect(chat.lastMessage.metadata).toMatchObject({ runId: messageId, status });
    expect(outline(chat.lastMessage)).toEqual(status === 'completed' ? ['text: Stew too.'] : []);
  });

  it('offers a plan, which a later message builds', async () => {
    const { chat, model } = await setUp([{ text: '1. Boil water' }, { text: 'Built.' }]);
    await chat.sendMessage({ text: 'Soup' }, { body: { mode: 'plan' } });
    const { planId, text } = partOf(chat.lastMessage, 'data-plan').data;
    expect(text).toBe('1. Boil water');
    await chat.sendMessage({ text: 'Build it' }, { body: { planId } });
    expect(outline(chat.lastMessage)).toEqual(['text: Built.']);
    expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain('1. Boil water');
    await chat.sendMessage({ text: 'Build it' }, { body: { planId } });
    expect(chat.error).toMatchObject({ statusCode: 409 });
  });
});

describe('leaving and coming back', () => {
  it('does not end the run', async () => {
    const { chat, builder, release } = await midRun();
    const watcher = await builder.activeRun('p');
    await chat.stop();
    release();
    expect((await watcher.result).status).toBe('completed');
  });

  it.each(['the same page', 'a reloaded page', 'a blank page'])('resumes in %s, with nothing twice', async (where) => {
    const { chat, openPage, release, dataOf } = await midRun();
    await chat.stop();
    const page = where === 'the same page' ? { chat, dataOf } : openPage(where === 'a blank page' ? [] : chat.messages);
    const before = page.dataOf('file').length;
    const resumed = page.chat.resumeStream();
    await expect.poll(() => page.dataOf('file').length).toBeGreaterThan(before);
    release();
    await resumed;
    expect(page.chat.messages.filter(({ role }) => role === 'assistant').map(outline)).toEqual([WHOLE]);
    expect(joined(page.dataOf('file'))).toBe(APP);
  });

  it('rejoins the run on "retry" after a cut connection, and refuses another prompt meanwhile', async () => {
    const { chat, server, sent, release, openPage, model } = await midRun();
    server.closeAllConnections();
    await sent;
    expect(chat.status).toBe('error');

    const other = openPage().chat;
    await other.sendMessage({ text: 'Stew' });
    expect(other.error).toMatchObject({
      statusCode: 409,
      message: 'The app is still being worked on. Try again when that is done.',
    });
    await other.regenerate();
    expect(other.error).toMatchObject({ statusCode: 409 });

    const retried = chat.regenerate();
    await expect.poll(() => chat.status).toBe('streaming');
    release();
    await retried;
    expect([chat.messages.length, outline(chat.lastMessage), model.requests.length]).toEqual([2, WHOLE, 2]);
  });

  it('rejoins on "retry" although the prompt holds a secret, and does not take it for an answer', async () => {
    const { chat, model } = await setUp([{ calls: [asks('Which?')] }], { secrets: () => ({ KEY: 'sk-0123456789' }) });
    await chat.sendMessage({ text: 'Use sk-0123456789' });
    await chat.regenerate();
    expect([chat.lastMessage.metadata.status, model.requests.length]).toEqual(['waiting', 1]);
  });

  it('rejoins the build of a plan on "retry"', async () => {
    const { chat, model } = await setUp([{ text: '1. Boil water' }, { calls: [asks('Which?')] }]);
    await chat.sendMessage({ text: 'Soup' }, { body: { mode: 'plan' } });
    const { planId } = partOf(chat.lastMessage, 'data-plan').data;
    await chat.sendMessage({ text: 'Build it' }, { body: { planId } });
    await chat.regenerate();
    expect([chat.lastMessage.metadata.status, model.requests.length]).toEqual(['waiting', 2]);
  });

  it.each([
    ['rejoins a queued prompt', false],
    ['queues a cancelled prompt again', true],
  ])('%s on "retry"', async (_what, isCancelled) => {
    const { builder, openPage, release, model } = await midRun([{ text: 'Stew too.' }]);
    const { chat } = openPage();
    const options = { body: { queue: true, mode: 'plan' } };
    void chat.sendMessage({ text: 'Stew' }, options);
    await expect.poll(() => chat.messages.length).toBe(2);
    const messageId = chat.lastMessage.id;
    await chat.stop();
    if (isCancelled) await builder.cancelMessage({ projectId: 'p', messageId });

    const retried = chat.regenerate(isCancelled ? options : {});
    await expect.poll(() => chat.messages.length).toBe(2);
    release();
    await retried;
    expect([outline(chat.lastMessage), chat.lastMessage.id === messageId]).toEqual([['text: Stew too.'], !isCancelled]);
    model.assertDone();
  });

  it('starts another run on "retry" after a failure', async () => {
    const { chat } = await setUp([{ fault: 'auth' }, { text: 'Done.' }]);
    await chat.sendMessage({ text: 'Soup' });
    await chat.regenerate();
    expect(outline(chat.lastMessage)).toEqual(['text: Done.']);
  });

  it('has nothing to resume when no run is active', async () => {
    const { chat } = await setUp([]);
    await chat.resumeStream();
    expect([chat.status, chat.messages]).toEqual(['ready', []]);
  });
});

describe('a question', () => {
  it("ends the response, and the user's next message answers it", async () => {
    const steps = [{ calls: [asks('Which?', ['Leek', 'Pea'])] }, { calls: [asks('Hot?')] }, { text: 'Hot pea soup.' }];
    const { chat, model, openPage } = await setUp(steps);
    await chat.sendMessage({ text: 'Soup' });
    expect([chat.status, chat.lastMessage.metadata.status]).toEqual(['ready', 'waiting']);
    expect(outline(chat.lastMessage)).toEqual(['tool-ask_user: output-available', 'text: Which?\n\n- Leek\n- Pea']);
    expect(partOf(chat.lastMessage, 'data-question').data.options).toEqual(['Leek', 'Pea']);

    await chat.sendMessage({ text: 'Pea' });
    const reloaded = openPage(chat.messages).chat;
    await reloaded.resumeStream();
    expect(reloaded.messages.map(outline)).toEqual(chat.messages.map(outline));
    expect(outline(reloaded.lastMessage)).toEqual(['tool-ask_user: output-available', 'text: Hot?']);

    await reloaded.sendMessage({ text: 'Yes' });
    expect([reloaded.messages.length, outline(reloaded.lastMessage)]).toEqual([6, ['text: Hot pea soup.']]);
    expect(partOf(reloaded.lastMessage, 'data-preview').data.status).toBe('running');
    expect(model.requests[1].messages.at(-1).content[0].output).toContain('Pea');
  });

  it('is answered together with the others of its step', async () => {
    const { chat } = await setUp([{ calls: [asks('Which?'), asks('Hot?'), asks('Hot?')] }, { text: 'Done.' }]);
    await chat.sendMessage({ text: 'Soup' });
    await chat.sendMessage({ text: 'Pea, hot' });
    expect([chat.error, chat.lastMessage.metadata.status]).toEqual([undefined, 'completed']);
  });
});

describe('an approval', () => {
  const toolPolicy = ({ name }) => (name === 'write_file' ? { decision: 'ask', reason: 'It writes' } : 'allow');
  const approvalOf = (chat) => chat.lastMessage.parts.find(({ state }) => state === 'approval-requested').approval;

  it.each([
    [true, 'output-available', ['a.ts']],
    [false, 'output-denied', []],
  ])('is decided with addToolApprovalResponse (%s), in the same message', async (approved, state, changedFiles) => {
    const steps = [{ text: 'May I?', calls: [writes('a.ts', 'a')] }, { text: 'Done.' }];
    const { chat, builder, dataOf } = await setUp(steps, { toolPolicy });
    await chat.sendMessage({ text: 'Soup' });
    expect(approvalOf(chat).requestReason).toBe('It writes');

    const decided = next(builder, 'approval_decided');
    await chat.addToolApprovalResponse({ id: approvalOf(chat).id, approved, reason: 'Because' });
    await expect.poll(() => chat.lastMessage.metadata).toMatchObject({ status: 'completed', changedFiles });
    expect(chat.messages.slice(1).map(outline)).toEqual([['text: May I?', `tool-write_file: ${state}`, 'text: Done.']]);
    expect(await decided).toMatchObject({ reason: 'Because', actor: { id: 'team' } });
    expect(dataOf('file-discarded')).toHaveLength(approved ? 0 : 1);
  });

  it('shows the input that the tool will get', async () => {
    const input = z.object({ cents: z.number(), to: z.string().default('everyone') });
    const pay = defineTool({ name: 'pay', description: '', input, execute: () => 'Paid.' });
    const calls = [{ name: 'pay', input: { cents: '300', dryRun: true } }];
    const { chat } = await setUp([{ calls }], { tools: [pay], toolPolicy: () => 'ask' });
    await chat.sendMessage({ text: 'Pay' });
    expect(outline(chat.lastMessage)).toEqual(['tool-pay: approval-requested']);
    expect(partOf(chat.lastMessage, 'tool-pay').input).toEqual({ cents: 300, to: 'everyone' });
  });

  it('is sent by the page although later calls wait for it, and those then get their results', async () => {
    const calls = [writes('a.ts', 'a'), { name: 'list_files' }, { name: 'read_file', input: { path: 'no.ts' } }];
    const { chat } = await setUp([{ calls }, { text: 'Done.' }], { toolPolicy });
    await chat.sendMessage({ text: 'Soup' });
    expect(partOf(chat.lastMessage, 'tool-list_files').output).toMatch(/^Not run yet/);
    await chat.addToolApprovalResponse({ id: approvalOf(chat).id, approved: true });
    await expect.poll(() => chat.lastMessage.metadata.status).toBe('completed');
    expect(partOf(chat.lastMessage, 'tool-list_files').output).toContain('a.ts');
    expect(partOf(chat.lastMessage, 'tool-read_file')).toMatchObject({ state: 'output-error', output: undefined });
  });

  it('is carried past an answer that was given elsewhere, and past other approvals', async () => {
    const calls = [asks('Which?'), writes('a.ts', 'a'), writes('b.ts', 'b'), { name: 'list_files' }];
    const { chat: first, builder, openPage } = await setUp([{ calls }, { text: 'Done.' }], { toolPolicy });
    await first.sendMessage({ text: 'Soup' });
    const { questionId } = partOf(first.lastMessage, 'data-question').data;
    await builder.answer({ projectId: 'p', questionId, answer: 'Pea' });

    const { chat } = openPage();
    await chat.resumeStream();
    await chat.addToolApprovalResponse({ id: approvalOf(chat).id, approved: true });
    await chat.sendMessage();
    expect([chat.error, chat.lastMessage.metadata.status]).toEqual([undefined, 'waiting']);
    await chat.addToolApprovalResponse({ id: approvalOf(chat).id, approved: true });
    await expect.poll(() => chat.error ?? chat.lastMessage.metadata.changedFiles).toEqual(['a.ts', 'b.ts']);
    expect(outline(chat.lastMessage).at(-2)).toBe('tool-list_files: output-available');
  });

  it('comes before an answer, and can still be sent after a message that was refused', async () => {
    const steps = [{ calls: [asks('Which?'), writes('a.ts', 'a')] }, { text: 'Done.' }];
    const { chat } = await setUp(steps, { toolPolicy });
    await chat.sendMessage({ text: 'Soup' });
    const { id } = approvalOf(chat);
    await chat.sendMessage({ text: 'Pea' });
    expect(chat.error?.message).toMatch(/waiting for your approval/);
    await chat.addToolApprovalResponse({ id, approved: true });
    await chat.sendMessage();
    expect(chat.error).toBeUndefined();
    await chat.sendMessage({ text: 'Pea' });
    expect(chat.lastMessage.metadata).toMatchObject({ status: 'completed', changedFiles: ['a.ts'] });
  });

  it.each([true, false])('is sent once (%s) while a question is still open', async (approved) => {
    const steps = [{ calls: [asks('Which?'), writes('a.ts', 'a')] }, { text: 'Done.' }];
    const { chat, builder } = await setUp(steps, { toolPolicy });
    await chat.sendMessage({ text: 'Soup' });
    const decided = next(builder, 'approval_decided');
    await chat.addToolApprovalResponse({ id: approvalOf(chat).id, approved });
    await decided;
    await expect.poll(() => chat.status).toBe('ready');
    expect(lastAssistantMessageIsCompleteWithApprovalResponses(chat)).toBe(false);
    await chat.sendMessage({ text: 'Pea' });
    expect(chat.lastMessage.metadata).toMatchObject({ status: 'completed', changedFiles: approved ? ['a.ts'] : [] });
    expect(outline(chat.lastMessage)[0]).toBe(`tool-write_file: output-${approved ? 'available' : 'denied'}`);
  });

  it('holds back a new prompt, and says so when its run has ended', async () => {
    const { chat, builder, openPage } = await setUp([{ calls: [writes('a.ts', 'a')] }], { toolPolicy });
    await chat.sendMessage({ text: 'Soup' });
    const other = openPage().chat;
    await other.sendMessage({ text: 'Stew' });
    expect(other.error?.message).toMatch(/waiting for your approval/);

    const ended = next(builder, 'run_finished');
    await builder.abort('p');
    await ended;
    await chat.addToolApprovalResponse({ id: approvalOf(chat).id, approved: true });
    await expect.poll(() => chat.error?.message).toMatch(/has ended/);
  });
});
