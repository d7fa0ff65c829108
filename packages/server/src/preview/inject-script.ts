import { Transform } from 'node:stream';
import { SCRIPT_PATH } from './paths.js';

const TAG = `<script src="${SCRIPT_PATH}"></script>`;
/** A page whose opening goes on for longer than this is passed on as it is, so that little is ever held back. */
const MAX_OPENING_BYTES = 16_384;

/** One thing that may come before the script: space, a comment, an XML declaration, the doctype, `<html>` or `<head>`. */
const OPENING_PART =
  /[\t\n\f\r ]+|<!--(?:-?>|[\s\S]*?--!?>)|<(?:\?|!doctype)[^>]*>|<(html|head)(?=[\s/>])(?:=\s*"[^"]*"|=\s*'[^']*'|=(?!\s*["'])|[^=>])*>/iy;
const OPENERS = ['<!--', '<?', '<!doctype', '<html', '<head'];
const UNFINISHED_PART = /^<(?:!--|\?|!doctype|(?:html|head)[\s/])/i;

/** How markup is laid out in bytes. Every charset of the web but UTF-16 writes it as ASCII does. */
interface Layout {
  bomBytes: number;
  wide?: 'le' | 'be';
}

/** Puts the frame's script at the start of a page's head. Every other byte passes unchanged. */
export function injectScript(contentType: string): Transform {
  let held: Buffer | undefined = Buffer.alloc(0);

  function release(bytes: Buffer, isLast: boolean): Buffer | undefined {
    const layout = layoutOf(bytes, contentType);
    const text = decode(bytes.subarray(layout.bomBytes, MAX_OPENING_BYTES), layout);
    const { end, isCertain } = endOfOpening(text);
    // The first two bytes may yet turn out to be a byte order mark.
    const isPlaced = isLast || (isCertain && bytes.length > 2);
    held = isPlaced || bytes.length >= MAX_OPENING_BYTES ? undefined : bytes;
    if (!isPlaced) return held ? undefined : bytes;
    const at = layout.bomBytes + end * (layout.wide ? 2 : 1);
    return Buffer.concat([bytes.subarray(0, at), encode(TAG, layout), bytes.subarray(at)]);
  }

  return new Transform({
    transform: (chunk: Buffer, _encoding, done) =>
      done(null, held ? release(Buffer.concat([held, chunk]), false) : chunk),
    flush: (done) => done(null, held && release(held, true)),
  });
}

/** It is not certain while more text could move it. */
function endOfOpening(text: string): { end: number; isCertain: boolean } {
  const parts = new RegExp(OPENING_PART);
  let end = 0;
  for (let part = parts.exec(text); part; part = parts.exec(text)) {
    end = parts.lastIndex;
    if (part[1]?.toLowerCase() === 'head') return { end, isCertain: true };
  }
  const rest = text.slice(end).toLowerCase();
  return { end, isCertain: !UNFINISHED_PART.test(rest) && !OPENERS.some((opener) => opener.startsWith(rest)) };
}

function layoutOf(bytes: Buffer, contentType: string): Layout {
  const start = bytes.toString('hex', 0, 3);
  if (start === 'efbbbf') return { bomBytes: 3 };
  if (start.startsWith('fffe')) return { bomBytes: 2, wide: 'le' };
  if (start.startsWith('feff')) return { bomBytes: 2, wide: 'be' };
  const utf16 = /charset="?utf-16(be)?/i.exec(contentType);
  return utf16 ? { bomBytes: 0, wide: utf16[1] ? 'be' : 'le' } : { bomBytes: 0 };
}

function decode(bytes: Buffer, { wide }: Layout): string {
  if (!wide) return bytes.toString('latin1');
  const pairs = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  return (wide === 'be' ? pairs.swap16() : pairs).toString('utf16le');
}

function encode(text: string, { wide }: Layout): Buffer {
  const bytes = Buffer.from(text, wide ? 'utf16le' : 'latin1');
  return wide === 'be' ? bytes.swap16() : bytes;
}
