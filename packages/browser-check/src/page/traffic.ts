import type { Page, Request, Response } from 'playwright-core';
import type { Confinement } from '../browser/confinement.js';
import { clip } from '../text.js';

const MAX_ORIGINS = 20;
const MAX_MISSING_SCRIPTS = 5;
const MAX_PATH_CHARS = 200;
const MAX_PATHS = 100;
/** What a dev server's own client asks it. */
export const DEV_SERVERS_OWN: RegExp = /^\/(?:@|__|symbolicate$|logs$|status$)|\.bundle$/;

type Need = 'code' | 'data' | 'looks';

/** What a page loses without each type of request. It waits for no other type, such as a stream or a beacon. */
const NEEDS: Record<string, Need> = {
  document: 'code',
  script: 'code',
  fetch: 'data',
  xhr: 'data',
  stylesheet: 'looks',
  image: 'looks',
  font: 'looks',
};

/** Without one of these, a page may be blank or may throw. */
const NEEDED = ['script', 'fetch', 'xhr', 'eventsource'];

/** A tab's requests: those under way, and those that were blocked. */
export class Traffic {
  /** Whether a request for data failed though it was allowed. */
  hasOwnFailure = false;
  /** How many requests Chromium has dropped because the machine's network changed, as it does with each new container. */
  dropped = 0;
  /** How many requests for data it has made. */
  dataRequests = 0;
  /** A line for each script that the server refused. */
  readonly missingScripts: Set<string> = new Set();
  /** The paths on the app's own origin that gave it data. */
  readonly dataPaths: Set<string> = new Set();
  /** What an allowed origin did not have, such as `the image /leaf.png`. */
  readonly missing: Set<string> = new Set();
  /** With which the server answered for the current document. */
  status = 0;
  private navigation?: Request;
  private readonly pending = new Map<Request, Need>();
  private readonly ignored = new Set<string>();
  private readonly blocked = new Set<string>();
  private readonly blockedNeeds = new Set<string>();
  private readonly blockedPages = new Set<string>();
  private readonly confinement: Confinement;

  constructor(page: Page, confinement: Confinement) {
    this.confinement = confinement;
    // The context also learns of popups and service workers, and it has one tab at a time.
    const onRequest = (request: Request): void =>
      this.noteIfBlocked(
        request.url(),
        isPageOf(request, page)
          ? this.blockedPages
          : NEEDED.includes(request.resourceType())
            ? this.blockedNeeds
            : this.blocked,
      );
    page.context().on('request', onRequest);
    page.on('close', () => page.context().off('request', onRequest));
    page.on('websocket', (socket) => {
      // Vite's client tries the dev server's own port when its first socket fails.
      if (!/\/\?token=[\w-]{12}$/.test(socket.url())) this.noteIfBlocked(socket.url(), this.blockedNeeds);
    });

    page.on('request', (request) => {
      const need = NEEDS[request.resourceType()];
      if (need === 'data') this.dataRequests++;
      // A frame's document is part of how the page looks.
      if (need) this.pending.set(request, request.isNavigationRequest() ? 'looks' : need);
      if (isPageOf(request, page)) this.navigation = request;
    });
    page.on('requestfinished', (request) => this.pending.delete(request));
    page.on('requestfailed', (request) => {
      if (request.failure()?.errorText === 'net::ERR_NETWORK_CHANGED') this.dropped++;
      const wasCancelled = request.failure()?.errorText === 'net::ERR_ABORTED';
      const wasData = this.pending.get(request) === 'data';
      this.hasOwnFailure ||= wasData && !wasCancelled && !confinement.blockedOrigin(request.url());
      this.pending.delete(request);
      if (request === this.navigation) this.navigation = undefined;
    });
    page.on('response', (response) => {
      if (response.request() === this.navigation) this.arrive(response.status());
      this.noteAnswer(response);
    });
  }

  awaits(need: Need): boolean {
    if (need === 'code' && this.navigation) return true;
    return [...this.pending].some(([request, its]) => its === need && !this.ignored.has(request.url()));
  }

  /** Stops waiting for a URL. */
  ignore(url: string): void {
    this.ignored.add(url);
  }

  blockedOrigins(): string[] {
    return [...new Set([...this.neededOrigins(), ...this.blocked])];
  }

  /** Those without which the page may be blank or may throw. A link that the user follows to another site is not needed. */
  neededOrigins({ afterAction }: { afterAction?: boolean } = {}): string[] {
    return [...new Set([...this.blockedNeeds, ...(afterAction ? [] : this.blockedPages)])];
  }

  private noteAnswer(response: Response): void {
    const { origin, pathname } = new URL(response.url());
    const [type, status, path] = [response.request().resourceType(), response.status(), clip(pathname, MAX_PATH_CHARS)];
    // A dev server answers for a file that it lacks with the app's first page.
    const isMissing = status >= 400 || response.headers()['content-type']?.startsWith('text/html');
    if (type === 'script' && status >= 400 && this.missingScripts.size < MAX_MISSING_SCRIPTS)
      this.missingScripts.add(`The script ${path} did not load: the server answered ${status}.`);
    if (
      type === 'image' &&
      isMissing &&
      (status < 300 || status >= 400) &&
      !/icon/.test(path) &&
      this.missing.size < MAX_PATHS
    )
      this.missing.add(`the image ${path}`);
    const isOwnData =
      NEEDS[type] === 'data' && origin === this.confinement.appOrigin && !DEV_SERVERS_OWN.test(pathname);
    const isRefusal = status >= 300 && status < 500 && status !== 404;
    if (isOwnData && isMissing && !isRefusal && !/\/$|\.html$/.test(path) && this.missing.size < MAX_PATHS)
      this.missing.add(`data from ${path}`);
    if (isOwnData && !isMissing && this.dataPaths.size < MAX_PATHS) this.dataPaths.add(path);
  }

  private arrive(status: number): void {
    this.navigation = undefined;
    this.status = status;
    // Requests that the last document left open are never reported as ended.
    this.pending.clear();
    this.missingScripts.clear();
    this.hasOwnFailure = false;
  }

  private noteIfBlocked(url: string, origins: Set<string>): void {
    const origin = this.confinement.blockedOrigin(url);
    if (origin && origins.size < MAX_ORIGINS) origins.add(clip(origin, MAX_PATH_CHARS));
  }
}

function isPageOf(request: Request, page: Page): boolean {
  try {
    return request.isNavigationRequest() && request.frame() === page.mainFrame();
  } catch {
    // A popup's first request has no frame yet.
    return false;
  }
}
