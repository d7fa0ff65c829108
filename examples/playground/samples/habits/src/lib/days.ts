/** A local date as YYYY-MM-DD. */
export type Day = string;

export function daysAgo(count: number): Day {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - count)).toISOString().slice(0, 10);
}

/** The last `count` days, ending today. */
export function lastDays(count: number): Day[] {
  return Array.from({ length: count }, (_, index) => daysAgo(count - 1 - index));
}

/** The days from the Monday `count` weeks back, up to today. */
export function lastWeeks(count: number): Day[] {
  return lastDays((count - 1) * 7 + ((new Date().getDay() + 6) % 7) + 1);
}

export function formatDay(day: Day, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString('en-GB', { ...options, timeZone: 'UTC' });
}
