/** How long a provider asked us to wait, by the response's headers, the `details` of Google's error, or its words. */
export function readRetryAfterMs(
  headers: Record<string, unknown>,
  details: Record<string, unknown>[],
  words: string,
): number | undefined {
  const after = headers['retry-after'];
  // Google's RetryInfo holds a duration, such as `3.5s`.
  const delay = details.map(({ retryDelay }) => retryDelay).find((value) => typeof value === 'string');
  const wait = [
    amount(headers['retry-after-ms']),
    amount(after) * 1000,
    until(after),
    amount(delay?.replace(/s$/, '')) * 1000,
    saidWait(words),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.round(wait);
}

const UNIT_MS = { ms: 1, milli: 1, s: 1000, m: 60_000, h: 3_600_000 };
const SPAN = /(\d{1,9}(?:\.\d{1,12})?) ?(ms|milli|s|m|h)[a-z]* ?/gi;
const WAIT = new RegExp(`(?:try again|retry) (?:in|after) ((?:${SPAN.source}){1,3})`, 'i');

/** As in `try again in 1m21.4s` or `retry after 6 seconds`. */
function saidWait(words: string): number {
  const spans = [...(WAIT.exec(words)?.[1]?.toLowerCase().matchAll(SPAN) ?? [])];
  const each = spans.map(([, count, unit]) => Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS]);
  return each.length > 0 ? each.reduce((sum, ms) => sum + ms) : Number.NaN;
}

const amount = (value: unknown): number => (/^\d+(?:\.\d+)?$/.test(String(value)) ? Number(value) : Number.NaN);

/** An HTTP date starts with its weekday. `Date.parse` alone would also take `-5` for a date. */
const until = (value: unknown): number =>
  typeof value === 'string' && /^[A-Z][a-z]+,? /.test(value) ? Math.max(0, Date.parse(value) - Date.now()) : Number.NaN;
