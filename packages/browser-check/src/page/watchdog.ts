import { setTimeout as sleep } from 'node:timers/promises';
import type { PageError } from '@buildloop/core';
import type { CDPSession } from 'playwright-core';
import { LATE, within } from '../waiting.js';
import { type CallFrame, pageError } from './page-errors.js';

const PULSE_MS = 250;
/** Processor time with no pause, so a busy machine does not make a page look frozen. Expo starts in under a second. */
const FROZEN_CPU_SECONDS = 5;
/** A running script stops at once, but on a busy machine its answer takes a while. */
const PAUSE_MS = 10_000;

/** Notices when a tab's page stops giving up its thread. It uses only commands that interrupt a running script. */
export class Watchdog {
  private readonly session: CDPSession;
  private readonly scriptUrls = new Map<string, string>();
  private isLocating = false;

  constructor(session: CDPSession) {
    this.session = session;
    session.on('Debugger.scriptParsed', ({ scriptId, url }) => url && this.scriptUrls.set(scriptId, url));
    // A new renderer can reach a `debugger` statement before it has been told to skip them.
    session.on('Debugger.paused', () => {
      if (!this.isLocating) session.send('Debugger.resume').catch(() => {});
    });
  }

  /** A frozen page cannot be made ready for any of this, so it is done first. */
  async arm(): Promise<void> {
    await Promise.all([
      this.session.send('Performance.enable'),
      this.session.send('Debugger.enable'),
      // Or the page's own `debugger` statements would stop it.
      this.session.send('Debugger.setBreakpointsActive', { active: false }),
    ]);
  }

  /** Resolves when the page has frozen, and rejects when the signal aborts. */
  async untilFrozen(signal: AbortSignal): Promise<void> {
    while (true) {
      await sleep(PULSE_MS, undefined, { signal });
      const answer = this.ping();
      let start: number | undefined;
      while ((await within(PULSE_MS, answer)) === LATE) {
        signal.throwIfAborted();
        const used = await this.cpuSeconds();
        start ??= used;
        if (used !== undefined && start !== undefined && used - start >= FROZEN_CPU_SECONDS) return;
      }
    }
  }

  /** Where a frozen page is, if it is in a script. The page stays paused. */
  async locate(): Promise<PageError[]> {
    this.isLocating = true;
    const paused = new Promise<CallFrame[]>((resolve) =>
      this.session.once('Debugger.paused', ({ callFrames }) =>
        resolve(callFrames.map(({ location }) => ({ ...location, url: this.scriptUrls.get(location.scriptId) }))),
      ),
    );
    this.session.send('Debugger.pause').catch(() => {});
    const frames = await within(PAUSE_MS, paused);
    return frames === LATE ? [] : [pageError('This code was still running when the page was stopped.', frames)];
  }

  private ping(): Promise<unknown> {
    return this.session.send('Runtime.evaluate', { expression: '0' }).catch(() => {});
  }

  private async cpuSeconds(): Promise<number | undefined> {
    const reply = await this.session.send('Performance.getMetrics').catch(() => undefined);
    return reply?.metrics.find(({ name }) => name === 'ThreadTime')?.value;
  }
}
