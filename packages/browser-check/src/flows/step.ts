import type { FlowStep } from '@buildloop/core';
import { z } from 'zod';
import { clip } from '../text.js';

/** Enough for two people to sign up and deal with each other. It bounds how long a flow holds its slot. */
const MAX_STEPS = 60;
const MAX_VISITORS = 5;
const MAX_SCREENSHOTS = 3;
const MAX_QUOTED_CHARS = 100;

/** The fields that each action needs. A role can stand in for a target. */
const NEEDS: Record<FlowStep['action'], ('target' | 'value')[]> = {
  goto: ['value'],
  click: ['target'],
  fill: ['target', 'value'],
  select: ['target', 'value'],
  press: ['value'],
  upload: ['target', 'value'],
  reload: [],
  expect: ['target'],
  expect_no: ['target'],
  as: ['value'],
  screenshot: [],
};

// One flat object, since strict providers refuse unions. They may also send '' for a field that they mean to leave out.
const stepSchema = z
  .object({
    action: z.enum(Object.keys(NEEDS) as FlowStep['action'][]),
    target: z
      .string()
      .max(500)
      .optional()
      .describe("The element's accessible name, label, placeholder or text, or else a part of one"),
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
      .describe(
        "goto: a path, such as /settings. fill: the text. select: the option. press: a key, such as Enter. as: a visitor's name. " +
          "upload: a project file's path, or a name such as cv.pdf or photo.png for a made-up file. " +
          "expect, expect_no: optionally, a field's value, or checked, unchecked or disabled",
      ),
  })
  .superRefine(({ action, target, role, value }, context) => {
    const has = { target: Boolean(target || role), value: action === 'fill' ? value !== undefined : Boolean(value) };
    for (const field of NEEDS[action].filter((name) => !has[name]))
      context.addIssue({ code: 'custom', path: [field], message: `is needed for ${action}` });
  });

const valuesOf = (steps: FlowStep[], action: string): unknown[] =>
  steps.filter((step) => step.action === action).map(({ value }) => value);

/**
 * The Zod schema of the steps that the `use_app` tool and `AppSession.use()` accept. Its fields have descriptions
 * written for a model, so you can use the schema in the input of a custom tool.
 */
export const stepsSchema: z.ZodType<FlowStep[]> = z
  .array(stepSchema)
  .max(MAX_STEPS)
  .refine((steps) => new Set(valuesOf(steps, 'as')).size <= MAX_VISITORS, `may have up to ${MAX_VISITORS} visitors`)
  .refine(
    (steps) => valuesOf(steps, 'screenshot').length <= MAX_SCREENSHOTS,
    `may have up to ${MAX_SCREENSHOTS} screenshots`,
  );

export function quote(text: string): string {
  return JSON.stringify(clip(text, MAX_QUOTED_CHARS));
}

/** Such as `click button "Add"`. What is typed is left out, since its reader wrote it. */
export function labelOf({ action, target, role, nth, value }: FlowStep): string {
  const element = [role, target && quote(target), nth && `#${nth}`].filter(Boolean).join(' ');
  if (action === 'reload' || action === 'screenshot') return action;
  if (action === 'click' || action === 'fill' || !value) return `${action} ${element}`;
  if (action === 'expect' || action === 'expect_no') return `${action} ${element} as ${quote(value)}`;
  return `${action} ${quote(value)}${element && action !== 'goto' && action !== 'as' ? ` in ${element}` : ''}`;
}

/** A step that cannot be done. Its message tells the model what was there instead. */
export class StepFailure extends Error {}
