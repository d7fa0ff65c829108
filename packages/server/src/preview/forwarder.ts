import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { PreviewLocation } from '@buildloop/core';
import { hasBody, refuse, refuseUpgrade, reply } from '../proxy/replies.js';
import type { Found } from './preview-directory.js';
import { relay } from './relay.js';
import { headersForApp } from './request-headers.js';
import { headersForBrowser } from './response-headers.js';
import type { Outbound, Upstream } from './upstream.js';
import type { Visit } from './visit.js';
import { waitingPage } from './waiting-page.js';

/** A start takes a few seconds. */
const RETRY_AFTER = { 'retry-after': '2' };
/** Node's parser lets through any three digits. */
const FIRST_FINAL_STATUS = 200;

interface ForwarderOptions {
  upstream: Upstream;
  forwardHeaders: readonly string[];
  protective: Record<string, string>;
}

/** Takes visits to a project's dev server, and answers for it when it is down. */
export class Forwarder {
  private readonly options: ForwarderOptions;

  constructor(options: ForwarderOptions) {
    this.options = options;
  }

  async request(visit: Visit, found: Found, response: ServerResponse): Promise<void> {
    const { preview } = found;
    const { method, headers } = visit.request;
    if (visit.isNavigation && !visit.isAutomatic) preview.use('navigation');

    let { location } = found;
    let mayRepeat = (method === 'GET' || method === 'HEAD') && !hasBody(headers);
    while (location) {
      const tried = location;
      const answer = await this.options.upstream.send(this.outbound(visit, preview, tried), response);
      if (response.destroyed) return;
      // A 502 is the app's own if its server is still there, and otherwise comes from the edge of a dead sandbox.
      if (!answer || answer.statusCode === 502) location = await preview.recheck();
      if (response.destroyed) return;
      if (answer && location?.url === tried.url) {
        if ((answer.statusCode ?? 0) < FIRST_FINAL_STATUS) return refuse(response, 502);
        return relay(visit, answer, this.inbound(visit, tried, answer.headers), response);
      }
      answer?.resume();
      // The waiting page would reload for ever on a path that fails while the server is up.
      if (location && !mayRepeat) return refuse(response, 502);
      mayRepeat = false;
    }

    if (preview.projectId === undefined) return refuse(response, 404);
    if (!visit.isNavigation) return refuse(response, 503, RETRY_AFTER);
    visit.request.resume();
    reply(response, 503, { type: 'text/html', body: waitingPage(preview.wakeIfWanted()) }, RETRY_AFTER);
  }

  /** A socket neither wakes a project nor keeps it awake, since a forgotten tab holds one too. */
  async upgrade(visit: Visit, { preview, location }: Found, socket: Duplex, head: Buffer): Promise<void> {
    if (!location) return refuseUpgrade(socket, 503);
    const rewrite = (headers: IncomingHttpHeaders) => this.inbound(visit, location, headers) as IncomingHttpHeaders;
    await this.options.upstream.tunnel(this.outbound(visit, preview, location), socket as Socket, head, rewrite);
    // That is often the first sign that the server has gone.
    preview.expire();
  }

  private outbound(visit: Visit, { connections }: Found['preview'], location: PreviewLocation): Outbound {
    const agent = connections.agentFor(location.url);
    return { visit, location, agent, headers: headersForApp(visit, location, this.options.forwardHeaders) };
  }

  private inbound({ origin }: Visit, location: PreviewLocation, headers: IncomingHttpHeaders) {
    return headersForBrowser(headers, { origin, location }, this.options.protective);
  }
}
