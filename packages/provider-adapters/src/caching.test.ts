import { describe, expect, it } from 'vitest';
import { call, REQUEST, step, user } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, anthropics, chat, compatible, mistral, named, responses } from '../test/providers.js';
import { fromAiSdk } from './index.js';

const serve = mockApi();
const thinking = { type: 'thinking', text: 'Plan.', metadata: { anthropic: { signature: 'signed' } } };
const messages = [user('Begin.'), ...['a', 'b', 'c'].flatMap((id) => step('main', id, thinking))];

async function bodyOf(provider, request = {}, { modelId, ...options } = {}) {
  const requests = serve(provider.sse({ text: 'Hello.' }));
  const warnings = [];
  const onWarning = (line) => warnings.push(line);
  const model = fromAiSdk(provider.model(modelId), { contextWindow: 200_000, onWarning, ...options });
  const { error } = await call(model, { request: { ...REQUEST, ...request } });
  expect({ error, warnings }).toEqual({ error: undefined, warnings: [] });
  return requests[0].body;
}

const marked = ({ system, messages }) =>
  [...system, ...messages.flatMap(({ content }) => content)].filter((block) => block.cache_control);
const marks = (body) => marked(body).map((block) => block.tool_use_id ?? block.text);

describe.each(named(anthropics))('%s is told to cache', (_name, provider) => {
  it('the system prompt, the previous request and this one, and the history is left as it was', async () => {
    const before = structuredClone(messages);
    expect(marks(await bodyOf(provider, { messages }))).toEqual([REQUEST.system, 'b', 'c']);
    expect(messages).toEqual(before);
  });

  it('the previous request when a new prompt follows the results', async () => {
    const body = await bodyOf(provider, { messages: [...messages, user('More.')] });
    expect(marks(body)).toEqual([REQUEST.system, 'b', 'More.']);
  });

  it('no thinking, though it comes last', async () => {
    const reply = { role: 'assistant', model: 'main', content: [thinking] };
    expect(marks(await bodyOf(provider, { messages: [user('Begin.'), reply] }))).toEqual([REQUEST.system, 'Begin.']);
  });

  it.each([
    ['for a compaction', { purpose: 'compaction' }, {}],
    ['with cache: false', {}, { cache: false }],
    ['for a model that is not Claude', {}, { modelId: 'house', maxOutputTokens: 100 }],
  ])('nothing %s', async (_when, request, options) => {
    expect(marks(await bodyOf(provider, { messages, ...request }, options))).toEqual([]);
  });
});

it("Anthropic's breakpoints last as long as the caller's own", async () => {
  const cacheControl = { type: 'ephemeral', ttl: '1h' };
  const body = await bodyOf(anthropic, { messages }, { providerOptions: { anthropic: { cacheControl } } });
  expect([body, ...marked(body)].map((each) => each.cache_control)).toEqual(Array(4).fill(cacheControl));
});

describe("OpenAI's cache key", () => {
  const keyOf = async (request, options) => (await bodyOf(responses, request, options)).prompt_cache_key;

  it('is a digest that holds as the conversation grows, and differs for another', async () => {
    const key = await keyOf({ messages: messages.slice(0, 1) });
    expect(key).toMatch(/^[\da-f]{32}$/);
    expect(await keyOf({ messages: [messages[0], ...step('main', 'a')] })).toBe(key);
    expect(await keyOf({ messages: [user('Another.')] })).not.toBe(key);
    expect(await keyOf({ messages: messages.slice(0, 1), system: 'Another.' })).not.toBe(key);
  });

  it("is the caller's own if there is one", async () => {
    expect(await keyOf({}, { providerOptions: { openai: { promptCacheKey: 'mine' } } })).toBe('mine');
  });

  it('is left out with cache: false, while store: false stays', async () => {
    const body = await bodyOf(responses, {}, { cache: false });
    expect([body.prompt_cache_key, body.store]).toEqual([undefined, false]);
  });

  const namedOpenAi = { ...compatible, model: () => compatible.model(undefined, 'openai') };
  it.each(named([chat, namedOpenAi, mistral]))('is not sent by %s', async (_name, provider) => {
    expect(JSON.stringify(await bodyOf(provider))).not.toMatch(/cache/i);
  });
});
