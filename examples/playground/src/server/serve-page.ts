import type { RequestListener } from 'node:http';
import sirv from 'sirv';
import { PAGE_FOLDER } from '../folders.js';

/** Serves the built page, at every path that is not a file. It may frame previews, and may load nothing else from elsewhere. */
export function servePage(previewsUrl: string): RequestListener {
  const policy = [
    "default-src 'self'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    // CodeMirror writes its styles into the page.
    "style-src 'self' 'unsafe-inline'",
    `frame-src ${previewsUrl}`,
    "frame-ancestors 'none'",
    "base-uri 'none'",
  ].join('; ');

  return sirv(PAGE_FOLDER, {
    single: true,
    // It then looks at the folder for each request, so a rebuilt page needs no restart.
    dev: true,
    etag: true,
    setHeaders(response) {
      response.setHeader('content-security-policy', policy);
      // Asks for a process apart from the previews', so that an app in an endless loop does not freeze the page.
      response.setHeader('origin-agent-cluster', '?1');
      response.setHeader('referrer-policy', 'no-referrer');
      response.setHeader('x-content-type-options', 'nosniff');
    },
  });
}
