import { setTimeout as sleep } from 'node:timers/promises';
import type { FlowStep } from '@buildloop/core';
import type { Locator, Page } from 'playwright-core';
import type { Tab } from '../page/tab.js';
import { quote, StepFailure } from './step.js';

/** About 5 seconds. They are counted in looks, so that a busy machine gives the page longer. */
const LOOKS = 50;
const LOOK_MS = 100;
/** Of those that match, for their state. */
const MAX_READ = 20;

const STATES: Record<string, string> = {
  checked: ':checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true]',
  unchecked: ':not(:checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true])',
  disabled: ':disabled, [aria-disabled=true]',
};

/** Waits for an `expect` step's target to show, or for an `expect_no` step's to go. Throws a `StepFailure` if it does not. */
export async function awaitExpected({ page, traffic }: Tab, step: FlowStep): Promise<void> {
  const isWanted = step.action === 'expect';
  for (let look = 0; (await shows(page, step)) !== isWanted; await sleep(LOOK_MS)) {
    if (++look < LOOKS || traffic.awaits('code') || (look < 3 * LOOKS && traffic.awaits('data'))) continue;
    if (!isWanted) throw new StepFailure('It is still there.');
    const isThere = step.value && (await shows(page, { ...step, value: undefined }));
    throw new StepFailure(isThere ? `It shows, but not as ${quote(step.value ?? '')}.` : 'It does not show.');
  }
}

async function shows(page: Page, step: FlowStep): Promise<boolean> {
  const { nth = 1, value } = step;
  const shown = matching(page, step).filter({ visible: true });
  if (!value) return (await shown.count()) >= nth;
  const meant = step.nth ? shown.nth(nth - 1) : shown;
  const state = Object.hasOwn(STATES, value) && STATES[value];
  if (state) return (await meant.and(page.locator(state)).count()) > 0;
  const values = await meant.evaluateAll(
    (elements, most) =>
      elements.slice(0, most).flatMap((each) => [each.value ?? each.textContent, each.selectedOptions?.[0]?.text]),
    MAX_READ,
  );
  return values.some((each) => typeof each === 'string' && each.trim() === value.trim());
}

function matching(page: Page, { target, role, value }: FlowStep): Locator {
  const byRole = (name?: RegExp): Locator => page.getByRole(role as Parameters<Page['getByRole']>[0], { name });
  if (!target?.trim()) return role ? byRole() : page.locator(':not(*)');
  const words = wholeWords(target);
  if (role) return byRole(words).or(byRole().filter({ hasText: words }));
  const fields = page.getByLabel(words).or(page.getByPlaceholder(words));
  // A label's own text has no state. And what was typed in a field is not yet shown by the app.
  const text = page.getByText(words).and(page.locator(value ? 'button, [role]' : ':not(textarea)'));
  return fields.or(text).or(page.getByAltText(words));
}

/** So "1 item" is not found in "11 items". Scripts with no spaces between words match anywhere. */
function wholeWords(text: string): RegExp {
  const WORD = '[\\w\\u00c0-\\u052f]';
  const words = text.trim().split(/\s+/);
  const pattern = words
    .map((word) =>
      word.replace(/[^\w\u0080-\uffff]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`),
    )
    .join('\\s*');
  const starts = new RegExp(`^${WORD}`).test(text.trim());
  const ends = new RegExp(`${WORD}$`).test(text.trim());
  return new RegExp(`${starts ? `(?<!${WORD})` : ''}${pattern}${ends ? `(?!${WORD})` : ''}`, 'i');
}
