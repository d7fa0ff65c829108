import type { AppProblem } from '../ports/app-check.js';
import type { Verdict } from '../protocol/events.js';
import { clipMiddle } from '../text/clip.js';
import { type Inspection, isError } from './inspect.js';
import { isSound } from './page-check.js';

/** One cause often has many effects, and the model's attention is better spent on the first few. */
const SHOWN = { problems: 10, chars: 1_000 };

/** A short line for each different problem. */
export function linesOf(problems: AppProblem[]): string[] {
  const lines = [...new Set(problems.map(lineOf))];
  const more = lines.length - SHOWN.problems;
  return more > 0 ? [...lines.slice(0, SHOWN.problems), `[${more} more]`] : lines;
}

function lineOf({ message, path, line }: AppProblem): string {
  const place = path ? `${path}${line ? `:${line}` : ''}: ` : '';
  return clipMiddle(place + message, SHOWN.chars).toWellFormed();
}

/** What identifies a set of errors. An edit that only moves one to another line has not fixed it. */
export function keyOf(errors: AppProblem[]): string {
  return JSON.stringify(errors.map(({ path, message }) => `${path} ${message.replace(/\(\d+:\d+\)/, '')}`).sort());
}

export function verdictOf({ findings, unfinished, rendering }: Inspection): Omit<Verdict, 'checkpointId'> {
  const { pages = [], thumbnail } = rendering ?? {};
  const reasons = linesOf(findings.filter(isError));
  const warnings = [
    ...linesOf(findings.filter((finding) => !isError(finding))),
    ...unfinished.map((name) => `The check "${name}" could not be made.`),
  ];
  const hasRun =
    pages.length > 0 &&
    pages.every(isSound) &&
    unfinished.length === 0 &&
    !findings.some(({ inconclusive }) => inconclusive);
  const status = reasons.length > 0 ? 'broken' : hasRun ? 'working' : 'unverified';
  return { status, reasons, warnings, ...(thumbnail && { thumbnail }) };
}
