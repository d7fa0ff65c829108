import { setTimeout as sleep } from 'node:timers/promises';
import type { View } from './probe.js';
import type { Tab } from './tab.js';

/** A longer gap between two looks means a busy machine, on which the page has had no more time than this. */
const MAX_GAP_MS = 200;
/** Vite reloads a page once or twice. More than this will not end. */
const MAX_RELOADS = 5;

/** Made-up loading delays and splash screens are about this long at most. */
export const LONG_TIMER_MS = 3_000;
/** Longer than a debounce or a made-up delay, and shorter than a toast, which the next step may want to use. */
export const SHORT_TIMER_MS = 1_500;

/** How long a page is given. */
export interface Pace {
  pollMs: number;
  /** With no change, for effects and the renders that they cause. */
  quietMs: number;
  /** For a page that keeps changing, such as a game or a stopwatch. */
  restlessMs: number;
  /** For one that is blank, shows a spinner, awaits data or is hard at work. */
  patienceMs: number;
  /** After an error, for the reload with which Vite heals a page whose dependencies it has bundled again. */
  healingMs: number;
}

const CAREFUL: Pace = { pollMs: 50, quietMs: 250, restlessMs: 1_000, patienceMs: 4_000, healingMs: 1_500 };
/** For one of many actions on a page that has loaded. */
export const BRISK: Pace = { pollMs: 20, quietMs: 60, restlessMs: 400, patienceMs: 4_000, healingMs: 0 };

/**
 * Waits until the page has come to rest, and gives what it shows, or nothing if it keeps reloading. It waits once for
 * the page's timers of up to `maxTimerMs`. It may wait for ever, so run it under a deadline.
 */
export async function settle(tab: Tab, maxTimerMs: number, pace: Pace = CAREFUL): Promise<View | undefined> {
  const firstLoad = tab.loads;
  while (tab.loads - firstLoad <= MAX_RELOADS) {
    const view = await settleDocument(tab, maxTimerMs, tab.loads === firstLoad ? pace : CAREFUL);
    if (view) return view;
  }
  return undefined;
}

/** Gives nothing if another document takes this one's place. */
async function settleDocument(tab: Tab, maxTimerMs: number, pace: Pace): Promise<View | undefined> {
  const { loads, traffic } = tab;
  const { dropped } = traffic;
  let lookedAt = performance.now();
  let fingerprint: number | undefined;
  let hasWaitedForTimers = false;
  // On a clock that starts again whenever the page is loading code.
  let now = 0;
  let calmSince = 0;
  let busyUntil = 0;
  let failedAt: number | undefined;

  for (; ; await sleep(pace.pollMs)) {
    // Looking would only slow a page whose code is on its way.
    const isLoading = traffic.awaits('code') && traffic.dropped === dropped && !tab.page.isClosed();
    const view = isLoading ? undefined : await tab.ask('view', maxTimerMs);
    if (tab.loads !== loads) return undefined;
    // It will be loaded again.
    if (view && traffic.dropped > dropped) return view;
    now += Math.min(performance.now() - lookedAt, MAX_GAP_MS);
    lookedAt = performance.now();
    if (!view?.isParsed || traffic.awaits('code')) {
      now = calmSince = busyUntil = 0;
      failedAt = undefined;
      continue;
    }

    // React takes 50 renders to notice a loop, which need not show, but leaves the thread no rest.
    const isWaiting = !view.hasContent || view.looksBusy || !view.hasIdled || traffic.awaits('data');
    if (isWaiting && now < pace.patienceMs) busyUntil = now;
    if (view.fingerprint !== fingerprint || view.isAnimating || traffic.awaits('looks')) calmSince = now;
    fingerprint = view.fingerprint;
    if (tab.errors.list().length > 0) failedAt ??= now;

    if (!view.hasContent && traffic.awaits('data')) continue;
    if (now - busyUntil < pace.quietMs) continue;
    if (now - calmSince < pace.quietMs && now - busyUntil < pace.restlessMs) continue;
    if (failedAt !== undefined && now - failedAt < pace.healingMs) continue;
    if (hasWaitedForTimers || view.timerWaitMs === 0) return view;
    hasWaitedForTimers = true;
    await sleep(Math.min(view.timerWaitMs, maxTimerMs));
    lookedAt = performance.now();
    busyUntil = now;
  }
}
