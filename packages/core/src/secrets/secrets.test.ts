import { expect, it } from 'vitest';
import { Secrets } from './secrets.js';

const counting = (length: number, separator: string): string =>
  Array.from({ length }, (_, index) => String(index).padStart(9, '0')).join(separator);

it.each([
  ['one line', counting(10_000, '-')],
  ['10,000 lines', counting(10_000, '\n')],
])('masks a secret of the greatest length, in %s', (_shape, value) => {
  const text = `a ${value} b ${Buffer.from(value).toString('base64')} c`;
  expect(new Secrets({ KEY: value }).mask(text)).toBe('a [secret:KEY] b [secret:KEY:base64] c');
});

it('tells apart long secrets that begin alike, and leaves a text that only begins so', () => {
  const start = counting(20, '-');
  const secrets = new Secrets({ ONE: `${start}one`, TWO: `${start}two` });
  expect(secrets.mask(`${start}${start}two${start}one`)).toBe(`${start}[secret:TWO][secret:ONE]`);
});
