import { builtinTools, publicError } from '@buildloop/core';
import { describe, expect, it } from 'vitest';
import { call, REQUEST, runLoop, save } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { compatible, named, tuned } from '../test/providers.js';

const serve = mockApi();
/** Nine words, which are ten tokens. */
const prose = (sentences: number) => 'The quick brown fox jumps over the lazy dog. '.repeat(sentences);

describe.each(named([tuned, compatible]))('a prompt that %s has counted', (_name, provider) => {
  const connect = (options, id = 'qwen3-coder') => provider.connect({ contextWindow: 64_000, ...options }, id);
  const counting = (input) => serve(provider.sse({ calls: [save('a.ts')], usage: { input, output: 9 } }));

  it.each([4_096, 2_050, 3_311])(
    'as %i tokens of 8,000 ends the run with what to set, and no tool runs',
    async (input) => {
      counting(input);
      const { error, saved } = await runLoop(connect(), { system: prose(800) });
      expect([error.reason, saved]).toEqual(['prompt_truncated', []]);
      expect(error.message).toMatch(
        new RegExp(`read only ${input} tokens.*OLLAMA_CONTEXT_LENGTH.*contextWindow option`),
      );
      expect(publicError(error).message).toContain('larger context window');
    },
  );

  it('as exactly a small window is cut, though by less than its words prove', async () => {
    counting(4_096);
    const request = { ...REQUEST, system: prose(370), tools: builtinTools.map(({ spec }) => spec) };
    expect((await call(connect(), { request })).error.reason).toBe('prompt_truncated');
  });

  it.each([
    ['in full', prose(800), 8_000, connect()],
    ['in full, at the size of a window', prose(400), 4_096, connect()],
    ['in few tokens, as it is mostly blank', `${prose(100)}${' '.repeat(90_000)}`, 1_700, connect()],
    ['in few tokens, as its words are long', 'достопримечательность '.repeat(1_500), 3_001, connect()],
    ['without its cached part', prose(800), 40, connect()],
    ['low, for a model that only its vendor serves', prose(800), 2_050, connect({}, 'claude-sonnet-5-5')],
    ['low, when the host says that it miscounts', prose(800), 2_050, connect({ requireWholePrompt: false })],
  ])('%s passes', async (_how, system, input, model) => {
    counting(input);
    const { error, finish } = await call(model, { request: { ...REQUEST, system } });
    expect([error, finish.usage.inputTokens]).toEqual([undefined, input]);
  });
});
