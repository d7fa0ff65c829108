import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import { judge, load, type Outcome } from '../page/load.js';
import { LONG_TIMER_MS, settle } from '../page/settle.js';
import type { Tab } from '../page/tab.js';
import { clip, reasonOf } from '../text.js';
import { arrival, changesOf, nothingChanged, reloadChanges, snapshotOf, stateOf } from './changes.js';
import { findTarget } from './find-target.js';
import { quote, type Step, StepFailure } from './step.js';

/** Longer than a debounce or a made-up delay, and shorter than a toast, which the next step may want to use. */
const SHORT_TIMER_MS = 1_500;
const MAX_REASON_CHARS = 300;

export interface StepOutcome extends Outcome {
  /** Sentences on what changed. */
  said: string[];
}

/** Goes to a URL, or reloads if there is none. */
export async function navigate(tab: Tab, url?: string): Promise<StepOutcome> {
  // A save that the app has put off is not lost by a user, who takes a moment to reload.
  await sleep(Math.min((await tab.look(LONG_TIMER_MS))?.timerWaitMs ?? 0, LONG_TIMER_MS));
  const before = url ? undefined : await stateOf(tab);
  const thrownMeanwhile = tab.errors.list();
  tab.errors.clear();
  tab.forgetsOnLoad = true;
  const loaded = await load(tab, url);
  const outcome = { ...loaded, errors: [...thrownMeanwhile, ...loaded.errors] };
  if (!outcome.view) return { ...outcome, said: [] };
  const after = await stateOf(tab);
  return { ...outcome, said: before ? reloadChanges(before, after) : arrival(after) };
}

/** Clicks, fills, selects or presses. `events` holds what has happened outside the page, such as a dialog. */
export async function interact(tab: Tab, step: Step, events: string[]): Promise<StepOutcome> {
  const { page } = tab;
  tab.forgetsOnLoad = false;
  const element = step.target || step.role ? await orFailure(page, findTarget(page, step)) : undefined;
  // What the pointer's arrival changes is not the click's doing.
  if (step.action === 'click') await orFailure(page, element?.hover({ force: true }));
  const before = await stateOf(tab);
  await orFailure(page, element ? act(element, step) : page.keyboard.press(step.value ?? ''));
  const during = await snapshotOf(page);

  const observe = async (maxTimerMs: number) => {
    const outcome = judge(tab, await settle(tab, maxTimerMs));
    const after = outcome.view ? await stateOf(tab) : before;
    return { outcome, after, said: [...events, ...(outcome.view ? changesOf(before, during, after) : [])] };
  };
  let seen = await observe(SHORT_TIMER_MS);
  // Before a button is said to do nothing, it gets all the time that a page would.
  if (seen.said.length === 0 && !seen.outcome.fault) seen = await observe(LONG_TIMER_MS);
  const { outcome, after, said } = seen;
  return { ...outcome, said: said.length > 0 || outcome.fault ? said : [nothingChanged(after)] };
}

async function act(element: Locator, { action, value = '' }: Step): Promise<void> {
  // `findTarget` has done the checks that `force` skips. Playwright's own would wait for ever on a button that pulses.
  const options = { force: true };
  if (action === 'click') return element.click({ ...options, noWaitAfter: true });
  if (action === 'fill') return element.fill(value, options);
  if (action === 'press') return element.press(value, { noWaitAfter: true });
  const names = (await element.locator('option').allTextContents()).map((name) => name.trim());
  if (names.length === 0) throw new StepFailure('It is not a <select> with options. Click it, and then the option.');
  const index = names.findIndex((name) => name.toLowerCase() === value.trim().toLowerCase());
  if (index < 0) throw new StepFailure(`Its options are ${clip(names.map(quote).join(', '), MAX_REASON_CHARS)}.`);
  await element.selectOption({ index }, options);
}

/** Playwright refuses such things as an unknown key, or text for a number field. */
async function orFailure<T>(page: Page, work: Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof StepFailure || page.isClosed()) throw error;
    throw new StepFailure(`${clip(reasonOf(error), MAX_REASON_CHARS).replace(/\.$/, '')}.`);
  }
}
