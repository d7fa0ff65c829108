import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { injectScript } from './inject-script.js';
import type { Visit } from './visit.js';

/** Pages are asked for plain, but some servers compress them anyway. */
const DECODERS = new Map<string, () => Transform[]>([
  ['identity', () => []],
  ['gzip', () => [createUnzip()]],
  ['deflate', () => [createUnzip()]],
  ['br', () => [createBrotliDecompress()]],
]);
const WITHOUT_WHOLE_BODY = [204, 205, 206, 304];
/** They describe the app's bytes, which a page with the script no longer is. */
const OF_THE_ORIGINAL = [
  'accept-ranges',
  'content-digest',
  'content-encoding',
  'content-length',
  'etag',
  'last-modified',
  'repr-digest',
];

/** Streams the app's answer to the browser, with the frame's script in it if it is a page. */
export async function relay(
  { request, isNavigation }: Visit,
  answer: IncomingMessage,
  headers: OutgoingHttpHeaders,
  response: ServerResponse,
): Promise<void> {
  const { statusCode: status = 0, headers: given } = answer;
  const { 'content-type': type = '', 'content-encoding': encoding = 'identity' } = given;
  const decoders = DECODERS.get(encoding.toLowerCase());
  const isPage =
    isNavigation &&
    /^text\/html\s*(;|$)/i.test(type) &&
    !/^attachment/i.test(given['content-disposition'] ?? '') &&
    !WITHOUT_WHOLE_BODY.includes(status);

  const steps: Transform[] = [];
  if (isPage && decoders) {
    for (const name of OF_THE_ORIGINAL) delete headers[name];
    // A page from the browser's cache would not wake its project.
    headers['cache-control'] = 'no-store';
    if (request.method !== 'HEAD') steps.push(...decoders(), injectScript(type));
  }
  response.writeHead(status, headers);
  // An event stream may be silent for a long time.
  if (headers['content-length'] === undefined) response.flushHeaders();
  // A break on either side ends the other, and is no fault of the host's.
  await pipeline([answer, ...steps, response]).catch(() => {});
}
