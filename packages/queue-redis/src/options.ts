import { BuildloopError } from '@buildloop/core';
import { type Address, parseAddress } from './address.js';

/** A run spends most of its time waiting for a model, but each may have a sandbox on this machine. */
const DEFAULT_CONCURRENCY = 4;

/** Options for `redisBus()`. */
export interface RedisBusOptions {
  /**
   * The prefix of every Redis key and channel. Two deployments can share one Redis server if they use different
   * prefixes. A prefix has 1 to 100 characters: letters, digits and `_.:-`.
   *
   * @defaultValue `'buildloop'`
   */
  prefix?: string;
  /**
   * Called with background errors, such as a lost connection. An error that persists is reported again every 30
   * seconds.
   */
  onError?(error: BuildloopError): void;
}

/** Options for `redisQueue()`. */
export interface RedisQueueOptions extends RedisBusOptions {
  /**
   * The maximum number of runs that this process executes at the same time. With `0`, the process only adds runs to the
   * queue for other workers.
   *
   * @defaultValue `4`
   */
  concurrency?: number;
}

export interface Settings extends RedisQueueOptions {
  address: Address;
  prefix: string;
  concurrency: number;
}

const RULES = {
  concurrency: {
    expected: 'a whole number, 0 or more',
    accepts: (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0,
  },
  prefix: {
    expected: '1 to 100 letters, digits or any of _.:-',
    accepts: (value: unknown) => typeof value === 'string' && /^[\w.:-]{1,100}$/.test(value),
  },
  onError: { expected: 'a function', accepts: (value: unknown) => typeof value === 'function' },
};

/** Checks what was passed to the factory `what`, which takes the options `known`, and fills in the defaults. */
export function settingsOf(
  what: string,
  url: string,
  options: RedisQueueOptions,
  known: (keyof RedisQueueOptions)[],
): Settings {
  const invalid = (field: string, problem: string) =>
    new BuildloopError('invalid_input', `Invalid input to ${what}. ${field}: ${problem}`);

  const address = parseAddress(url);
  if (!address)
    throw invalid(
      'url',
      'must be like redis://user:password@host:6379/0, or rediss:// for TLS, with the password percent-encoded and no query',
    );
  if (typeof options !== 'object' || options === null) throw invalid('options', 'must be an object');
  for (const [field, value] of Object.entries(options)) {
    const name = known.find((one) => one === field);
    if (!name) throw invalid(field, `is not one of its options, which are ${known.join(', ')}`);
    if (value !== undefined && !RULES[name].accepts(value)) throw invalid(field, `must be ${RULES[name].expected}`);
  }
  const { prefix = 'buildloop', concurrency = DEFAULT_CONCURRENCY, onError } = options;
  return { address, prefix, concurrency, onError };
}
