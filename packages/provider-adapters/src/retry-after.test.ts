import { HttpResponse } from 'msw';
import { afterEach, expect, it, vi } from 'vitest';
import { call } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, google, named, providers, responses } from '../test/providers.js';

const serve = mockApi();
afterEach(() => vi.restoreAllMocks());

const QUOTA = {
  type: 'some_error',
  status: 'RESOURCE_EXHAUSTED',
  code: 429,
  message: 'You exceeded your current quota.',
};
const throttled = (headers = {}, error = QUOTA) =>
  HttpResponse.json({ type: 'error', error }, { status: 429, headers });

async function errorOf(provider, answer) {
  serve(answer);
  return (await call(provider.connect())).error;
}

it.each(named(providers))(
  "%s's throttle is retryable though it says quota, and gives its wait",
  async (_name, provider) => {
    expect(await errorOf(provider, throttled())).toMatchObject({ retryable: true, retryAfterMs: undefined });
    expect(await errorOf(provider, throttled({ 'Retry-After': '2' }))).toMatchObject({
      retryable: true,
      retryAfterMs: 2000,
    });
  },
);

it.each([
  [{ 'retry-after-ms': '250', 'retry-after': '1' }, 250],
  [{ 'retry-after-ms': 'soon', 'retry-after': '1.5' }, 1500],
  [{ 'retry-after': '0' }, 0],
  [{ 'retry-after': 'Tue, 01 Jan 2030 00:00:30 GMT' }, 30_000],
  [{ 'retry-after': 'Mon, 31 Dec 2029 00:00:00 GMT' }, 0],
  [{ 'retry-after': '-5' }, undefined],
  [{ 'retry-after': 'Very soon' }, undefined],
  [{ 'retry-after': '' }, undefined],
])('the wait in %j is %s', async (headers, wait) => {
  vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2030, 0, 1));
  expect((await errorOf(anthropic, throttled(headers))).retryAfterMs).toBe(wait);
});

it("reads Google's RetryInfo, in a response and in a stream", async () => {
  const error = {
    ...QUOTA,
    details: [{}, { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '3.5s' }],
  };
  for (const answer of [throttled({}, error), google.frame([{ error }])]) {
    expect(await errorOf(google, answer)).toMatchObject({ code: 'rate_limited', retryable: true, retryAfterMs: 3500 });
  }
});

it('a spent quota is final only if it names no wait', async () => {
  const spent = { ...QUOTA, code: 'insufficient_quota' };
  expect((await errorOf(responses, throttled({}, spent))).retryable).toBe(false);
  expect((await errorOf(responses, throttled({ 'retry-after': '1' }, spent))).retryable).toBe(true);
});

it.each([
  ['Limit 30000, Used 29000. Please try again in 21.4s. Visit the docs.', 21_400],
  ['Please try again in 644ms.', 644],
  ['Please try again in 1h2m3.5s.', 3_723_500],
  ['Please retry in 31.254310172s.', 31_254],
  ['Please retry after 6 seconds.', 6_000],
  ['Try again in 2 minutes 5 seconds', 125_000],
  ['Try again in a moment.', undefined],
])('the wait in "%s" is %s', async (message, wait) => {
  expect((await errorOf(responses, throttled({}, { ...QUOTA, message }))).retryAfterMs).toBe(wait);
});
