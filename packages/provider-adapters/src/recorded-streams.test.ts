import { BuildloopError } from '@buildloop/core';
import { describe, expect, it } from 'vitest';
import { call, joined, ofType } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, chat, compatible, google, responses } from '../test/providers.js';
import { recordedResponses } from '../test/recordings.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const recorded = recordedResponses();
const BY_PROTOCOL = {
  'anthropic-messages': anthropic,
  'openai-responses': responses,
  'google-generate-content': google,
};

function replay({ protocol, packageName, modelId, body }) {
  // Other vendors' Chat Completions go through the compatible package, since their own are not installed.
  const provider = BY_PROTOCOL[protocol] ?? (packageName === '@ai-sdk/openai' ? chat : compatible);
  serve(body);
  return call(fromAiSdk(provider.model(modelId), { onWarning() {} }));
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
