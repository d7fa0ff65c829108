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

/**
 * The result of `AppSession.use()`: what the steps did, and what the page shows now. Any of the text may come from the
 * page, so treat it as untrusted.
 */
export interface SessionView {
  /** One line of text for each step, which says what happened. */
  lines: string[];
  /** The name of the current visitor. Each visitor has separate cookies and storage. An `as` step switches visitor. */
  visitor: string;
  /** The names of all visitors in the session so far. */
  visitors: string[];
  /** The current page. This is absent if the page cannot be read. */
  page?: {
    /** The page's path within the app. */
    path: string;
    /** The page's accessibility tree, as YAML. */
    snapshot: string;
  };
  /** One base64-encoded JPEG for each `screenshot` step. */
  screenshots: string[];
}

/**
 * A browser session on a running app. The session sees only the pages that a user would see. It has no access to the
 * app's source files or error logs.
 */
export interface AppSession {
  /**
   * Performs the steps in order, continuing from where the previous call ended. Stops at the first step that fails, and
   * reports the failure in `lines`. Wait for each call to finish before you make the next.
   *
   * @throws `invalid_input` if a step goes to a path outside the app, or if the session would have more than 8
   * visitors. Any other error means that the browser failed.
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
      `A session can have at most ${MAX_VISITORS} visitors. Use one of: ${visitors.join(', ')}.`,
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
