import { describe, expect, it } from 'vitest';
import { parseAddress } from './address.js';
import { redisBus, redisQueue } from './index.js';

const url = 'redis://127.0.0.1';
const naming = (field: string) =>
  expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(`. ${field}: `) });

describe.each([redisQueue, redisBus])('%o', (factory) => {
  it.each([
    undefined,
    '127.0.0.1:6379',
    'http://:secret@127.0.0.1',
    'redis://',
    'redis://:secret@127.0.0.1/one',
    'redis://:secret@127.0.0.1:99999',
    'redis://127.0.0.1?password=secret',
    'redis://user:1/secret@127.0.0.1',
    'redis://user:1#secret@127.0.0.1',
    'redis://:secret%@127.0.0.1',
  ])('refuses the URL %s without showing it', (bad) => {
    expect(() => factory(bad)).toThrow(naming('url'));
    expect(() => factory(bad)).not.toThrow('secret');
  });

  it.each([{ prefix: '' }, { prefix: 'a/b' }, { prefix: 1 }, { onError: 'log' }, { prefx: 'a' }])(
    'refuses %o',
    (options) => expect(() => factory(url, options)).toThrow(naming(Object.keys(options)[0])),
  );

  it('refuses options that are not an object', () => expect(() => factory(url, null)).toThrow(naming('options')));
});

it.each([-1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, '2'])('refuses a concurrency of %o', (concurrency) => {
  expect(() => redisQueue(url, { concurrency })).toThrow(naming('concurrency'));
});

it('reads every part of a URL', () => {
  expect(parseAddress('rediss://m%C3%A9:p%40ss%2F@cache.example:6380/3')).toEqual({
    host: 'cache.example',
    port: 6380,
    db: 3,
    username: 'mé',
    password: 'p@ss/',
    tls: { servername: 'cache.example' },
  });
  expect(parseAddress('redis://[::1]/')).toEqual({ host: '::1', port: 6379, db: 0, username: '', password: '' });
});
