// What a host passes to the orchestrator.
import { AgentLoop } from '../../packages/core/dist/index.js';
import { memorySandbox } from '../../packages/core/dist/testing.js';
import {
  completed,
  DONE,
  firstEvent,
  open,
  projectId,
  refuse,
  scripted,
  send,
  text,
  times,
  unlessCut,
} from './fixtures.mjs';

/** A GIF of one pixel on a screen of any width, with padding after its end. */
function gif({ bytes = 100, width = 1 } = {}) {
  const image = Buffer.alloc(bytes);
  image.write('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
  image.writeUInt16LE(width, 6);
  return image;
}

const sending = (fieldsOf, optionsOf) => (size) => {
  const fields = fieldsOf(size);
  return () => send(open(optionsOf?.(size)), fields);
};
const withOptions = (optionsOf) => sending(() => ({}), optionsOf);
const imagesOf = (total) => times(4, (index) => gif({ bytes: index ? 3e6 : total - 9e6 }));
const calling = (name, input) => [{ calls: [{ name, input }] }, DONE];

async function answering(size) {
  const builder = open({ steps: calling('ask_user', { question: 'Which?' }) });
  const { questionId } = await firstEvent(builder, 'question');
  return () => builder.answer({ projectId, questionId, answer: text(size) });
}

async function denying(size) {
  const builder = open({ steps: calling('list_files'), toolPolicy: () => 'ask' });
  const { approvalId } = await firstEvent(builder, 'approval_requested');
  return () => builder.decide({ projectId, approvalId, decision: 'deny', reason: text(size) });
}

async function queueing(count) {
  const builder = open({ steps: calling('ask_user', { question: 'Which?' }) });
  await firstEvent(builder, 'question');
  const queue = () => builder.send({ projectId, prompt: 'Next', queue: true });
  for (let waiting = 1; waiting < count; waiting++) await queue();
  return queue;
}

const inLoop = (size) => () =>
  completed(new AgentLoop({ models: { default: scripted([DONE]) } }).run({ prompt: text(size) }));

/** A cut is made only where it saves more than its note takes, so the file past the edge is somewhat longer. */
const withUsersInstructions = (edge) => async () => {
  const size = edge > 32_000 ? edge + 99 : edge;
  const model = scripted([DONE]);
  await send(open({ models: { default: model }, sandbox: memorySandbox({ files: { 'AGENTS.md': text(size) } }) }));
  const told = model.requests[0].messages[0].content.map((part) => part.text).join('');
  return told.includes(text(size)) || unlessCut(told) || refuse('lost', 'The model was not given it.');
};

const reporting = (messagesOf) => async (size) => {
  const builder = open();
  await builder.projects.create({ projectId });
  return () => builder.projects.reportErrors(projectId, messagesOf(size));
};

export const commands = [
  ['prompt', 1_000_000, 'invalid_input', sending((size) => ({ prompt: text(size) }))],
  ["a loop's prompt", 1_000_000, 'invalid_input', inLoop],
  ['project id', 200, 'invalid_input', sending((size) => ({ projectId: text(size) }))],
  ['idempotency key', 200, 'invalid_input', sending((size) => ({ idempotencyKey: text(size) }))],
  ['answer', 100_000, 'invalid_input', answering],
  ["a decision's reason", 2_000, 'invalid_input', denying],
  ['waiting messages', 20, 'busy', queueing],
  ['image bytes', 3_750_000, 'too_large', sending((bytes) => ({ images: [gif({ bytes })] })), { says: /3\.75 MB/ }],
  ['image side', 8_000, 'too_large', sending((width) => ({ images: [gif({ width })] }))],
  ['images', 8, 'invalid_input', sending((count) => ({ images: times(count, () => gif()) }))],
  [
    'image bytes together',
    12_000_000,
    'too_large',
    sending((total) => ({ images: imagesOf(total) })),
    { says: /12 MB/ },
  ],
  ["the host's instructions", 100_000, 'invalid_input', withOptions((size) => ({ instructions: text(size) }))],
  ['AGENTS.md', 32_000, 'cut', withUsersInstructions, { says: /\b100 characters left out/ }],
  ['secret', 100_000, 'invalid_input', withOptions((size) => ({ secrets: () => ({ KEY: 's'.repeat(size) }) }))],
  ['page of projects', 1_000, 'invalid_input', (limit) => () => open().projects.list({ limit })],
  ['reported errors', 100, 'invalid_input', reporting((count) => times(count, String))],
  ['reported error', 100_000, 'invalid_input', reporting((size) => [text(size)])],
];
