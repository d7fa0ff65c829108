import type { FlowStep, PageError, Replay } from '@buildloop/core';
import { urlWithin } from '../browser/confinement.js';
import type { Visit } from '../browser/shared-browser.js';
import { capture, SCREENSHOT_QUALITY } from '../page/capture.js';
import { HeldWrites } from '../page/held-writes.js';
import { FAULTS } from '../page/load.js';
import { Stuck, Tab } from '../page/tab.js';
import { pathOf } from '../render/routes.js';
import { clip } from '../text.js';
import { snapshotOf } from './changes.js';
import { awaitExpected } from './expectation.js';
import { labelOf, quote, StepFailure } from './step.js';
import { interact, navigate, type StepOptions, type StepOutcome } from './take-step.js';

/** A page can open dialogs without end. */
const MAX_EVENTS = 3;
const MAX_PATH_CHARS = 200;

export interface Walk {
  /** One for each step that was tried. */
  lines: string[];
  errors: PageError[];
  /** All the origins that were blocked, and those without which a page may not work. */
  blocked: string[];
  needed: string[];
  /** The paths that it went to. */
  opened: string[];
  /** JPEGs, in base64. */
  screenshots: string[];
  /** The first step that could not be done, threw, or left the page blank. */
  failure?: { index: number; line: string; status: Exclude<Replay['status'], 'passed'> };
  /** Whether a step left its tab of no more use. */
  isStuck?: boolean;
  /** How the page was left, unless it cannot be read. */
  last?: { path: string; snapshot: string };
}

/** One visitor's tab, and what has happened outside its page during the present step. */
interface Seat {
  visit: Visit;
  tab: Tab;
  events: string[];
  /** Set at its first action. Until then, the page may load its data with any method. */
  holding?: Promise<unknown>;
}

/** The visitors so far. A walk that is given those of an earlier one goes on from where that ended. */
export interface Seating {
  seats: Map<string | undefined, Seat>;
  /** The visitor whose turn it is. */
  name?: string;
  /** Is given each tab before it loads anything. */
  prepare?(tab: Tab): Promise<void>;
}

