import { Transform } from 'node:stream';
import { SCRIPT_PATH } from './paths.js';

const TAG = Buffer.from(`<script src="${SCRIPT_PATH}"></script>`);
const UTF8_BOM = '\xef\xbb\xbf';
/** A page whose opening goes on for longer than this is passed on as it is, so that little is ever held back. */
const MAX_OPENING_BYTES = 16_384;

/** One thing that may come before the script: space, a comment, an XML declaration, the doctype, `<html>` or `<head>`. */
const OPENING_PART =
  /[\t\n\f\r ]+|<!--(?:-?>|[\s\S]*?--!?>)|<(?:\?|!doctype)[^>]*>|<(html|head)(?=[\s/>])(?:=\s*"[^"]*"|=\s*'[^']*'|=(?!\s*["'])|[^=>])*>/iy;
const OPENERS = ['<!--', '<?', '<!doctype', '<html', '<head'];
const UNFINISHED_PART = /^<(?:!--|\?|!doctype|(?:html|head)[\s/])/i;

/** Puts the frame's script at the start of a page's head. Every other byte passes unchanged, as does a UTF-16 page. */
export function injectScript(contentType: string): Transform {
  let held: Buffer | undefined = Buffer.alloc(0);

  function release(bytes: Buffer, isLast: boolean): Buffer | undefined {
    held = undefined;
    // Every charset of the web but UTF-16 writes markup as ASCII does.
    const text = bytes.toString('latin1', 0, MAX_OPENING_BYTES);
    if (isUtf16(text, contentType)) return bytes;
    const { end, isCertain } = endOfOpening(text);
    // The first two bytes may yet turn out to be a byte order mark.
    if (isLast || (isCertain && bytes.length > 2))
      return Buffer.concat([bytes.subarray(0, end), TAG, bytes.subarray(end)]);
    if (bytes.length >= MAX_OPENING_BYTES) return bytes;
    held = bytes;
    return undefined;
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
  parts.lastIndex = text.startsWith(UTF8_BOM) ? UTF8_BOM.length : 0;
  let end = parts.lastIndex;
  for (let part = parts.exec(text); part; part = parts.exec(text)) {
    end = parts.lastIndex;
    if (part[1]?.toLowerCase() === 'head') return { end, isCertain: true };
  }
  const rest = text.slice(end).toLowerCase();
  return { end, isCertain: !UNFINISHED_PART.test(rest) && !OPENERS.some((opener) => opener.startsWith(rest)) };
}

function isUtf16(text: string, contentType: string): boolean {
  return /^(\xff\xfe|\xfe\xff)/.test(text) || /charset="?utf-16/i.test(contentType);
}
