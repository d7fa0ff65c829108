import type { PageError, PageReport } from '@buildloop/core';
import { reasonOf } from '../text.js';
import { pageError } from './page-errors.js';
import type { View } from './probe.js';
import { LONG_TIMER_MS, settle } from './settle.js';
import type { Tab } from './tab.js';

const MAX_ATTEMPTS = 4;

export const FAULTS: Record<NonNullable<PageReport['fault']>, string> = {
  blank: 'The page is blank.',
  frozen: 'The page froze: it stopped answering, as in an endless loop.',
  unstable: 'The page does not stay loaded.',
  unreachable: 'The page could not be opened.',
  slow: 'It did not end in time, which may be only because this machine is busy.',
};

export interface Outcome {
  fault?: PageReport['fault'];
  /** What explains the fault, besides what the page threw. */
  errors: PageError[];
  view?: View;
  /** Whether the address gave a download in place of a page. */
  isFile?: boolean;
}

/** Opens a URL, or reloads if there is none, and waits for the page to settle. Run it under `Tab.attempt`. */
export async function load(tab: Tab, url?: string): Promise<Outcome> {
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const { dropped } = tab.traffic;
    // An address with a hash would not load again.
    const outcome = await loadOnce(tab, attempt > 1 && tab.page.url() === url ? undefined : url);
    if (tab.traffic.dropped === dropped) return outcome;
    tab.errors.clear();
  }
  throw new Error("the machine's network keeps changing");
}

async function loadOnce(tab: Tab, url?: string): Promise<Outcome> {
  const options = { waitUntil: 'commit' } as const;
  try {
    await (url ? tab.page.goto(url, options) : tab.page.reload(options));
  } catch (error) {
    if (tab.page.isClosed()) throw error;
    const reason = reasonOf(error);
    // A page that moves on at once is judged where it ends up.
    if (!reason.includes('interrupted by another navigation')) {
      const isFile = reason.includes('Download is starting');
      return { ...unreachable(`The page did not load: ${/net::\w+/.exec(reason)?.[0] ?? reason}.`), isFile };
    }
  }
  return judge(tab, await settle(tab, LONG_TIMER_MS));
}

/** What is wrong with a page, given what `settle` found. */
export function judge({ page, traffic, errors }: Tab, view: View | undefined): Outcome {
  if (!view) return unstable('It keeps reloading itself.');
  if (traffic.status >= 400) return unreachable(`The page did not load: the server answered ${traffic.status}.`);
  // Chromium's own error page has text on it.
  if (page.url().startsWith('chrome-error:')) return unstable('It went on to one that did not load.');
  if (view.routeError && errors.list().length === 0) return { view, errors: [pageError(view.routeError)] };
  if (view.hasContent) return { view, errors: [] };
  const causes = view.overlay ? [view.overlay] : [...traffic.missingScripts];
  return { view, fault: 'blank', errors: causes.map((cause) => pageError(cause)) };
}

function unreachable(why: string): Outcome {
  return { fault: 'unreachable', errors: [pageError(why)] };
}

function unstable(why: string): Outcome {
  return { fault: 'unstable', errors: [pageError(why)] };
}
