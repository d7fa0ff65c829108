// Finds what a user can press, and tells the same control again in a later state of the page.
import type { Control, Survey } from '../page/probe.js';
import { all, findCover, hash, hasRoom, middleOf, textOf, tidy } from './elements.js';
import { change, type Field, fieldsOf, fillEmpty, isSearch, labelOf, TYPED } from './fields.js';
import { awaitsGesture, handlerSource, hasClickHandler } from './react-tree.js';

const ROLES = ['button', 'link', 'tab', 'switch', 'checkbox', 'radio', 'option', 'menuitem'].map(
  (role) => `[role=${role}]`,
);
const PRESSABLE = `button,summary,a[href],select,input:not([type=hidden],[type=file]),textarea,${ROLES}`;
const CHOSEN =
  '[aria-selected=true],[role=radio][aria-checked=true],[aria-pressed=true],[aria-current]:not([aria-current=false])';
const CLEARS_UP =
  /\b(?:delete|remove|clear|reset|discard|cancel|close|dismiss|back|undo|trash|(?:sign|log) ?out)\b|^[×✕✖x]$/i;
/** A link to these is pressed, to see whether it has code of its own. */
const NOWHERE = /^(?:#|javascript:.*)?$/;
/** Far more than a check presses. */
const MAX_CONTROLS = 200;
/** Of a kind, such as the days of a calendar. Those with no code to be told apart by may each have their own. */
const MAX_OF_A_KIND = { withCode: 12, without: 20 };
const MAX_HREF_CHARS = 2_000;

interface Found {
  control: Omit<Control, 'count'>;
  elements: HTMLElement[];
}

let aimed: HTMLElement | undefined;

export function reachableControls(): Pick<Survey, 'controls' | 'cover' | 'passedOver'> {
  const [left, top] = [scrollX, scrollY];
  const covers: string[] = [];
  const passedOver = new Set<string>();
  const controls = [...findControls(passedOver).values()].flatMap(({ control, elements }) => {
    const cover = findCover(surfaceOf(elements[0] as HTMLElement));
    if (cover) covers.push(cover);
    return cover ? [] : { ...control, count: elements.length };
  });
  scrollTo({ left, top, behavior: 'instant' });
  return {
    controls,
    passedOver: [...passedOver].slice(0, MAX_CONTROLS),
    cover: controls.length === 0 ? covers.find((cover) => cover.startsWith('<')) : undefined,
  };
}

export async function aim(key: string, last: boolean): Promise<{ x: number; y: number } | null> {
  const { control, elements = [] } = findControls().get(key) ?? {};
  aimed = elements.at(last ? -1 : 0);
  if (!aimed || !control) return null;
  const actsOnFields = control.use === 'submit' || (control.use === 'click' && !control.clearsUp && isButton(aimed));
  if (actsOnFields) await fillEmpty(fieldsOf(aimed));
  if (!aimed.isConnected) aimed = findControls().get(key)?.elements[0];
  return aimed && !isDisabled(aimed) && !findCover(surfaceOf(aimed)) ? middleOf(surfaceOf(aimed)) : null;
}

export async function operate(): Promise<true> {
  // Not the field's own `focus`, a call of which counts as the app's answer.
  HTMLElement.prototype.focus.call(aimed);
  await change(aimed as Field);
  return true;
}

function findControls(passedOver?: Set<string>): Map<string, Found> {
  const found = new Map<string, Found>();
  const kinds = new Map<string, number>();
  const candidates = all('body *').filter((element) => element.matches(PRESSABLE) || hasClickHandler(element));
  const usable = candidates.filter(isUsable);
  // A button fills its own fields, so only the rest are tried by themselves.
  const filled = new Set<Element>(
    usable.filter((each) => isButton(each) && usable.length < MAX_CONTROLS).flatMap(fieldsOf),
  );
  for (const element of usable) {
    if (filled.has(element) && element.matches(TYPED) && !isSearch(element) && (element as Field).value === '')
      continue;
    const source = handlerSource(element);
    const control = controlOf(element, source);
    const count = kinds.get(control.kind) ?? 0;
    if (found.has(control.key)) found.get(control.key)?.elements.push(element);
    else if (found.size < MAX_CONTROLS && count < MAX_OF_A_KIND[source ? 'withCode' : 'without']) {
      kinds.set(control.kind, count + 1);
      found.set(control.key, { control, elements: [element] });
    } else if (!control.href) passedOver?.add(control.key);
  }
  return found;
}

const isButton = (element: Element): boolean =>
  element.matches('button,[role=button],[type=submit],[type=button],div[tabindex]:not([role])');

const isDisabled = (element: Element): boolean => element.matches(':disabled,[aria-disabled=true],[readonly]');

/** One that shows only under the pointer counts, and so does one that its fields may enable. */
function isUsable(element: HTMLElement): boolean {
  if (element.closest('[inert],[aria-hidden=true]') || element.matches('[type=radio]:checked')) return false;
  if (
    element instanceof HTMLAnchorElement &&
    !NOWHERE.test(element.getAttribute('href') ?? '') &&
    element.origin !== location.origin
  )
    return false;
  const surface = surfaceOf(element);
  if (!hasRoom(surface.getBoundingClientRect()) || !surface.checkVisibility({ visibilityProperty: true })) return false;
  return !isDisabled(element) || (isButton(element) && fieldsOf(element).some(({ value }) => value === ''));
}

/** A styled checkbox is one pixel in size, and its user presses the label. */
function surfaceOf(element: HTMLElement): HTMLElement {
  const [label] = (element as Field).labels ?? [];
  return label && !hasRoom(element.getBoundingClientRect()) ? label : element;
}

function controlOf(element: HTMLElement, source: string): Found['control'] {
  const { form, type } = element as HTMLButtonElement;
  const isField = element.matches(`${TYPED},select`);
  const text = isField ? '' : tidy(textOf(element));
  const icon =
    element
      .querySelector('svg')
      ?.getAttribute('class')
      ?.match(/lucide-\S+/)?.[0] ?? '';
  const label = labelOf(element) || text || tidy(element.matches('input') ? element.getAttribute('value') : icon);
  const role = element.getAttribute('role') ?? roleOf(element);
  const use = !isField
    ? form && type === 'submit'
      ? 'submit'
      : 'click'
    : element.matches('select')
      ? 'choose'
      : 'type';
  const address = element.getAttribute('href');
  const href = address && !NOWHERE.test(address) ? (element as HTMLAnchorElement).href : undefined;
  const kind = `${hash(placeOf(element) + role + source)}`;
  const glyph = element.querySelector('svg')?.innerHTML ?? (text ? '' : element.textContent);
  // A field is known by its label. A row's button is not, since that names the row.
  const looks = isField || (!source && !text) ? label : text.replace(/\d+/g, '0');
  // Such as a backdrop, or a box that only stops a click from going further.
  const isPlain = !element.matches(`${PRESSABLE},[tabindex]`) && getComputedStyle(element).cursor !== 'pointer';
  return {
    key: `${kind} ${hash(looks + glyph)}`,
    kind,
    group: `${hash(placeOf(element.parentElement))}`,
    name: label ? `${role} ${JSON.stringify(label)}` : `${role} with no name`,
    use,
    ...(typeof href === 'string' && { href: href.slice(0, MAX_HREF_CHARS) }),
    mayRest:
      Boolean(href) ||
      isPlain ||
      element.matches(CHOSEN) ||
      awaitsGesture(element) ||
      // The first link is the logo.
      element === document.links[0],
    signsIn:
      isButton(element) &&
      fieldsOf(element).some(({ type }) => type === 'password') &&
      (use === 'submit' || /sign|log/i.test(label)),
    clearsUp: isField ? isSearch(element) : CLEARS_UP.test(label) || /trash|^lucide-x$/.test(icon),
  };
}

function roleOf(element: HTMLElement): string {
  if (element.matches('[type=checkbox],[type=radio]')) return (element as HTMLInputElement).type;
  if (element.matches(`${TYPED},select`)) return 'field';
  if (element.matches('a')) return 'link';
  return element.matches('button,input,summary,[tabindex]') ? 'button' : element.localName;
}

function placeOf(element: Element | null): string {
  let place = '';
  for (let each = element; each; each = each.parentElement) place += `${each.localName} `;
  return place;
}
