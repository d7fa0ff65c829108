import { HttpResponse } from 'msw';
import { describe, expect, it } from 'vitest';
import { runLoop, save, step, user } from '../test/calls.js';
import { eventStream, mockApi } from '../test/mock-api.js';
import { anthropic, chat, google, mistral } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();

it("after a failover, Gemini gets a placeholder signature for Claude's call, and none of its thinking", async () => {
  const requests = serve(
    anthropic.sse({ thinking: 'Private plan.', signature: 'sigA', calls: [save('a.ts')] }),
    new HttpResponse('Overloaded', { status: 529 }),
    google.sse({ text: 'Done.' }),
  );
  const fallback = fromAiSdk(google.model(), { onWarning() {} });
  const { status, saved } = await runLoop(fromAiSdk(anthropic.model()), { fallback });

  expect({ status, saved }).toEqual({ status: 'completed', saved: [save('a.ts').input] });
  expect(requests[2].body.contents[1].parts).toMatchObject([
    { functionCall: { name: 'save' }, thoughtSignature: 'skip_thought_signature_validator' },
  ]);
  expect(JSON.stringify(requests[2].body)).not.toMatch(/sigA|Private plan/);
});

describe.each([
  ['a server that allows 40 characters', chat, /^[\w-]{1,40}$/],
  ['Mistral, which wants nine', mistral, /^[a-zA-Z\d]{9}$/],
])('%s', (_what, provider, format) => {
  const idsOf = ({ body }) => body.messages.flatMap((each) => each.tool_calls?.[0].id ?? each.tool_call_id ?? []);

  it('is sent long foreign call ids in its format: paired, distinct and the same each turn', async () => {
    const strict = (reply) => () =>
      idsOf(requests.at(-1)).every((id) => format.test(id))
        ? eventStream(provider.sse(reply))
        : HttpResponse.json({ error: { message: 'Bad id.' } }, { status: 400 });
    const requests = serve(strict({ calls: [save('b.ts')] }), strict({ text: 'Done.' }));
    const steps = ['1', '2'].flatMap((last) => step('another', `${'functions.save:'.padEnd(59, '0')}${last}`));
    const model = fromAiSdk(provider.model(), { contextWindow: 64_000 });
    const { status } = await runLoop(model, { history: [user('Begin.'), ...steps] });

    expect(status).toBe('completed');
    const [a, b, c] = new Set(idsOf(requests[1]));
    expect(idsOf(requests[1])).toEqual([a, a, b, b, c, c]);
    expect(idsOf(requests[0])).toEqual([a, a, b, b]);
  });
});

it.each([
  [mistral, 'user assistant tool assistant user'],
  [chat, 'user assistant tool user'],
])('a prompt straight after tool results goes in an order that the provider takes (%#)', async (provider, roles) => {
  const requests = serve(provider.sse({ text: 'Done.' }));
  await runLoop(fromAiSdk(provider.model(), { contextWindow: 64_000 }), {
    history: [user('Begin.'), ...step('a', 'abcdefghi')],
  });
  expect(
    requests[0].body.messages
      .slice(1)
      .map(({ role }) => role)
      .join(' '),
  ).toBe(roles);
});
