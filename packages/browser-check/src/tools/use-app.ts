import { type AppAccess, defineTool, type FlowStep, type Tool, withImages } from '@buildloop/core';
import { z } from 'zod';
import { urlWithin } from '../browser/confinement.js';
import type { SharedBrowser } from '../browser/shared-browser.js';
import { stepsSchema } from '../flows/step.js';
import { type Walk, walkThrough } from '../flows/walk-through.js';
import { clip } from '../text.js';
import { appOf, readsProject } from './app-access.js';
import { findings, serverFindings } from './findings.js';

/** About 2,000 tokens, which holds all of most pages. */
const MAX_SNAPSHOT_CHARS = 8_000;
/** One long paragraph or data URL should not push the controls out. */
const MAX_LINE_CHARS = 300;
/** It becomes a file's name. */
const FLOW_NAME = /^(?:[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{0,59}(?:\.json)?)?$/u;

const SAVE_FLOWS = `# Save a flow for each feature
For each thing that the user asks to be able to do, call use_app with save_as: do it as the user would, expect its result, and where data should last, reload and expect it again. Put those calls after your edits and before check_app, in the same reply, and fix what they show. A change of wording or style needs no new flow.
- Every check replays the flows in .mana/flows from empty storage. So a flow makes the data that it needs, and expects nothing that depends on the date or on chance.
- When a saved flow fails, you have broken something that worked: fix the app. Save it again or delete its file only if the user has asked for that feature to change or go. The user is shown which flows you changed.`;

export function useAppTool(browser: SharedBrowser): Tool {
  return defineTool({
    name: 'use_app',
    description:
      'Use the app in a browser, as its user would. Gives what each step changed, any errors, and the accessibility ' +
      'snapshot of the page at the end, unless it is saved. It stops at a step that fails, and says what was there instead. ' +
      'Each call starts on the first page with empty storage, so put a whole flow in one call. ' +
      'expect and expect_no wait for a target to show or go. as moves to another visitor, with storage of their own. ' +
      'screenshot shows you the page as it is then, such as one behind a sign-in. ' +
      "The browser's own confirm() is accepted for you, but a dialog in the page needs a click.",
    input: z.object({
      steps: stepsSchema.describe('With none, it only reads the first page'),
      save_as: z
        .string()
        .refine((name) => FLOW_NAME.test(name), 'must be up to 60 letters, digits, spaces, hyphens and underscores')
        .optional()
        .describe('A name, such as add-habit. If the steps pass and hold an expect, they are saved as that flow'),
    }),
    access: readsProject,
    guidance: SAVE_FLOWS,
    // A step that fails is a finding, and not the tool's error: trying one flow after each fix must not end the run.
    async execute({ steps, save_as }, context) {
      const access = appOf('use_app', context);
      const app = await access.ready();
      for (const { action, value } of steps) if (action === 'goto') urlWithin(app, value);
      const readFile = async (path: string) => context.workspace?.files.read(path).catch(() => undefined);
      const walk = await browser.visit(app, context.signal, (visit) => walkThrough(visit, steps, { readFile }));
      const { lines, errors, blocked, last, screenshots } = walk;
      const server = await access.release(app);
      const failure =
        walk.failure ??
        (server.errors.length > 0 ? { index: Math.max(steps.length - 1, 0), status: 'failed' } : undefined);
      const name = save_as?.replace(/\.json$/, '').trim() || undefined;
      if (steps.length > 0 && failure?.status !== 'held')
        await access.noteTrial({ name, steps, failedAt: failure?.index });
      const ending = name ? await save(access, name, steps, failure !== undefined) : !failure && 'No errors.';
      // A flow that has passed says in its own steps what the page shows.
      const page = last && (failure || !name) && showPage(last);
      const text = [
        lines.join('\n'),
        ending,
        ...serverFindings([...server.errors, ...(failure ? server.refusals : [])]),
        ...(await findings(access, errors, blocked)),
        page,
      ]
        .filter(Boolean)
        .join('\n\n');
      return screenshots.length > 0 ? withImages(text, screenshots) : text;
    },
  });
}

async function save(access: AppAccess, name: string, steps: FlowStep[], hasFailed: boolean): Promise<string> {
  if (hasFailed) return 'NOT SAVED, since it did not pass.';
  if (!steps.some(({ action }) => action === 'expect' || action === 'expect_no'))
    return 'NOT SAVED, since it has no expect step, and so would pass whatever the app did.';
  return `It passed, and is saved as ${await access.saveFlow(name, steps)}.`;
}

function showPage({ path, snapshot }: NonNullable<Walk['last']>): string {
  const lines = snapshot.split('\n').map((line) => clip(line, MAX_LINE_CHARS));
  let room = MAX_SNAPSHOT_CHARS;
  const shown = lines.filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  const rest = shown.length < lines.length ? `\n[${lines.length - shown.length} more lines]` : '';
  return `The page now, at ${clip(path, MAX_LINE_CHARS)}:\n${shown.join('\n') || '(nothing)'}${rest}`;
}
