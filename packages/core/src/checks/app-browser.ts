import type { AppAddress, Rendering } from '../ports/app-browser.js';
import type { Tool } from '../tools/define-tool.js';

/** Runs apps' pages, as `browserCheck()` does. */
export interface AppBrowser {
  /** Added to each project type's tools. */
  readonly tools: readonly Tool[];
  /** Opens the app and the routes that it links to, in a fresh context. It throws only if the browser itself fails. */
  render(app: AppAddress, options: { signal: AbortSignal }): Promise<Rendering>;
  close(): Promise<void>;
}
