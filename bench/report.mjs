import { availableParallelism, cpus } from 'node:os';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const whole = (value) => Math.round(value).toLocaleString('en');

export const ratio = (value, base) => (value / base).toFixed(2);

export const range = (values, format = whole) => `${format(Math.min(...values))} to ${format(Math.max(...values))}`;

/** Of all this process's threads, in milliseconds. */
export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export const machine = () =>
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model.trim()}`;

/** Prints each contender's milliseconds, and their ratio to those of `base`. */
export function printTimes(title, times, base, format = whole) {
  const row = ([name, values]) => [
    name,
    format(median(values)),
    range(values, format),
    ratio(median(values), median(times[base])),
  ];
  printTable(`${title}: ${times[base].length} interleaved rounds`, [
    ['', 'Median, ms', 'Range', 'Ratio'],
    ...Object.entries(times).map(row),
  ]);
}

/** As Markdown. The first row is the head. */
export function printTable(title, [head, ...rows]) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log([`\n## ${title}\n`, line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n'));
}
