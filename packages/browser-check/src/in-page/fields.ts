// Fills in forms with values that most would accept.
import { nextTask } from './activity.js';
import { all, isSeen, textOf, tidy } from './elements.js';

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export const TYPED =
  'textarea,input:not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=file],[type=hidden])';
/** A field that is further from a button than this is not the button's. */
const MAX_LEVELS = 4;
const MAX_FIELDS = 50;
const DAY_MS = 86_400_000;

/** By a field's type, or by words in its name, label or placeholder. */
const BY_HINT: [RegExp, string][] = [
  [/e-?mail|@/, 'visitor@example.com'],
  [/password/, 'Tulip-42-river'],
  [/\b(?:url|link|website|https?|image|photo|picture|avatar|logo)\b/, 'https://example.com/'],
  [/\b(?:tel|phone|mobile)\b/, '2025550123'],
  [/\b(?:zip|post(?:al)? ?code)\b/, '10001'],
  [/yyyy-mm-dd/, '2030-06-15'],
  [/\b(?:numeric|decimal|amount|price|cost|quantity|qty|age|weight|height|minutes|hours|total|budget)\b/, '12'],
];

export function labelOf(field: Element): string {
  const [label] = (field as Field).labels ?? [];
  const named = document.getElementById(field.getAttribute('aria-labelledby') ?? '');
  const given = ['aria-label', 'placeholder', 'title', 'name'].map((name) => field.getAttribute(name));
  return [given[0], named?.textContent, label && textOf(label), ...given].map(tidy).find(Boolean) ?? '';
}

/** One that narrows a list, and so would hide the other controls. */
export const isSearch = (field: Element): boolean =>
  field.matches('[type=search],[role=searchbox]') || /\b(?:search|filter|find)\b/i.test(labelOf(field));

/** The fields that a control is likely to act on. */
export function fieldsOf(control: Element): Field[] {
  const inside = (root: Element): Field[] =>
    all<Field>(`${TYPED},select,input[required]`, root).filter(
      (field) => !field.matches(':disabled,[readonly]') && (isSeen(field) || field.required),
    );
  const form = (control as HTMLButtonElement).form ?? control.closest('form,dialog,[role=dialog]');
  if (form) return inside(form).slice(0, MAX_FIELDS);
  let around = control.parentElement;
  for (let level = 0; around && level < MAX_LEVELS; level++, around = around.parentElement) {
    const fields = inside(around).filter((field) => !field.form && (level === 0 || !isSearch(field)));
    if (fields.length > 0) return fields.slice(0, MAX_FIELDS);
  }
  return [];
}

export async function fillEmpty(fields: Field[]): Promise<void> {
  for (const field of fields) {
    if (field.matches('[type=checkbox],[type=radio]')) {
      if (field.validity.valueMissing) field.click();
    } else if (field.value === '') await (field.type === 'file' ? attach(field as HTMLInputElement) : change(field));
  }
}

/** Gives a field another value. One that takes only digits gets those. */
export async function change(field: Field): Promise<void> {
  const before = field.value;
  const sample = sampleFor(field);
  // A sign-up that comes after must still find these valid.
  const other = ['email', 'password'].includes(field.type) ? `a${sample}` : '3';
  for (const value of [sample, other]) {
    // React watches the element's own `value`, and would take a change made there for its own.
    Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
    for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
    await nextTask();
    if (field.value !== before || field instanceof HTMLSelectElement) return;
  }
}

/** A picture, which is what most would take. One that wants another kind is left empty, since it may parse the file. */
async function attach(field: HTMLInputElement): Promise<void> {
  if (field.accept && !/image\/\*|png/.test(field.accept)) return;
  const canvas = new OffscreenCanvas(8, 8);
  canvas.getContext('2d')?.fillRect(0, 0, 8, 8);
  const transfer = new DataTransfer();
  transfer.items.add(new File([await canvas.convertToBlob()], 'maple.png', { type: 'image/png' }));
  field.files = transfer.files;
  field.dispatchEvent(new Event('change', { bubbles: true }));
  await nextTask();
}

function sampleFor(field: Field): string {
  if (field instanceof HTMLSelectElement)
    return (
      [...field.options].find(({ value, selected, disabled }) => value && !selected && !disabled)?.value ?? field.value
    );
  const { type, min = '', max = '', minLength, maxLength, value } = field as HTMLInputElement;
  const tomorrow = new Date(Date.now() + DAY_MS).toISOString();
  const times: Record<string, string> = {
    date: tomorrow.slice(0, 10),
    month: tomorrow.slice(0, 7),
    week: '2030-W24',
    time: '10:00',
    'datetime-local': `${tomorrow.slice(0, 10)}T10:00`,
  };
  const time = times[type];
  if (time) return min > time ? min : max && max < time ? max : time;
  if (type === 'color') return '#2f7d5b';
  if (type === 'range') return value === (max || '100') ? min || '0' : max || '100';
  if (type === 'number') return [Number(min) > 0 ? min : '', '2', max].find((each) => each && each !== value) ?? '3';

  const hints = [type, field.inputMode, field.autocomplete, field.name, labelOf(field), field.placeholder].join(' ');
  const asShown =
    /^[\d.:/-]+$/.test(field.placeholder) && /[1-9]/.test(field.placeholder) ? field.placeholder : undefined;
  const text = BY_HINT.find(([pattern]) => pattern.test(hints.toLowerCase()))?.[1] ?? asShown ?? 'Maple walk';
  return text.padEnd(minLength, ' and back').slice(0, maxLength > 0 ? maxLength : undefined);
}
