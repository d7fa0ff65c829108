// npm run bench -- limits [parts of cases' names]. Tries each limit of docs/reference/limits.md just past its edge, and then at it, in a
// process of its own under a memory cap. It fails if a refusal is missing, unclear, slow or hungry, or if the edge is refused.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CASES } from './limits/cases.mjs';
import { printTable, whole } from './report.mjs';

/** Buffers are outside the heap, so the whole process has a cap too. */
const CAP_MB = { heap: 256, resident: 512 };
/** Of CPU, which a busy machine does not inflate. Some refusals come only once 50,000 files are stored. */
const SLOWEST_MS = 10_000;
const HUNG_MS = 90_000;
const SHOWN_CHARS = 170;
/** Nobody reads more than this of a refusal. It may quote a path. */
const LONGEST_MESSAGE = 2_500;

function measure(index) {
  const folder = mkdtempSync(join(tmpdir(), 'buildloop-limits-'));
  const worker = fileURLToPath(new URL('limits/worker.mjs', import.meta.url));
  const { status, signal, stdout, stderr } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${CAP_MB.heap}`, worker, index],
    { encoding: 'utf8', env: { ...process.env, TMPDIR: folder }, timeout: HUNG_MS, killSignal: 'SIGKILL' },
  );
  rmSync(folder, { recursive: true, force: true });
  return status === 0
    ? JSON.parse(stdout)
    : { died: /^.*error.*$/im.exec(stderr)?.[0] ?? signal ?? `exit code ${status}` };
}

function faultsOf({ limit, code, says = new RegExp(`\\b${limit}\\b`) }, { died, past, edge }) {
  if (died) return [`The process died: ${died}`];
  const message = past.message?.replace(/(?<=\d),(?=\d{3})/g, '') ?? '';
  return [
    past.code !== code && `Past the edge it gave ${past.code ?? 'no refusal'}, and not ${code}.`,
    !says.test(message) && 'The message does not name the limit.',
    message.length > LONGEST_MESSAGE && `The message has ${whole(message.length)} characters.`,
    past.cpuMs > SLOWEST_MS && 'The refusal is slow.',
    (edge ?? past).peakMb > CAP_MB.resident && 'It passed the cap on memory.',
    edge?.code && `At the edge it gave ${edge.code}: ${edge.message}`,
  ].filter(Boolean);
}

function shown(message = '') {
  const line = message.replace(/[\s|]+/g, ' ').replace(/(..)\1{10,}/g, '$1…');
  return line.length > SHOWN_CHARS ? `${line.slice(0, SHOWN_CHARS)}…` : line;
}

const wanted = process.argv.slice(2);
const chosen = [...CASES.entries()].filter(
  ([, { name }]) => wanted.length === 0 || wanted.some((part) => name.includes(part)),
);
if (chosen.length === 0) {
  console.error(`No case has "${wanted.join('" or "')}" in its name.`);
  process.exit(2);
}
printTable(`Limits, with a heap of ${CAP_MB.heap} MB and a process of ${CAP_MB.resident} MB`, [
  [
    'Case',
    'Limit',
    'Past it',
    'Refused in, ms',
    'CPU, ms',
    'Peak, MB',
    'At the edge, ms',
    'Peak by then, MB',
    'Message',
  ],
]);
const measured = [];
for (const [index, tried] of chosen) {
  const { name, limit } = tried;
  const { died, past, edge } = measure(index);
  if (past) {
    measured.push({ name, past, edge });
    const figures = [past.ms, past.cpuMs, past.peakMb, edge?.ms, edge?.peakMb].map((value) => value && whole(value));
    console.log(`| ${[name, whole(limit), past.code, ...figures, shown(past.message)].join(' | ')} |`);
  }
  for (const fault of faultsOf(tried, { died, past, edge })) {
    console.error(`FAILED ${name}. ${shown(fault)}`);
    process.exitCode = 1;
  }
}

const worst = (title, figureOf) => {
  const [top] = measured.toSorted((a, b) => figureOf(b) - figureOf(a));
  return [title, top ? whole(figureOf(top)) : '', top?.name];
};
printTable(`The worst of ${measured.length} cases`, [
  ['What', 'Figure', 'Case'],
  worst('Slowest refusal, ms', ({ past }) => past.ms),
  worst('Highest peak at a refusal, MB', ({ past }) => past.peakMb),
  worst('Highest peak of all, MB', ({ past, edge }) => (edge ?? past).peakMb),
]);
