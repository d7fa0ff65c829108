import { setTimeout as sleep } from 'node:timers/promises';
import type { FlowStep } from '@buildloop/core';
import type { Locator, Page } from 'playwright-core';
import type { Tab } from '../page/tab.js';
import { quote, StepFailure } from './step.js';

/** About 5 seconds. They are counted in looks, so that a busy machine gives the page longer. */
const LOOKS = 50;
const LOOK_MS = 100;
/** Of those that match. `nth` goes no higher. */
const MAX_READ = 1_000;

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
  const { nth, value = '' } = step;
  const state = Object.hasOwn(STATES, value) ? STATES[value] : undefined;
  const seen = await matching(page, step)
    .filter({ visible: true })
    .evaluateAll(
      (elements, { state, most }) =>
        elements
          .slice(0, most)
          .filter((each) => Reflect.get(globalThis, '__buildloop').canBeSeen(each))
          .map((each) =>
            state ? [each.matches(state)] : [each.value ?? each.textContent, each.selectedOptions?.[0]?.text],
          ),
      { state, most: MAX_READ },
    )
    // It fails while the tab is between documents, when nothing is known.
    .catch((error) => (page.isClosed() ? Promise.reject(error) : undefined));
  if (!seen) return step.action !== 'expect';
  const fits = (facts: unknown[]): boolean =>
    !value || facts.some((fact) => fact === true || (typeof fact === 'string' && fact.trim() === value.trim()));
  return (nth ? seen.slice(nth - 1, nth) : seen).some(fits);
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

/** So "1 item" is not found in "11 items", nor "12" in "12.99" or "-12". Scripts with no spaces between words match anywhere. */
function wholeWords(text: string): RegExp {
  const WORD = '[\\w\\u00c0-\\u052f]';
  const words = text.trim().split(/\s+/);
  const pattern = words
    .map((word) =>
      word.replace(/[^\w\u0080-\uffff]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`),
    )
    .join('\\s*');
  const edge = (sign: string, ofNumber: string, ofWord: string): string =>
    (/\d/.test(sign) ? ofNumber : '') + (new RegExp(WORD).test(sign) ? ofWord : '');
  const before = edge(text.trim().at(0) ?? '', '(?<!\\d[.,]|(?<!\\w)[-−])', `(?<!${WORD})`);
  const after = edge(text.trim().at(-1) ?? '', '(?![.,]\\d)', `(?!${WORD})`);
  return new RegExp(before + pattern + after, 'i');
}
