/** How long a provider asked us to wait, by the response's headers or by the `details` of Google's error. */
export function readRetryAfterMs(
  headers: Record<string, unknown>,
  details: Record<string, unknown>[],
): number | undefined {
  const after = headers['retry-after'];
  // Google's RetryInfo holds a duration, such as `3.5s`.
  const delay = details.map(({ retryDelay }) => retryDelay).find((value) => typeof value === 'string');
  const wait = [
    amount(headers['retry-after-ms']),
    amount(after) * 1000,
    until(after),
    amount(delay?.replace(/s$/, '')) * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.round(wait);
}

const amount = (value: unknown): number => (/^\d+(?:\.\d+)?$/.test(String(value)) ? Number(value) : Number.NaN);

/** An HTTP date starts with its weekday. `Date.parse` alone would also take `-5` for a date. */
const until = (value: unknown): number =>
  typeof value === 'string' && /^[A-Z][a-z]+,? /.test(value) ? Math.max(0, Date.parse(value) - Date.now()) : Number.NaN;
