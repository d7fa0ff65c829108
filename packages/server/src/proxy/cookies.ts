// A browser sends an app the cookies of its parent domains too, and does not say which are which. So each cookie that
// an app sets gets a voucher: a second cookie that holds its digest. Only a cookie with a voucher is passed to the app,
// which cannot make one for a value that it does not know.
import { createHash } from 'node:crypto';

/** In a frame on another site, Chromium keeps no other kind. The preview proxy itself refuses other origins' writes. */
const FRAMEABLE = ['Secure', 'SameSite=None', 'Partitioned'];
const VOUCHER = /^(?:__Host-)?buildloop-/i;

const digestOf = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 22);
const nameOf = (part: string): string => part.split('=')[0]?.trim().toLowerCase() ?? '';

/** Browsers take a `Secure` cookie from localhost too. */
function isSecure(origin: string): boolean {
  return origin.startsWith('https:') || new URL(origin).hostname.endsWith('.localhost');
}

/** With `__Host-`, no other subdomain can have set it. */
const voucherPrefix = (origin: string): string => `${isSecure(origin) ? '__Host-' : ''}buildloop-`;

/** An app's `Set-Cookie` headers as the browser gets them: for this subdomain alone, and each with its voucher. */
export function cookiesForBrowser(setCookies: string[], origin: string, { isFramed }: { isFramed: boolean }): string[] {
  const added = isSecure(origin) ? (isFramed ? FRAMEABLE : ['Secure']) : [];
  const replaced = ['domain', ...added.map(nameOf)];
  return setCookies.flatMap((header) => {
    const [given = '', ...attributes] = header.split(';').map((part) => part.trim());
    const pair = given.replace(/\s*=\s*/, '=');
    if (VOUCHER.test(pair) || pair.indexOf('=') < 1) return [];
    const kept = attributes.filter((part) => part && !replaced.includes(nameOf(part)));
    const named = (...names: string[]): string[] => kept.filter((part) => names.includes(nameOf(part)));
    // It is replaced and removed along with its cookie.
    const id = digestOf([pair.split('=')[0], named('path').at(-1)?.split('=')[1] ?? '/'].join(';'));
    const voucher = [
      `${voucherPrefix(origin)}${id}=${digestOf(pair)}`,
      'Path=/',
      'HttpOnly',
      ...named('expires', 'max-age', 'samesite', 'partitioned'),
    ];
    return [[pair, ...kept], voucher].map((parts) => [...parts, ...added].join('; '));
  });
}

/** The app's own part of a `Cookie` header. With `all`, that is everything but the vouchers. */
export function cookiesForApp(header: string, origin: string, all: boolean): string {
  const pairs = header.split(';').map((pair) => pair.trim());
  const vouched = new Set(pairs.flatMap((pair) => (pair.startsWith(voucherPrefix(origin)) ? pair.split('=')[1] : [])));
  return pairs.filter((pair) => (all ? !VOUCHER.test(pair) : vouched.has(digestOf(pair)))).join('; ');
}
