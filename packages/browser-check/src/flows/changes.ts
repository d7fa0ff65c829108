import type { Page } from 'playwright-core';
import type { HiddenState } from '../page/probe.js';
import type { Tab } from '../page/tab.js';
import { pathOf } from '../render/routes.js';
import { clip } from '../text.js';

/** A step gets one line, and the final snapshot has the rest. */
const MAX_ITEMS = 5;
const MAX_ITEM_CHARS = 120;
const FIELD_NAME = /^\s*- '?(?:textbox|searchbox|combobox|spinbutton|slider|checkbox|radio|switch|button) "(.+?)"/;
/** A field that text is typed in, without the text. */
const TYPED_IN =
  /^(\s*- (?:textbox|searchbox|spinbutton)(?: ".*?")?(?: \[\w+\])*):.*((?:\n\s+- \/placeholder: .*)?)(?:(?<=\/placeholder: .*)\n\s+- text: .*)?/gm;

interface PageState extends Partial<HiddenState> {
  path: string;
  /** The accessibility tree, as YAML. */
  snapshot: string;
  loads: number;
  dataRequests: number;
}

export async function snapshotOf(page: Page): Promise<string> {
  // An icon font's glyphs mean nothing to a reader.
  const lines = (await page.ariaSnapshot()).replace(/\p{Co}+ */gu, '').split('\n');
  // A label's text stands beside the field that it names.
  const repeatsName = (line: string, index: number): boolean => {
    const text = /^\s*- text: "?(.+?)"?$/.exec(line)?.[1];
    return [lines[index - 1], lines[index + 1]].some((other) => text && other?.match(FIELD_NAME)?.[1] === text);
  };
  return lines.filter((line, index) => !repeatsName(line, index)).join('\n');
}

export async function stateOf(tab: Tab): Promise<PageState> {
  const { page, loads, traffic } = tab;
  const snapshot = await snapshotOf(page);
  const hidden = await tab.ask('state');
  return { ...hidden, path: pathOf(page.url()), snapshot, loads, dataRequests: traffic.dataRequests };
}

/** Sentences on what an action did, or none if it did nothing. `during` is the snapshot just after it. */
export function changesOf(before: PageState, during: string, after: PageState): string[] {
  const hasMoved = after.path !== before.path;
  const said = [
    hasMoved && `Now at ${clip(after.path, MAX_ITEM_CHARS)}.`,
    !hasMoved && after.loads !== before.loads && 'The page loaded again.',
    after.refusal && `The browser refused the form: ${clip(String(after.refusal), MAX_ITEM_CHARS)}`,
    after.effect && clip(String(after.effect), MAX_ITEM_CHARS),
    list('Appeared', without(after.snapshot, before.snapshot)),
    !hasMoved && list('Gone', without(before.snapshot, after.snapshot)),
    list('Shown for a moment', without(during, `${before.snapshot}\n${after.snapshot}`)),
  ].filter((sentence) => typeof sentence === 'string' && sentence !== '') as string[];
  if (said.length === 0) {
    if (after.snapshot !== before.snapshot) said.push('The same things are shown in another order.');
    else if (after.markup !== before.markup) said.push('Only styles or attributes changed, and no text or control.');
    else if (after.scroll !== before.scroll) said.push('The page scrolled.');
    else if (after.dataRequests !== before.dataRequests) said.push('A request was sent, but the page looks the same.');
  }
  return after.storage === before.storage ? said : [...said, 'localStorage changed.'];
}

/** The same, but for what is typed in its fields, which the model knows. */
export function withoutTyping(state: PageState): PageState {
  return { ...state, snapshot: state.snapshot.replace(TYPED_IN, '$1$2'), markup: 0 };
}

export function nothingChanged({ hasCanvas }: PageState): string {
  return hasCanvas ? 'Nothing changed, unless on a canvas, which this cannot see.' : 'NOTHING CHANGED.';
}

export function reloadChanges(before: PageState, after: PageState): string[] {
  const said = [
    after.path === before.path ? '' : `Now at ${clip(after.path, MAX_ITEM_CHARS)}.`,
    list('GONE AFTER THE RELOAD', without(before.snapshot, after.snapshot)),
    list('Appeared', without(after.snapshot, before.snapshot)),
  ].filter(Boolean);
  return said.length > 0 ? said : ['All that was shown is still there.'];
}

export function arrival({ path, snapshot }: PageState): string[] {
  return [`Now at ${clip(path, MAX_ITEM_CHARS)}.`, list('It shows', without(snapshot, ''))].filter(Boolean);
}

/** The items of one snapshot that another lacks. Two alike count as two. */
function without(snapshot: string, other: string): string[] {
  const counts = new Map<string, number>();
  for (const item of itemsOf(other)) counts.set(item, (counts.get(item) ?? 0) + 1);
  const left = itemsOf(snapshot).filter((item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count <= 0;
  });
  // A bare `list` or `listitem`, or a link's `/url`, says little beside what has a name or a text.
  const telling = left.filter((item) => /^[^/].*\W/.test(item));
  return telling.length > 0 ? telling : left;
}

function itemsOf(snapshot: string): string[] {
  return snapshot
    .split('\n')
    .map((line) => line.trim().replace(/^- |:$/g, ''))
    .filter(Boolean);
}

function list(heading: string, items: string[]): string {
  if (items.length === 0) return '';
  const more = items.length > MAX_ITEMS ? `; and ${items.length - MAX_ITEMS} more` : '';
  const shown = items.slice(0, MAX_ITEMS).map((item) => clip(item, MAX_ITEM_CHARS));
  return `${heading}: ${shown.join('; ')}${more}.`;
}
