import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long synchronous file calls may keep the event loop to themselves. */
const SLICE_MS = 2;

export class TimeSlices {
  private end = performance.now() + SLICE_MS;
  private pausing?: Promise<void>;

  /** Gives something to wait for only when the slice is used up. */
  pause(): Promise<void> | undefined {
    if (performance.now() <= this.end) return undefined;
    this.pausing ??= nextTurn().then(() => {
      this.end = performance.now() + SLICE_MS;
      this.pausing = undefined;
    });
    return this.pausing;
  }
}
