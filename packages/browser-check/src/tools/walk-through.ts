import type { PageError } from '@buildloop/core';
import type { Visit } from '../browser/shared-browser.js';
import { Stuck, Tab } from '../page/tab.js';
import { pathOf } from '../render/routes.js';
import { urlWithin } from './app-access.js';
import { snapshotOf } from './changes.js';
import { FAULTS } from './findings.js';
import { labelOf, quote, type Step, StepFailure } from './step.js';
import { interact, navigate, type StepOutcome } from './take-step.js';

/** A page can open dialogs without end. */
const MAX_EVENTS = 3;

export interface Walk {
  /** One for each step that was tried. */
  lines: string[];
  errors: PageError[];
  blocked: string[];
  /** How the page was left, unless it cannot be read. */
  last?: { path: string; snapshot: string };
}

/** Takes the steps in one tab, until one fails. */
export function walkThrough(visit: Visit, steps: Step[]): Promise<Walk> {
  return Tab.use(visit, async (tab) => {
    const events = watchEvents(tab, visit);
    const lines: string[] = [];
    const errors: PageError[] = [];
    let isReadable = true;

    /** Says whether to go on. */
    async function take(label: string, work: () => Promise<StepOutcome>): Promise<boolean> {
      events.length = 0;
      const outcome = await tab.attempt(() => work().catch(asFailure));
      const thrown = tab.errors.list();
      tab.errors.clear();
      errors.push(...thrown, ...(outcome instanceof StepFailure ? [] : outcome.errors));
      lines.push(`${label}: ${[...sentencesOn(outcome), ...(thrown.length > 0 ? ['The page threw.'] : [])].join(' ')}`);
      if (outcome instanceof StepFailure) return false;
      isReadable = !(outcome instanceof Stuck) && outcome.fault !== 'unreachable' && outcome.fault !== 'unstable';
      return isReadable;
    }

    const run = (step: Step): Promise<StepOutcome> => {
      if (step.action === 'goto') return navigate(tab, urlWithin(visit.app, step.value));
      return step.action === 'reload' ? navigate(tab) : interact(tab, step, events);
    };
    let goesOn = steps[0]?.action === 'goto' || (await take('Opened the app', () => navigate(tab, visit.app.url)));
    for (const [index, step] of steps.entries()) {
      if (!goesOn) {
        lines.push(
          `${index + 1 < steps.length ? `Steps ${index + 1} to ${steps.length}` : `Step ${index + 1}`}: not run.`,
        );
        break;
      }
      goesOn = await take(`${index + 1}. ${labelOf(step)}`, () => run(step));
    }

    const snapshot = isReadable ? await tab.attempt(() => snapshotOf(tab.page)) : undefined;
    return {
      lines,
      errors: [...errors, ...tab.errors.list()],
      blocked: tab.traffic.blockedOrigins(),
      ...(typeof snapshot === 'string' && { last: { path: pathOf(tab.page.url()), snapshot } }),
    };
  });
}

function asFailure(error: unknown): StepFailure {
  if (error instanceof StepFailure) return error;
  throw error;
}

function sentencesOn(outcome: StepOutcome | Stuck | StepFailure): string[] {
  if (outcome instanceof StepFailure) return ['FAILED.', outcome.message];
  if (outcome instanceof Stuck) return ['FAILED.', outcome.fault ? FAULTS[outcome.fault] : 'It did not end in time.'];
  if (outcome.fault === 'unreachable' || outcome.fault === 'unstable') return ['FAILED.', FAULTS[outcome.fault]];
  return [...outcome.said, ...(outcome.fault ? [FAULTS[outcome.fault]] : [])];
}

/** Gathers what an action does outside the page, which would otherwise look like nothing. */
function watchEvents({ page }: Tab, { confinement }: Visit): string[] {
  const events: string[] = [];
  const note = (event: string): unknown => events.length < MAX_EVENTS && !events.includes(event) && events.push(event);
  page.on('dialog', (dialog) => note(`Accepted the ${dialog.type()} ${quote(dialog.message())}.`));
  page.on('popup', () => note('It opened another tab, which was closed.'));
  page.on('download', (download) => note(`It offered the download ${quote(download.suggestedFilename())}.`));
  page.on('filechooser', () => note('It asked for a file.'));
  page.on('request', (request) => {
    const origin = request.isNavigationRequest() && confinement.blockedOrigin(request.url());
    if (origin) note(`It tried to open ${quote(origin)}.`);
  });
  return events;
}
