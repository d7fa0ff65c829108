import { type Fetcher, fetchText, localUrl, type Reply } from './fetch-text.js';

const MAX_REDIRECTS = 5;
const TAG = /<!--[\s\S]*?(?:-->|$)|<(script|link)\b([^<>]{0,4000})>/gi;
const ATTRIBUTE = /([\w-]{1,40})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;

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
