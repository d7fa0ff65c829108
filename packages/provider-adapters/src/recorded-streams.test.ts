import { BuildloopError } from '@buildloop/core';
import { describe, expect, it } from 'vitest';
import { call, joined, ofType } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, chat, compatible, deepseek, google, groq, mistral, responses, tuned } from '../test/providers.js';
import { recordedResponses } from '../test/recordings.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const recorded = recordedResponses().flatMap((each) =>
  each.protocol === 'openai-chat' ? [each, { ...each, name: `${each.name}, by chatCompletions`, isTuned: true }] : each,
);
const BY_PACKAGE = {
  '@ai-sdk/anthropic': anthropic.model,
  '@ai-sdk/deepseek': deepseek.model,
  '@ai-sdk/google': google.model,
  '@ai-sdk/groq': groq.model,
  '@ai-sdk/mistral': mistral.model,
  '@ai-sdk/openai': chat.model,
  '@ai-sdk/openai-compatible': (id: string) => compatible.model(id, 'xai'),
};

function replay({ protocol, packageName, modelId, body, isTuned }) {
  const model = protocol === 'openai-responses' ? responses.model : BY_PACKAGE[packageName];
  serve(body);
  return call(isTuned ? tuned.connect({ onWarning() {} }, modelId) : fromAiSdk(model(modelId), { onWarning() {} }));
}

const cases = (whole: boolean) =>
  recorded.filter(({ expected }) => Boolean(expected.finishReason) === whole).map((each) => [each.name, each]);

it.skipIf(recorded.length === 0)('the recordings hold both whole and failed replies', () => {
  expect(cases(true)).not.toEqual([]);
  expect(cases(false)).not.toEqual([]);
});

describe.each(cases(true))('%s', (_name, response) => {
  it('gives what was recorded', async () => {
    const { textLength, reasoningLength, toolCalls, finishReason, usage, providerMetadata } = response.expected;
    const { parts, finish, error } = await replay(response);

    expect(error).toBeUndefined();
    expect(joined(parts, 'text')).toHaveLength(textLength);
    expect(joined(parts, 'thinking')).toHaveLength(reasoningLength);
    expect(ofType(parts, 'tool_call').map(({ name, input }) => ({ name, input: JSON.parse(input || '{}') }))).toEqual(
      toolCalls.filter(({ providerExecuted }) => !providerExecuted),
    );
    expect(finish.reason).toBe(finishReason.unified.replace('-', '_'));

    const { total, reasoning = 0 } = usage.outputTokens;
    expect(finish.usage).toMatchObject({
      inputTokens: usage.inputTokens.total,
      // One vendor leaves reasoning out of its total.
      outputTokens: reasoning > total ? total + reasoning : total,
      cacheReadTokens: usage.inputTokens.cacheRead ?? 0,
      cacheWriteTokens: usage.inputTokens.cacheWrite ?? 0,
    });

    const kept = parts
      .flatMap(({ metadata = {} }) => Object.entries(metadata))
      .flatMap(([vendor, values]) => Object.keys(values).map((key) => `${vendor}.${key}`));
    const given = providerMetadata.filter((key) => !key.startsWith('custom:')).map((key) => key.split(':')[1]);
    expect(kept).toEqual(expect.arrayContaining(given));
  });
});

describe.each(cases(false))('%s', (_name, response) => {
  it('fails for good on a spent quota, and otherwise as a broken stream', async () => {
    const { error } = await replay(response);
    expect(error).toBeInstanceOf(BuildloopError);
    expect(error).toMatchObject(
      response.expected.throws?.statusCode === 429
        ? { code: 'rate_limited', retryable: false }
        : { code: 'stream_interrupted', retryable: true },
    );
  });
});
