import type { AppAddress, Replay, ReplayOptions } from '@buildloop/core';
import { urlWithin } from '../browser/confinement.js';
import type { SharedBrowser } from '../browser/shared-browser.js';
import { clip, reasonOf } from '../text.js';
import { stepsSchema } from './step.js';
import { type Walk, walkThrough } from './walk-through.js';

/** A check's problem is cut at about twice this, and the model can see the whole page with `use_app`. */
const MAX_SHOWN_CHARS = 450;

/** Takes a flow briskly. If that fails it takes it again, at the pace at which it was saved. */
export async function replay(
  browser: SharedBrowser,
  app: AppAddress,
  given: unknown,
  { signal, readFile, afresh }: ReplayOptions,
): Promise<Replay> {
  const invalid = (problem: string): Replay => ({
    status: 'failed',
    reason: `Its file is not valid: ${problem}`,
    errors: [],
    blocked: [],
  });
  const { data: steps, error } = stepsSchema.safeParse(given);
  if (!steps)
    return invalid(error.issues.map(({ path, message }) => `${['steps', ...path].join('.')}: ${message}`).join('; '));
  try {
    for (const { action, value } of steps) if (action === 'goto') urlWithin(app, value);
  } catch (thrown) {
    return invalid(reasonOf(thrown));
  }

  const take = (address: AppAddress, isBrisk: boolean): Promise<Walk> =>
    browser.visit(address, signal, (visit) => walkThrough(visit, steps, { readFile, isBrisk }));
  const first = await take(app, true);
  const {
    failure,
    errors,
    needed: blocked,
    last,
    opened,
  } = first.failure && first.failure.status !== 'held' ? await take((await afresh?.()) ?? app, false) : first;
  if (!failure) return { status: 'passed', errors: [], blocked, opened };
  const shown = last?.snapshot
    .split('\n')
    .map((line) => line.trim().replace(/^- |:$/g, ''))
    .filter((item) => /^[^/].*\W/.test(item));
  const instead =
    last && shown
      ? ` The page ${clip(last.path, 100)} shows: ${clip(shown.join('; '), MAX_SHOWN_CHARS) || 'nothing'}`
      : '';
  const reason = `${failure.line.replace(/^(\d+)\. /, 'Step $1, ').replace(/ (?:FAILED|STOPPED)\./, '')}${instead}`;
  return { status: failure.status, reason, errors, blocked };
}
