// A model's reply, from a scripted Chat Completions server on loopback or from a provider of the host's own.
import { Readable } from 'node:stream';
import { AgentLoop } from '../../packages/core/dist/index.js';
import { chatCompletions } from '../../packages/provider-adapters/dist/index.js';
import { completed, listen, text } from './fixtures.mjs';

const running = (model) => () =>
  completed(new AgentLoop({ models: { default: model }, maxTurns: 2, retry: { maxRetries: 0 } }).run({ prompt: 'Go' }));

const serving = (piecesOf) => async (size) => {
  const port = await listen((_, response) => Readable.from(piecesOf(size)).pipe(response));
  return running(chatCompletions({ baseURL: `http://127.0.0.1:${port}/v1`, model: 'scripted', contextWindow: 1e8 }));
};

const frame = (delta, reason = null) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason: reason }] })}\n\n`;

function* longText(size) {
  for (let left = size; left > 0; left -= 1_000) yield frame({ content: text(Math.min(left, 1_000)) });
  yield frame({}, 'stop');
}

function* oneEvent(size) {
  yield frame({ content: text(size) });
  yield frame({}, 'stop');
}

/** Its first reply is one call that comes whole, with no deltas. */
const wholeCall = (size) =>
  running({
    id: 'scripted',
    contextWindow: 1e8,
    async *stream({ messages }) {
      if (messages.length > 1) yield { type: 'text', delta: 'Done.' };
      else yield { type: 'tool_call', id: '1', name: 'own', input: `{"a":"${text(size - '{"a":""}'.length)}"}` };
      yield { type: 'finish', reason: 'stop' };
    },
  });

export const replies = [
  ['text', 20_000_000, 'model_error', serving(longText)],
  ['one event', 20_000_000, 'model_error', serving(oneEvent), { edge: false, past: 21_000_000 }],
  ['a call that comes whole', 20_000_000, 'model_error', wholeCall],
];
