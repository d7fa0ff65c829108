import { setTimeout as sleep } from 'node:timers/promises';
import type { FlowStep } from '@buildloop/core';
import type { Locator, Page } from 'playwright-core';
import { clip } from '../text.js';
import { quote, StepFailure } from './step.js';

/** The page has settled already, so a target gets about a second more to appear or come free. */
const RETRIES = 5;
const RETRY_MS = 200;
const MAX_CANDIDATES = 6;
const MAX_CANDIDATE_CHARS = 100;

type Role = Parameters<Page['getByRole']>[0];

const CLICKABLE: Role[] = ['button', 'link', 'tab', 'checkbox', 'radio', 'switch', 'menuitem', 'option'];
const FIELDS: Role[] = ['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider', 'listbox'];

/** The one element that a step means, once it is ready for the step. Throws a `StepFailure` if there is none. */
export async function findTarget(page: Page, step: FlowStep): Promise<Locator> {
  for (let retry = 0; ; retry++) {
    const found = await match(page, step).then((element) =>
      element && step.action === 'click' ? orItsLabel(element) : element,
    );
    const obstacle = found ? await obstacleTo(found, step) : await absence(page, step);
    if (found && !obstacle) return found;
    if (retry === RETRIES) throw new StepFailure(obstacle);
    if (!found) await hoverNear(page, step);
    await sleep(RETRY_MS);
  }
}

/** Ways to read a target, the likeliest first: whole names before parts of them, and controls before plain text. */
function readings(page: Page, { action, target, role }: FlowStep): Locator[] {
  if (!target) return [page.getByRole(role as Role)];
  const usesField = action === 'fill' || action === 'select';
  return [true, false].flatMap((exact) => {
    const named = (roles: Role[]): Locator =>
      roles.map((each) => page.getByRole(each, { name: target, exact })).reduce((all, next) => all.or(next));
    const labelled = page.getByLabel(target, { exact }).or(page.getByPlaceholder(target, { exact }));
    const text = page.getByText(target, { exact });
    if (role) {
      const all = page.getByRole(role as Role);
      return [named([role as Role]), all.and(labelled), all.and(text).or(all.filter({ has: text }))];
    }
    return usesField ? [named(FIELDS), labelled] : [named(action === 'press' ? FIELDS : CLICKABLE), labelled, text];
  });
}

async function match(page: Page, step: FlowStep): Promise<Locator | undefined> {
  for (const reading of readings(page, step)) {
    const shown = reading.filter({ visible: true });
    const count = await shown.count();
    if (count === 0) continue;
    if (step.nth ? step.nth <= count : count === 1) return shown.nth((step.nth ?? 1) - 1);
    const advice = step.nth ? `Only ${count} matched` : `${count} elements match. Add nth or role, or a fuller target`;
    throw new StepFailure(`${advice}: ${await candidates(shown, count)}.`);
  }
  return undefined;
}

/** A styled checkbox or radio button is one pixel in size, and its user clicks the label. */
async function orItsLabel(element: Locator): Promise<Locator> {
  const box = await element.boundingBox();
  if (box && box.width > 1 && box.height > 1) return element;
  const label = element.locator('xpath=ancestor::label[1]');
  if ((await label.count()) > 0) return label;
  const id = await element.getAttribute('id');
  const named = element
    .page()
    .locator(`label[for=${JSON.stringify(id ?? '')}]`)
    .first();
  return id && (await named.count()) > 0 ? named : element;
}

/** A row's buttons may show only while the pointer is over it. */
async function hoverNear(page: Page, step: FlowStep): Promise<void> {
  for (const reading of readings(page, step)) {
    const around = reading
      .nth((step.nth ?? 1) - 1)
      .locator('xpath=ancestor::*')
      .filter({ visible: true })
      .last();
    if ((await around.count()) > 0) return around.hover({ force: true });
  }
}

async function obstacleTo(element: Locator, { action }: FlowStep): Promise<string | undefined> {
  if (await element.isDisabled()) return 'It is disabled.';
  if (action === 'fill' && !(await element.isEditable())) return 'It is read-only.';
  // Keys reach a field whatever lies over it.
  const cover =
    action === 'click' &&
    (await element.evaluate((target) => Reflect.get(globalThis, '__buildloop').findCover(target)));
  return cover ? `It is covered by ${clip(String(cover), 2 * MAX_CANDIDATE_CHARS)}.` : undefined;
}

async function absence(page: Page, step: FlowStep): Promise<string> {
  for (const reading of readings(page, step)) {
    if ((await reading.count()) > 0) return 'It is in the page, but hidden.';
  }
  const roles = step.role
    ? [step.role as Role]
    : step.action === 'click' || step.action === 'upload'
      ? CLICKABLE
      : FIELDS;
  const others = roles.map((role) => page.getByRole(role)).reduce((all, next) => all.or(next));
  const count = await others.count();
  return count > 0 ? `Nothing matches. There is: ${await candidates(others, count)}.` : 'Nothing matches.';
}

async function candidates(all: Locator, count: number): Promise<string> {
  const lines: string[] = [];
  for (let index = 0; index < Math.min(count, MAX_CANDIDATES); index++) {
    const element = all.nth(index);
    const [first = ''] = (await element.ariaSnapshot()).split('\n');
    // Buttons with one name are told apart by their rows.
    const row = await element.locator('xpath=ancestor::*[self::li or self::tr][1]').allInnerTexts();
    const place = row[0] ? ` in ${quote(row[0].replace(/\s+/g, ' '))}` : '';
    lines.push(`#${index + 1} ${clip(first.replace(/^- |:$/g, ''), MAX_CANDIDATE_CHARS)}${place}`);
  }
  return lines.join('; ') + (count > MAX_CANDIDATES ? `; and ${count - MAX_CANDIDATES} more` : '');
}
