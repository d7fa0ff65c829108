import { BuildloopError, type FlowStep } from '@buildloop/core';
import { urlWithin } from './browser/confinement.js';
import type { Visit } from './browser/shared-browser.js';
import { snapshotOf } from './flows/changes.js';
import { type Seating, walkThrough } from './flows/walk-through.js';
import type { Tab } from './page/tab.js';
import { pathOf } from './render/routes.js';

/** Each holds a context until the session ends. */
const MAX_VISITORS = 8;
const FIRST_VISITOR = 'first';

/** What some steps did, and what they left on the screen. All of its text may come from the page. */
export interface SessionView {
  /** One for each step. */
  lines: string[];
  /** The visitor whose turn it is, and all that there have been. */
  visitor: string;
  visitors: string[];
  /** Its accessibility tree is YAML. Absent if the page cannot be read. */
  page?: { path: string; snapshot: string };
  /** A JPEG in base64 for each `screenshot` step. */
  screenshots: string[];
}

/** An app as its users see it: its pages, and neither its files nor its errors. */
export interface AppSession {
  /**
   * Takes steps from where the last call ended, until one fails. Make one call at a time. It throws `invalid_input` for a
   * path outside the app or a ninth visitor, and anything else only if the browser fails.
   */
  use(steps: FlowStep[]): Promise<SessionView>;
}

export function sessionOf(visit: Visit): AppSession {
  const seating: Seating = { seats: new Map(), name: FIRST_VISITOR, prepare: showOnlyPages };
  const visitors = (): string[] => [...seating.seats.keys()].map(String);
  return {
    async use(steps) {
      checkSteps(visit, steps, visitors());
      const { lines, screenshots, last, isStuck } = await walkThrough(
        visit,
        steps,
        { readFile: async () => undefined },
        seating,
      );
      const tab = seating.seats.get(seating.name)?.tab;
      const page = last ?? (tab && (await readOrClose(tab, isStuck)));
      return { lines, screenshots, page, visitor: String(seating.name), visitors: visitors() };
    },
  };
}

function checkSteps({ app }: Visit, steps: FlowStep[], visitors: string[]): void {
  const named = steps.filter(({ action }) => action === 'as').map(({ value }) => value);
  if (new Set([...visitors, ...named]).size > MAX_VISITORS)
    throw new BuildloopError(
      'invalid_input',
      `There can be ${MAX_VISITORS} visitors. Use one of: ${visitors.join(', ')}.`,
    );
  try {
    for (const { action, value } of steps) if (action === 'goto') urlWithin(app, value);
  } catch (error) {
    throw new BuildloopError('invalid_input', (error as Error).message);
  }
}

/** A tab that was refused an address still has its page. One that is stuck is closed, and the next steps get another. */
async function readOrClose(tab: Tab, isStuck = false): Promise<SessionView['page']> {
  const snapshot = isStuck ? undefined : await tab.attempt(() => snapshotOf(tab.page));
  if (typeof snapshot === 'string') return { path: pathOf(tab.page.url()), snapshot };
  await tab.close();
  return undefined;
}

/**
 * A dev server gives out every file of its project, under many addresses. So this goes by the answer and not the address:
 * neither the tab nor a frame shows what is not a page or a picture, whether it was typed, linked or redirected to.
 */
async function showOnlyPages({ page }: Tab): Promise<void> {
  const session = await page.context().newCDPSession(page);
  session.on('Fetch.requestPaused', ({ requestId, responseStatusCode: status = 0, responseHeaders = [] }) => {
    const header = (wanted: string): string =>
      responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
    const showsNothing =
      status === 0 ||
      (status >= 300 && status < 400 && header('location') !== '') ||
      /^attachment\b/i.test(header('content-disposition'));
    const answer =
      showsNothing || /^(?:text\/html\b|image\/)/i.test(header('content-type'))
        ? session.send('Fetch.continueRequest', { requestId })
        : session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    answer.catch(() => {});
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
}
