import type { AppCheckContext } from '../ports/app-check.js';
import { BuildloopError } from '../protocol/errors.js';

const MAX_REDIRECTS = 5;
const TAG = /<!--[\s\S]*?(?:-->|$)|<(script|link)\b([^<>]{0,4000})>/gi;
const ATTRIBUTE = /([\w-]{1,40})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;
/** A large Expo app's source map is about 20 MB. */
const MAX_BYTES = 100_000_000;
/** Stands for the preview's origin while an address is resolved. */
const ORIGIN = 'http://preview.invalid';

export type Fetcher = Pick<AppCheckContext, 'workspace' | 'signal'>;

export interface Reply {
  status: number;
  /** The media type, without its parameters. */
  type: string;
  location?: string;
  text: string;
}

/** The dev server's own trouble, which says nothing of the app. */
export class ServerFault extends Error {}

export async function fetchText({ workspace, signal }: Fetcher, url: string): Promise<Reply> {
  try {
    const { status, headers, body } = await workspace.preview.fetch(url, { signal });
    const text = await new Response(body?.pipeThrough(atMost(MAX_BYTES, url))).text();
    // Vite answers 504 for a dependency that it is bundling again, and a proxy answers these for a server that is down.
    if ([502, 503, 504].includes(status)) throw new ServerFault(`The dev server answers ${status} for ${url}.`);
    const type = headers.get('content-type')?.split(';')[0] ?? '';
    return { status, type, text, location: headers.get('location') ?? undefined };
  } catch (cause) {
    if (signal.aborted || cause instanceof BuildloopError || cause instanceof ServerFault) throw cause;
    throw new ServerFault(`The dev server did not answer for ${url}.`, { cause });
  }
}

/** The path and query that `address` names, from the page or module at `from`. Nothing, if it is on another origin. */
export function localUrl(address: string, from: string): string | undefined {
  if (!URL.canParse(address, ORIGIN + from)) return undefined;
  const { origin, pathname, search } = new URL(address, ORIGIN + from);
  return origin === ORIGIN ? pathname + search : undefined;
}

function atMost(limit: number, url: string): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > limit)
        throw new BuildloopError('too_large', `${url} is over ${limit} bytes, so it cannot be checked.`);
      controller.enqueue(chunk);
    },
  });
}

interface FrontPage {
  reply: Reply;
  /** The scripts and style sheets that it loads from its own origin. */
  parts: { url: string; kind: 'module' | 'script' | 'style' }[];
}

export async function frontPage(fetcher: Fetcher): Promise<FrontPage> {
  let url = '/';
  let reply = await fetchText(fetcher, url);
  for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
    const next = reply.location && localUrl(reply.location, url);
    if (!next) break;
    url = next;
    reply = await fetchText(fetcher, url);
  }
  return { reply, parts: reply.type === 'text/html' ? partsOf(reply.text, url) : [] };
}

function partsOf(html: string, pageUrl: string): FrontPage['parts'] {
  return [...html.matchAll(TAG)].flatMap(([, tag, text = '']) => {
    const { src, href, type, rel } = Object.fromEntries(
      [...text.matchAll(ATTRIBUTE)].map(([, name = '', ...values]) => [name.toLowerCase(), values.join('')]),
    );
    const isScript = tag?.toLowerCase() === 'script';
    const address = isScript ? src : rel === 'stylesheet' && href;
    const url = address && localUrl(address.replaceAll('&amp;', '&'), pageUrl);
    return url ? { url, kind: !isScript ? 'style' : type === 'module' ? 'module' : 'script' } : [];
  });
}
