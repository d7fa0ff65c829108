import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { SiteContent, SiteFile } from '@buildloop/core';
import { parseAccept } from 'hono/utils/accept';
import parseRange from 'range-parser';
import { refuse } from '../proxy/replies.js';

/** A cache may keep any other file, but must ask each time, so that a release or a rollback shows at once. */
const CACHING = { hashed: 'public, max-age=31536000, immutable', other: 'public, max-age=0, must-revalidate' };
const BEST_FIRST = ['br', 'gzip'] as const;

/** Answers a GET or a HEAD with one of a release's files. */
export async function sendFile(request: IncomingMessage, response: ServerResponse, file: SiteFile): Promise<void> {
  const { range, 'if-range': ifRange, 'if-none-match': known, 'accept-encoding': accepted } = request.headers;
  const isRanged = range !== undefined && (ifRange === undefined || ifRange === etagOf(file.identity));
  const encoding = isRanged ? undefined : encodingFor(file, accepted);
  const content = (encoding && file[encoding]) || file.identity;
  const etag = etagOf(content);
  const headers: OutgoingHttpHeaders = {
    etag,
    'cache-control': file.isHashed ? CACHING.hashed : CACHING.other,
    vary: 'Accept-Encoding',
  };
  // A CDN that compresses makes the tag weak.
  if (known === '*' || known?.includes(etag)) return void response.writeHead(304, headers).end();

  const ranges = isRanged && /^bytes=/i.test(range) ? parseRange(content.size, range, { combine: true }) : undefined;
  if (ranges === -1) return refuse(response, 416, { 'content-range': `bytes */${content.size}` });
  // Several ranges, or a malformed one, get the whole file.
  const part = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  const [start, end] = part ? [part.start, part.end + 1] : [0, content.size];
  Object.assign(headers, {
    'content-type': file.mediaType,
    'content-length': end - start,
    'accept-ranges': 'bytes',
    'x-content-type-options': 'nosniff',
    ...(encoding && { 'content-encoding': encoding }),
    ...(part && { 'content-range': `bytes ${start}-${end - 1}/${content.size}` }),
  });
  const status = part ? 206 : 200;
  if (request.method === 'HEAD' || start === end) return void response.writeHead(status, headers).end();

  // The first piece comes before the headers, so that a store that is down gives an error that no cache keeps.
  const pieces = content.read(start, end)[Symbol.asyncIterator]();
  const first: Uint8Array = (await pieces.next()).value;
  response.writeHead(status, headers);
  if (first.length === end - start) return void response.end(first);
  response.write(first);
  await pipeline({ [Symbol.asyncIterator]: () => pieces }, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE' && error.code !== 'ERR_STREAM_UNABLE_TO_PIPE') throw error;
  });
}

function etagOf({ tag }: SiteContent): string {
  return `"${tag}"`;
}

function encodingFor(file: SiteFile, accepted = ''): 'br' | 'gzip' | undefined {
  if (!file.gzip) return undefined;
  const offers = parseAccept(accepted.toLowerCase());
  return BEST_FIRST.find((encoding) => offers.some(({ type, q }) => type === encoding && q > 0));
}
