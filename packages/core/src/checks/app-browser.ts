import type { AppAddress, Rendering, Replay, ReplayOptions } from '../ports/app-browser.js';
import type { Tool } from '../tools/define-tool.js';

/** A browser that opens and tests an app's pages. `browserCheck()` implements this interface. */
export interface AppBrowser {
  /** The browser's tools, which are added to the tools of every project type. */
  readonly tools: readonly Tool[];
  /**
   * Opens the app's routes in a fresh browser context, presses their controls and reports what happened. `routes` lists
   * the routes that the app's files define, such as `/items/:id`. Throws only if the browser itself fails.
   */
  render(app: AppAddress, options: { signal: AbortSignal; routes?: string[] }): Promise<Rendering>;
  /**
   * Validates a flow's steps and performs them, starting with empty browser storage. A flow counts as failed only if it
   * fails twice.
   */
  replay(app: AppAddress, steps: unknown, options: ReplayOptions): Promise<Replay>;
  /** Closes the browser. */
  close(): Promise<void>;
}
