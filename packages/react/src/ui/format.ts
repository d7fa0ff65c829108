// Numbers and times are in the browser's own locale.

export function formatCount(count: number): string {
  return count.toLocaleString(undefined, { notation: 'compact', maximumFractionDigits: 1 });
}

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes < 1e3 ? ['byte', 1] : bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
  const unitDisplay = size === 1 ? 'long' : 'short';
  return (bytes / size).toLocaleString(undefined, { style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 });
}

export function formatTime(time: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle });
}

export function formatAgo(time: number): string {
  const relative = new Intl.RelativeTimeFormat(undefined, { numeric: 'auto' });
  const minutes = Math.round((time - Date.now()) / 60_000);
  if (minutes > -1) return relative.format(0, 'second');
  if (minutes > -60) return relative.format(minutes, 'minute');
  const hours = Math.round(minutes / 60);
  return hours > -24 ? relative.format(hours, 'hour') : relative.format(Math.round(hours / 24), 'day');
}

/** The first few of some names. */
export function formatList(names: string[]): string {
  return names.slice(0, 5).join(', ') + (names.length > 5 ? ', …' : '');
}
