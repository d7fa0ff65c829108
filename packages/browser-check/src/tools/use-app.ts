import { defineTool, type Tool } from '@buildloop/core';
import { z } from 'zod';
import type { SharedBrowser } from '../browser/shared-browser.js';
import { clip } from '../text.js';
import { appOf, readsProject, urlWithin } from './app-access.js';
import { findings } from './findings.js';
import { stepSchema } from './step.js';
import { type Walk, walkThrough } from './walk-through.js';

/** Enough for one flow, and it bounds how long a call holds its slot. */
const MAX_STEPS = 20;
/** About 2,000 tokens, which holds all of most pages. */
const MAX_SNAPSHOT_CHARS = 8_000;
/** One long paragraph or data URL should not push the controls out. */
const MAX_LINE_CHARS = 300;

const TRY_THE_APP = `# Try your app
Before you finish a new app or a new feature, try its main flow once with use_app, as the user would: do the thing, reload, and see that it is still there. Put that call after your edits in the same reply, and fix what it shows. A change of wording or style needs no trial.`;

export function useAppTool(browser: SharedBrowser): Tool {
  return defineTool({
    name: 'use_app',
    description:
      'Use the app in a browser, as its user would. Gives what each step changed, any errors, and the accessibility ' +
      'snapshot of the page at the end. It stops at a step that fails, and says what was there instead. ' +
      'Each call starts on the first page with empty storage, so put a whole flow in one call, and end it with a ' +
      'reload to see whether its data is kept. Dialogs are accepted. What changes by itself, such as a clock, shows in each step.',
    input: z.object({ steps: z.array(stepSchema).max(MAX_STEPS).describe('With none, it only reads the first page') }),
    access: readsProject,
    guidance: TRY_THE_APP,
    // A step that fails is a finding, and not the tool's error: trying one flow after each fix must not end the run.
    async execute({ steps }, context) {
      const access = appOf('use_app', context);
      const app = await access.ready();
      for (const { action, value } of steps) if (action === 'goto') urlWithin(app, value);
      const { lines, errors, blocked, last } = await browser.visit(app, context.signal, (visit) =>
        walkThrough(visit, steps),
      );
      const paragraphs = [lines.join('\n'), ...(await findings(access, errors, blocked))];
      return [...paragraphs, ...(last ? [showPage(last)] : [])].join('\n\n');
    },
  });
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
