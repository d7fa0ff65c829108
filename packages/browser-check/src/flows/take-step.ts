import { setTimeout as sleep } from 'node:timers/promises';
import type { FlowStep, ReplayOptions } from '@buildloop/core';
import type { Locator, Page } from 'playwright-core';
import { judge, load, type Outcome } from '../page/load.js';
import { BRISK, LONG_TIMER_MS, SHORT_TIMER_MS, settle } from '../page/settle.js';
import type { Tab } from '../page/tab.js';
import { clip, reasonOf } from '../text.js';
import { arrival, changesOf, nothingChanged, reloadChanges, snapshotOf, stateOf, withoutTyping } from './changes.js';
import { findTarget } from './find-target.js';
import { quote, StepFailure } from './step.js';
import { upload } from './upload.js';

const MAX_REASON_CHARS = 300;

export interface StepOutcome extends Outcome {
  /** Sentences on what changed. */
  said: string[];
}

export interface StepOptions extends Pick<ReplayOptions, 'readFile'> {
  /** Waits less, and says nothing of what changed. */
  isBrisk?: boolean;
}

/** Goes to a URL, or reloads if there is none. */
export async function navigate(tab: Tab, url: string | undefined, { isBrisk }: StepOptions): Promise<StepOutcome> {
  // A save that the app has put off is not lost by a user, who takes a moment to reload.
  await sleep(Math.min((await tab.ask('view', LONG_TIMER_MS))?.timerWaitMs ?? 0, LONG_TIMER_MS));
  const before = url || isBrisk ? undefined : await stateOf(tab);
  const thrownMeanwhile = tab.errors.list();
  tab.errors.clear();
  tab.forgetsOnLoad = true;
  const loaded = await load(tab, url);
  const outcome = { ...loaded, errors: [...thrownMeanwhile, ...loaded.errors] };
  if (!outcome.view || isBrisk) return { ...outcome, said: [] };
  const after = await stateOf(tab);
  return { ...outcome, said: before ? reloadChanges(before, after) : arrival(after) };
}

/** Clicks, fills, selects, presses or uploads. `events` holds what has happened outside the page, such as a dialog. */
export async function interact(tab: Tab, step: FlowStep, events: string[], options: StepOptions): Promise<StepOutcome> {
  const { page } = tab;
  tab.forgetsOnLoad = false;
  const hasTarget = (step.target || step.role) && step.action !== 'upload';
  const element = hasTarget ? await orFailure(page, findTarget(page, step)) : undefined;
  const perform = (): Promise<unknown> => {
    if (step.action === 'upload') return orFailure(page, upload(page, step, options.readFile));
    return orFailure(page, element ? act(element, step) : page.keyboard.press(step.value ?? ''));
  };
  if (options.isBrisk) {
    await perform();
    return { ...judge(tab, await settle(tab, SHORT_TIMER_MS, BRISK)), said: [] };
  }

  // What the pointer's arrival changes is not the click's doing.
  if (step.action === 'click') await orFailure(page, element?.hover({ force: true }));
  const before = await stateOf(tab);
  const wasSoAlready = element !== undefined && (await isSoAlready(element, step).catch(() => false));
  await perform();
  const during = { ...before, snapshot: await snapshotOf(page) };

  const observe = async (maxTimerMs: number) => {
    const outcome = judge(tab, await settle(tab, maxTimerMs));
    const after = outcome.view ? await stateOf(tab) : before;
    const changes = changesOf(withoutTyping(before), withoutTyping(during).snapshot, withoutTyping(after));
    const isTyped = step.action === 'upload' || (step.action === 'fill' && after.snapshot !== before.snapshot);
    const told = changes.length > 0 ? changes : isTyped ? ['Done.'] : changesOf(before, during.snapshot, after);
    return { outcome, after, said: [...events, ...(outcome.view ? told : [])] };
  };
  let seen = await observe(SHORT_TIMER_MS);
  if (seen.said.length === 0 && wasSoAlready) return { ...seen.outcome, said: ['It was so already.'] };
  // Before a button is said to do nothing, it gets all the time that a page would.
  if (seen.said.length === 0 && !seen.outcome.fault) seen = await observe(LONG_TIMER_MS);
  const { outcome, after, said } = seen;
  return { ...outcome, said: said.length > 0 || outcome.fault ? said : [nothingChanged(after)] };
}

/** A step that asks for the present state rightly changes nothing. */
async function isSoAlready(element: Locator, { action, value }: FlowStep): Promise<boolean> {
  if (action === 'fill') return (await element.inputValue()) === value;
  return action === 'click' && (await element.getAttribute('type')) === 'radio' && element.isChecked();
}

async function act(element: Locator, { action, value = '' }: FlowStep): Promise<void> {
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
