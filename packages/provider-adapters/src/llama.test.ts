import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { builtinTools, ContextManager, publicError, ToolRegistry } from '@buildloop/core';
import { describe, expect, it } from 'vitest';
import { useLlama, withLlama } from '../../../test/support/llama.js';
import { freePort } from '../../../test/support/programs.js';
import { browserCheck } from '../../browser-check/src/index.js';
import { png } from '../../core/test/images.js';
import { AWKWARD_SCHEMAS } from '../test/awkward-schemas.js';
import { call, ofType, REQUEST, runLoop, step, user } from '../test/calls.js';
import { chatCompletions, fromAiSdk } from './index.js';

/** The tiny model takes a token for each byte, so the engine's estimates are a third of its counts. */
const WINDOW = 20_000;

const ADAPTERS = Object.entries({
  chatCompletions: (baseURL, options) => chatCompletions({ baseURL, model: 'tiny', contextWindow: WINDOW, ...options }),
  fromAiSdk: (baseURL, options) =>
    fromAiSdk(createOpenAICompatible({ name: 'llama', baseURL, includeUsage: true })('tiny'), {
      contextWindow: WINDOW,
      ...options,
    }),
});

const tools = new ToolRegistry([...builtinTools, ...browserCheck().tools]);
const reply = (text) => ({ role: 'assistant', model: 'tiny', content: [{ type: 'text', text }] });
const HISTORY = [
  user('A recipe box.'),
  ...step('tiny', 'call00001', { type: 'thinking', text: 'First, a file.' }),
  ...step('another', 'call00002', { type: 'text', text: 'Saving.' }),
];

/** The server took every request at the first try, and counted it. */
function expectAccepted({ status, events, usage }) {
  expect([status, ofType(events, 'step_discarded'), usage.estimated]).toEqual(['completed', [], undefined]);
}

describe.runIf(withLlama)('a real llama.cpp server', () => {
  const plain = useLlama({ window: WINDOW });
  const strict = useLlama({ window: WINDOW, strictRoles: true });

  it("refuses a tool's schema as zod writes it", async () => {
    const { name, inputSchema: parameters } = tools.specs().find((spec) => spec.name === 'ask_user');
    const body = { tools: [{ type: 'function', function: { name, description: '', parameters } }] };
    const { error } = await call(
      chatCompletions({ baseURL: await plain(), model: 'tiny', contextWindow: WINDOW, body }),
    );
    expect(error.message).toMatch(/400.*Pattern must start with/s);
  });

  describe.each(ADAPTERS)('through %s', (_name, connect) => {
    it('takes every built-in tool, with a history of calls and results', async () => {
      const result = await runLoop(connect(await plain()), { tools, history: HISTORY });
      expectAccepted(result);
      expect(result.usage.inputTokens).toBeGreaterThan(
        tools
          .specs()
          .map(({ description }) => description)
          .join('').length,
      );
    });

    it('takes the schemas of outside tools', async () => {
      const specs = Object.values(AWKWARD_SCHEMAS).map(({ schema }, n) => ({
        name: `t${n}`,
        description: '',
        inputSchema: schema,
      }));
      const { error, finish } = await call(connect(await plain()), { request: { ...REQUEST, tools: specs } });
      expect([error, finish.reason]).toEqual([undefined, 'stop']);
    });

    it.each([
      ['any', plain],
      ['only alternating', strict],
    ])('takes a compacted history, with a template for %s roles', async (_roles, server) => {
      const model = connect(await server());
      const long = [user('Begin.'), reply('word '.repeat(600)), ...HISTORY];
      const { history, summarized } = await new ContextManager().compact({ history: long, model });
      expect([summarized, history.slice(0, 2).map(({ role }) => role)]).toEqual([true, ['user', 'user']]);
      expectAccepted(await runLoop(model, { tools, history }));
    });

    it('reports an overflow, which leads to a compaction', async () => {
      const turns = Array.from({ length: 12 }, (_, n) => [user(`Change ${n}.`), reply('word '.repeat(400))]);
      const { status, events } = await runLoop(connect(await plain()), { history: turns.flat() });
      const seen = events.flatMap(({ type, error }) => (/^step_|compacted/.test(type) ? (error?.code ?? type) : []));
      expect([status, ...seen]).toEqual(['completed', 'context_overflow', 'context_compacted', 'step_finished']);
    });

    it('refuses an image, and the run goes on without it', async () => {
      const image = { type: 'image', mediaType: 'image/png', data: png().toString('base64') };
      const { status, events } = await runLoop(connect(await plain()), {
        history: [{ role: 'user', content: [image] }],
      });
      expect([status, ofType(events, 'step_discarded')[0].error.code]).toEqual(['completed', 'image_rejected']);
    });

    it('reads from its cache at the next turn', async () => {
      const model = connect(await plain());
      const first = await runLoop(model);
      const { usage } = await runLoop(model, { history: first.history });
      expect(usage.cacheReadTokens).toBeGreaterThan(first.usage.inputTokens * 0.9);
    });
  });
});

it.each(ADAPTERS)('%s says so when no server is there', async (_name, connect) => {
  const { error } = await runLoop(connect(`http://127.0.0.1:${await freePort()}/v1`));
  expect([error.reason, publicError(error).message]).toEqual([
    'unreachable',
    expect.stringContaining('could not be reached'),
  ]);
});
