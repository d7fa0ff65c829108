// Counts the requests that extend the one before, byte for byte, as they go on the wire. A scripted model plays a project of
// five prompts, with a plan, a question, an image, an edit by the user, steering, a model switch and a compaction.
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox } from '../packages/core/dist/testing.js';
import { chatCompletions, fromAiSdk } from '../packages/provider-adapters/dist/index.js';
import { createAnthropic } from '../packages/provider-adapters/node_modules/@ai-sdk/anthropic/dist/index.js';
import { source } from './loop/workloads.mjs';
import { printTable } from './report.mjs';
import { anthropicFramesOf, framesOf } from './wire.mjs';

const projectId = 'cache';
const baseURL = 'http://scripted.invalid/v1';
const PIXEL = 'R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=';
const calling = (name, input, more) => ({ calls: [{ id: 'a', name, args: JSON.stringify(input) }], ...more });
const write = (path, more) => calling('write_file', { path, content: source(4_000) }, more);
const DONE = { text: ['Done.'] };
const STEPS = [
  ...[calling('read_file', { path: 'src/App.tsx' }), { text: ['A list, with streaks.'] }],
  ...[calling('ask_user', { question: 'Dark?' }), write('src/List.tsx'), write('.mana/memory.md'), DONE],
  ...[
    calling('read_file', { path: 'src/List.tsx' }),
    write('src/Look.tsx', { steer: true }),
    calling('bash', { command: 'ls' }),
    DONE,
  ],
  ...[write('src/Shop.tsx', { inputTokens: 160_000 }), write('src/Cart.tsx'), DONE],
  ...[write('src/Pay.tsx', { inputTokens: 290_000 }), write('src/Paid.tsx'), DONE],
];

const PROTOCOLS = {
  "Anthropic's package, with signed thinking": {
    frames: anthropicFramesOf,
    model: (id, contextWindow, fetch) =>
      fromAiSdk(createAnthropic({ baseURL, apiKey: 'unused', fetch })(id), { contextWindow }),
  },
  '`chatCompletions`': {
    frames: framesOf,
    model: (model, contextWindow, fetch) => chatCompletions({ baseURL, model, contextWindow, fetch }),
  },
};

/** All that a cache is keyed by, left open at its end. Anthropic's marks move, and are no part of the key. */
const prefixOf = ({ model, tools, system, messages }) =>
  JSON.stringify([model, tools, system, messages], (key, value) => (key === 'cache_control' ? undefined : value)).slice(
    0,
    -2,
  );

async function play({ frames, model }) {
  const steps = [...STEPS];
  const sent = [];
  const fetch = async (_url, { body }) => {
    const request = JSON.parse(body);
    const step = request.tools ? steps.shift() : { text: ['A summary.'] };
    if (request.tools) sent.push(request);
    if (step.steer) await builder.steer({ projectId, prompt: 'In green' });
    return new Response(frames(step).join(''), { headers: { 'content-type': 'text/event-stream' } });
  };
  const builder = new Orchestrator({
    models: {
      default: model('claude-haiku-4-5', 200_000, fetch),
      available: [model('claude-sonnet-5-5', 300_000, fetch)],
    },
    sandbox: memorySandbox(),
    instructions: 'Use British spelling.',
    checks: false,
  });
  const compactedBefore = new Set();
  builder.on('context_compacted', () => compactedBefore.add(sent.length));
  builder.on('question', ({ questionId }) => builder.answer({ projectId, questionId, answer: 'Yes' }));
  const send = async (request) => (await builder.send({ projectId, ...request })).result;
  try {
    const { plan } = await send({ prompt: 'A habit tracker', mode: 'plan' });
    await (await builder.approvePlan({ projectId, planId: plan.planId })).result;
    await builder.files.write(projectId, 'src/List.tsx', 'export const List = () => null;');
    await send({ prompt: 'Make it look like this', images: [PIXEL] });
    await send({ prompt: 'Add a shop' });
    await send({ prompt: 'And a way to pay' });
  } finally {
    await builder.close();
  }
  if (steps.length > 0) throw new Error(`${steps.length} steps were not played.`);

  const kinds = sent.slice(1).map((request, at) => {
    if (prefixOf(request).startsWith(prefixOf(sent[at]))) return 'extends';
    if (compactedBefore.has(at + 1)) return 'compaction';
    return request.model === sent[at].model ? 'other' : 'switch';
  });
  if (kinds.includes('other')) process.exitCode = 1;
  return ['extends', 'compaction', 'switch', 'other'].map((kind) => kinds.filter((each) => each === kind).length);
}

const rows = [];
for (const [name, protocol] of Object.entries(PROTOCOLS)) rows.push([name, ...(await play(protocol))]);
printTable('Requests after the first, in a project of five prompts', [
  ['', 'Extend the one before', 'Follow a compaction', 'Follow a model switch', 'Others'],
  ...rows,
]);
