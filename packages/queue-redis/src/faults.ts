import { BuildloopError, type ErrorCode } from '@buildloop/core';
import type { Address } from './address.js';

/** Often enough that a log shows an outage going on, and seldom enough that it can still be read. */
const REPEAT_MS = 30_000;

/** The replies that no retry will change, with what to do about each. */
const REFUSALS: [RegExp, string][] = [
  [/^(WRONGPASS|NOAUTH)/, 'Check the user name and password in the URL.'],
  [/^NOPERM/, "Change the Redis user's ACL to allow commands on the keys and channels that start with the prefix."],
  [/^ERR (DB index|SELECT is not allowed)/, 'Check the database number in the URL.'],
];

export type Report = (fault: BuildloopError) => void;

/** Passes on one fault of each code at a time. It never throws. */
export function reporter(onError: Report | undefined): Report {
  const quietUntil = new Map<ErrorCode, number>();
  return (fault) => {
    const now = performance.now();
    if (now < (quietUntil.get(fault.code) ?? 0)) return;
    quietUntil.set(fault.code, now + REPEAT_MS);
    // A handler that throws or rejects has nobody left to tell.
    new Promise((resolve) => resolve(onError?.(fault))).catch(() => {});
  };
}

/** Says why Redis cannot be used, and what to do. It keeps no cause, since a client's error can hold the password. */
export function unavailable({ host, port, password }: Address, thrown: unknown): BuildloopError {
  // A refusal from each of a host's addresses has a code, but no message.
  const reason = thrown instanceof Error ? thrown.message || String(Reflect.get(thrown, 'code')) : String(thrown);
  const remedy = REFUSALS.find(([reply]) => reply.test(reason))?.[1];
  const shown = (password ? reason.replaceAll(password, '***') : reason).replace(/\.$/, '');
  const advice = /\bOOM\b/.test(reason)
    ? 'Free its memory, or raise maxmemory.'
    : 'Check the URL, and that the server is up.';
  return new BuildloopError('queue_unavailable', `Cannot use Redis at ${host}:${port}: ${shown}. ${remedy ?? advice}`, {
    retryable: !remedy,
  });
}
