import { z } from 'zod';
import { clip } from '../text.js';

const MAX_QUOTED_CHARS = 100;

export interface Step {
  action: 'goto' | 'click' | 'fill' | 'select' | 'press' | 'reload';
  target?: string;
  role?: string;
  nth?: number;
  value?: string;
}

// One flat object, since strict providers refuse unions. They may also send '' for a field that they mean to leave out.
export const stepSchema: z.ZodType<Step> = z
  .object({
    action: z.enum(['goto', 'click', 'fill', 'select', 'press', 'reload']),
    target: z
      .string()
      .max(500)
      .optional()
      .describe("The element's accessible name, label, placeholder or text. For click, fill, select, and maybe press"),
    role: z
      .string()
      .max(30)
      // Playwright puts a role into its selector as it is.
      .regex(/^[a-z]*$/, 'must be an ARIA role, such as button')
      .optional()
      .describe('Its ARIA role, such as button, link, textbox or checkbox. Narrows target, or stands in for it'),
    nth: z.int().min(1).max(1_000).optional().describe('Which one, counting from 1, when several match'),
    value: z
      .string()
      .max(5_000)
      .optional()
      .describe('goto: a path, such as /settings. fill: the text. select: the option. press: a key, such as Enter'),
  })
  .superRefine(({ action, target, role, value }, context) => {
    const need = (field: string): void =>
      context.addIssue({ code: 'custom', path: [field], message: `is needed for ${action}` });
    if (['click', 'fill', 'select'].includes(action) && !target && !role) need('target');
    if (['goto', 'select', 'press'].includes(action) ? !value : action === 'fill' && value === undefined) {
      need('value');
    }
  });

export function quote(text: string): string {
  return JSON.stringify(clip(text, MAX_QUOTED_CHARS));
}

/** Such as `fill textbox "Title" with "Milk"`. */
export function labelOf({ action, target, role, nth, value = '' }: Step): string {
  const element = [role, target && quote(target), nth && `#${nth}`].filter(Boolean).join(' ');
  if (action === 'reload') return action;
  if (action === 'goto') return `goto ${quote(value)}`;
  if (action === 'click') return `click ${element}`;
  if (action === 'fill') return `fill ${element} with ${quote(value)}`;
  return `${action} ${quote(value)}${target || role ? ` in ${element}` : ''}`;
}

/** A step that cannot be done. Its message tells the model what was there instead. */
export class StepFailure extends Error {}