/** Takes the steps until one cannot be done. Each visitor has a tab and storage of their own. */
export async function walkThrough(
  visit: Visit,
  steps: FlowStep[],
  options: StepOptions,
  seating: Seating = { seats: new Map() },
): Promise<Walk> {
  const walk: Walk = { lines: [], errors: [], blocked: [], needed: [], opened: [], screenshots: [] };
  const { seats } = seating;
  let seat = await seatOf(steps[0]?.action === 'as' ? steps[0].value : seating.name);
  let isReadable = true;
  const held = new HeldWrites();
  // The host has opened the allowed origins to the checks.
  const mayWriteTo = (origin: string): boolean => origin !== visit.confinement.appOrigin;

  async function seatOf(name?: string): Promise<Seat> {
    seating.name = name;
    const known = seats.get(name);
    if (known && !known.tab.page.isClosed()) return known;
    const own = known?.visit ?? (seats.size === 0 ? visit : await visit.asAnother());
    const tab = await Tab.open(own);
    await seating.prepare?.(tab);
    const opened = { visit: own, tab, events: watchEvents(tab) };
    seats.set(name, opened);
    return opened;
  }

  async function run(step: FlowStep): Promise<StepOutcome> {
    const { tab, events } = seat;
    const done = { errors: [], said: ['Done.'] };
    switch (step.action) {
      case 'goto':
        return navigate(tab, urlWithin(visit.app, step.value), options);
      case 'reload':
        return navigate(tab, undefined, options);
      case 'as':
        return tab.loads === 0 ? navigate(tab, visit.app.url, options) : done;
      case 'expect':
      case 'expect_no':
        return awaitExpected(tab, step).then(() => ({ errors: [], said: ['Yes.'] }));
      case 'screenshot': {
        const image = !options.isBrisk && (await capture(tab, { quality: SCREENSHOT_QUALITY }));
        if (image) walk.screenshots.push(image);
        return done;
      }
      default:
        seat.holding ??= visit.mayWrite ? undefined : held.start(tab, mayWriteTo);
        await seat.holding;
        return interact(tab, step, events, options);
    }
  }

  /** Says whether to go on. */
  async function take(step: FlowStep, index: number, label: string): Promise<boolean> {
    if (step.action === 'as') seat = await seatOf(step.value);
    const { tab, events } = seat;
    events.length = 0;
    const outcome = await tab.attempt(() => run(step).catch(asFailure));
    if (outcome instanceof Stuck) walk.isStuck = true;
    const thrown = tab.errors.list();
    tab.errors.clear();
    if (held.latest) {
      // All that the page does next follows from the refusal.
      const line = `${label}: STOPPED. The app sent ${held.latest}, which would change the user's own data, and that server has no copy of it to try on.`;
      walk.lines.push(line);
      walk.failure ??= { index, line, status: 'held' };
      isReadable = false;
      return false;
    }
    const { fault, errors = [] } = outcome instanceof StepFailure ? {} : outcome;
    const line = `${label}: ${[...sentencesOn(outcome), ...(thrown.length > 0 ? ['The page threw.'] : [])].join(' ')}`;
    walk.errors.push(...thrown, ...errors);
    walk.lines.push(line);
    const urls = [tab.page.url(), ...(step.action === 'goto' ? [urlWithin(visit.app, step.value)] : [])];
    walk.opened.push(...urls.map((url) => clip(pathOf(url), MAX_PATH_CHARS)));
    if (outcome instanceof StepFailure || fault || thrown.length + errors.length > 0)
      walk.failure ??= { index, line, status: fault === 'slow' ? 'slow' : 'failed' };
    isReadable = !fault || fault === 'blank';
    return isReadable && !(outcome instanceof StepFailure);
  }

  const opensItself = steps[0]?.action === 'goto' || steps[0]?.action === 'as';
  let goesOn = opensItself || seat.tab.loads > 0 || (await take({ action: 'goto' }, 0, 'Opened the app'));
  for (const [index, step] of steps.entries()) {
    if (!goesOn) {
      walk.lines.push(
        `${index + 1 < steps.length ? `Steps ${index + 1} to ${steps.length}` : `Step ${index + 1}`}: not run.`,
      );
      break;
    }
    goesOn = await take(step, index, `${index + 1}. ${labelOf(step)}`);
  }

  const { tab } = seat;
  const snapshot = isReadable && !options.isBrisk ? await tab.attempt(() => snapshotOf(tab.page)) : undefined;
  const tabs = [...seats.values()].map((each) => each.tab);
  const late = tabs.flatMap(({ errors }) => errors.list());
  if (late.length > 0)
    walk.failure ??= {
      index: Math.max(steps.length - 1, 0),
      line: 'After the last step: The page threw.',
      status: held.latest ? 'held' : 'failed',
    };
  return {
    ...walk,
    errors: [...walk.errors, ...late],
    blocked: [...new Set(tabs.flatMap(({ traffic }) => traffic.blockedOrigins()))],
    needed: [...new Set(tabs.flatMap(({ traffic }) => traffic.neededOrigins()))],
    ...(typeof snapshot === 'string' && { last: { path: pathOf(tab.page.url()), snapshot } }),
  };
}

function asFailure(error: unknown): StepFailure {
  if (error instanceof StepFailure) return error;
  throw error;
}

function sentencesOn(outcome: StepOutcome | Stuck | StepFailure): string[] {
  if (outcome instanceof StepFailure) return ['FAILED.', outcome.message];
  if (outcome instanceof Stuck) return ['FAILED.', FAULTS[outcome.fault]];
  if (outcome.fault === 'unreachable' || outcome.fault === 'unstable') return ['FAILED.', FAULTS[outcome.fault]];
  return [...outcome.said, ...(outcome.fault ? [FAULTS[outcome.fault]] : [])];
}

/** Gathers what an action does outside the page, which would otherwise look like nothing. */
function watchEvents({ page, confinement }: Tab): string[] {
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
