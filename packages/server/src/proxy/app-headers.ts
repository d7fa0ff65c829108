import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import type { PreviewLocation } from '@buildloop/core';
import { HOP_BY_HOP } from './hop-by-hop.js';

/** These reach beyond an app's own subdomain, or outlast it. */
const FAR_REACHING = [
  'alt-svc',
  'clear-site-data',
  'nel',
  'report-to',
  'set-cookie2',
  'set-login',
  'strict-transport-security',
];
/** A load balancer or CDN in front of the proxy takes these as orders, such as to serve one of its own files. */
const ORDERS = /^(x-accel-|x-sendfile|x-lighttpd-|x-reproxy-|x-envoy-|fly-replay|surrogate-)|cdn-cache-control$/;

/** The headers of an app's answer, without those that are not an app's to send, nor its sandbox's own credentials. */
export function withoutOrders(fromApp: IncomingHttpHeaders, location: PreviewLocation): OutgoingHttpHeaders {
  const alsoDropped = [...(fromApp.connection?.split(',') ?? []), ...Object.keys(location.headers ?? {})];
  const dropped = new Set([...HOP_BY_HOP, ...FAR_REACHING, ...alsoDropped.map((name) => name.trim().toLowerCase())]);
  return Object.fromEntries(Object.entries(fromApp).filter(([name]) => !dropped.has(name) && !ORDERS.test(name)));
}
