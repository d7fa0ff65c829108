import type { AppAddress, Rendering, Replay, ReplayOptions } from '../ports/app-browser.js';
import type { Tool } from '../tools/define-tool.js';

/** Runs apps' pages, as `browserCheck()` does. */
export interface AppBrowser {
  /** Added to each project type's tools. */
  readonly tools: readonly Tool[];
  /**
   * Opens the app's routes and presses their controls, in a fresh context. `routes` are those that its files name, such as
   * `/items/:id`. It throws only if the browser itself fails.
   */
  render(app: AppAddress, options: { signal: AbortSignal; routes?: string[] }): Promise<Rendering>;
  /** Takes a flow's steps, which are yet to be validated, from empty storage. A flow has failed only if it fails twice. */
  replay(app: AppAddress, steps: unknown, options: ReplayOptions): Promise<Replay>;
  close(): Promise<void>;
}
