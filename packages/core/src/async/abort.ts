import { setMaxListeners } from 'node:events';

/**
 * Waits for `work`, but once the signal aborts gives it only `graceMs` more and then rejects with the signal's reason.
 * Code that ignores its signal cannot hang the caller, and its late rejection is still observed.
 */
export function untilAborted<T>(work: PromiseLike<T> | T, signal: AbortSignal, graceMs = 0): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const onAbort = (): void => {
      if (graceMs === 0) reject(signal.reason);
      else timer = setTimeout(() => reject(signal.reason), graceMs);
    };
    if (signal.aborted) onAbort();
    else signal.addEventListener('abort', onAbort, { once: true });

    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(timer);
        signal.removeEventListener('abort', onAbort);
      });
  });
}

/** A controller whose signal any number of waits can share. By default Node prints a warning at the eleventh. */
export function sharedController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** A controller that also aborts with `parent`. Call `release` when done, so that a long-lived parent keeps no listener. */
export function childController(parent: AbortSignal | undefined): { controller: AbortController; release(): void } {
  const controller = sharedController();
  const onAbort = (): void => controller.abort(parent?.reason);
  if (parent?.aborted) onAbort();
  else parent?.addEventListener('abort', onAbort, { once: true });
  return { controller, release: () => parent?.removeEventListener('abort', onAbort) };
}

/** The longest delay that a timer takes: about 24 days. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1;

/** Rejects with the signal's reason as soon as it aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  return untilAborted(elapsed, signal).finally(() => clearTimeout(timer));
}

/** A signal that aborts with `parent` or after `ms`. Call `release` when done. */
export function withDeadline(parent: AbortSignal, ms: number): { signal: AbortSignal; release(): void } {
  const { controller, release } = childController(parent);
  const timer = setTimeout(() => controller.abort(), Math.min(ms, MAX_TIMER_MS));
  return {
    signal: controller.signal,
    release() {
      clearTimeout(timer);
      release();
    },
  };
}
