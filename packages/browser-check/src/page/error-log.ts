import type { PageError } from '@buildloop/core';
import type { CDPSession } from 'playwright-core';
import { fromConsole, fromThrown, pageError } from './page-errors.js';
import type { Traffic } from './traffic.js';

/** The first few are the cause, and the rest follow from them. */
const MAX_REPORTED = 10;
/** More are kept, since some turn out not to count. */
const MAX_KEPT = 100;

/** How a request that got no answer is thrown by `fetch`, XHR, axios, a media element, and an `onerror` handler. */
const NETWORK_FAILURE =
  /Failed to fetch(?! dynamically)|Network ?Error|Network request failed|no supported source|image cannot be decoded|^Uncaught \w*Event\b/i;

/** This browser refuses a permission that a user would be asked for. */
const REFUSED_HERE = /^(?:Uncaught )?(?:NotAllowedError|GeolocationPositionError)\b/;

/** What a tab's page has thrown. */
export class ErrorLog {
  /** By message and place, with the ids of the exceptions that were this error. */
  private readonly entries = new Map<string, { error: PageError; ids: Set<number | undefined> }>();
  private readonly traffic: Traffic;

  constructor(session: CDPSession, traffic: Traffic) {
    this.traffic = traffic;
    session.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) => {
      const at = details.stackTrace?.callFrames ?? [details];
      const { message, frames } = details.exception ? fromThrown(details.exception, at) : pageError(details.text, at);
      // What React itself throws has none of the app's frames. It runs as a task, whose stack is where the element was made.
      const made = pageError('', details.stackTrace?.parent?.callFrames).frames;
      this.add({ message, frames: [...frames, ...made] }, details.exceptionId);
    });
    // A rejection that was handled after all.
    session.on('Runtime.exceptionRevoked', ({ exceptionId }) => {
      for (const [key, { ids }] of this.entries)
        if (ids.delete(exceptionId) && ids.size === 0) this.entries.delete(key);
    });
    session.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
      const error = type === 'error' && fromConsole(args, stackTrace?.callFrames ?? []);
      if (error) this.add(error);
    });
    session.on('Log.entryAdded', ({ entry: { source, text, url, lineNumber = 0 } }) => {
      if (source === 'worker' && text.startsWith('Uncaught ')) this.add(pageError(text, [{ url, lineNumber }]));
    });
  }

  /** Those that are the app's own. */
  list(): PageError[] {
    return [...this.entries.values()]
      .map(({ error }) => error)
      .filter((error) => !this.isBlockedRequest(error) && !isDevServers(error) && !REFUSED_HERE.test(error.message))
      .slice(0, MAX_REPORTED);
  }

  clear(): void {
    this.entries.clear();
  }

  private add(error: PageError, id?: number): void {
    const key = JSON.stringify([error.message, error.frames[0]]);
    const entry = this.entries.get(key) ?? { error, ids: new Set() };
    if (entry.ids.size < MAX_KEPT) entry.ids.add(id);
    if (this.entries.size < MAX_KEPT) this.entries.set(key, entry);
  }

  /** Most such errors do not say which request they are about. */
  private isBlockedRequest({ message }: PageError): boolean {
    const origins = this.traffic.blockedOrigins();
    if (origins.some((origin) => message.includes(`${origin}/`))) return true;
    return origins.length > 0 && !this.traffic.hasOwnFailure && NETWORK_FAILURE.test(message);
  }
}

/** Vite's client throws when its socket does not connect, which says nothing of the app. */
function isDevServers({ frames }: PageError): boolean {
  return frames.length > 0 && frames.every(({ url }) => url.endsWith('/@vite/client'));
}
