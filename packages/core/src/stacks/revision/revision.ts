/** Not under `/__buildloop/`, which the preview proxy answers itself. */
export const REVISION_PATH = '/@buildloop/revision';
/** It tells an answer from a proxy's error page. */
export const REVISION_PREFIX = 'revision-';
/** The global set to which each module that takes hot updates adds its URL, once it has run. */
export const RAN_MODULES = '__buildloopRan';
/** Far more than an app has files. */
const MAX_REQUESTED = 50_000;

/** `page.ts`, bundled by the build. */
declare const REVISION_PAGE_SCRIPT: string;

/** Names what a dev server serves now. Each page is stamped with it, and reloads if it finds itself behind. */
export class Revision {
  private readonly launch = Math.random().toString(36).slice(2);
  private readonly requested = new Set<string>();
  private changes = 0;

  get current(): string {
    return `${REVISION_PREFIX}${this.launch}-${this.changes}`;
  }

  /** For a script tag that comes before a page's others, and has `current` as its `data-revision`. */
  stamp(): { current: string; script: string } {
    return { current: this.current, script: REVISION_PAGE_SCRIPT };
  }

  advance(): void {
    this.changes++;
  }

  /** No hot update covers a static file, so a change to one that a page has asked for calls for a reload. */
  wasRequested(path: string): boolean {
    return this.requested.has(path.normalize());
  }

  /** Takes the decoded path of each request. */
  noteRequest(path: string): void {
    if (this.requested.size < MAX_REQUESTED) this.requested.add(path.normalize());
  }
}
