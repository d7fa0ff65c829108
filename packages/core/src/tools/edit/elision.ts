import { splitLines } from '../../text/lines.js';

/** Losing fewer lines than this is an ordinary edit, whatever its comments say. */
const MIN_LINES_LOST = 3;
/** A stand-in for code is a short line. */
const MAX_MARKER_CHARS = 200;

// The words of a comment in the usual syntaxes, or of a line of prose that is wholly in brackets.
const COMMENT = /(?:^|\s|\{)(?:\/\/|\/\*+|<!--|#(?=\s))(.*)$|^[_*]?[[(](.*\s.*)[\])][_*]?$/;
const LEADING_DOTS = /^\s*[[(]?(?:\.{3}|…)/;
const STAND_IN_PHRASE = new RegExp(
  [
    String.raw`\b(?:rest|remainder) of (?:the |your |this )?(?:\w+ )?(?:code|file|component|content|function|class|implementation|styles|document|readme)\b`,
    String.raw`\b(?:existing|previous|original|remaining|other) (?:\w+ )?(?:code|content|imports|methods|functions|styles|sections)(?: here|\s*(?:\.{3}|…))`,
    String.raw`\bkeep (?:the )?existing (?:code|content)|\b(?:remains?|stays?|is|are) (?:the same|unchanged)\W*$|^\W*unchanged\W*$`,
    String.raw`\bsame as before\b|\bomitted for brevity\b`,
    'resto del c[oó]digo|resto do c[oó]digo|reste du code|rest des codes|restlicher code|sin cambios|其余代码|保持不变',
  ].join('|'),
  'i',
);

function isMarker(line: string): boolean {
  if (line.length > MAX_MARKER_CHARS) return false;
  if (line === '...' || line === '…') return true;
  const [, comment, bracketed] = COMMENT.exec(line) ?? [];
  // In code, `[...rows, next]` is in brackets too. Prose has a space after its dots.
  if (bracketed) return /^(?:\.{3}|…)\s/.test(bracketed) || STAND_IN_PHRASE.test(bracketed);
  return comment !== undefined && (LEADING_DOTS.test(comment) || STAND_IN_PHRASE.test(comment));
}

/** Throws if `after` drops lines of `before` and gains a comment that stands in for them. */
export function refuseElision(path: string, before: string, after: string): void {
  const linesOf = (text: string): string[] =>
    splitLines(text)
      .map((line) => line.trim())
      .filter(Boolean);
  const oldLines = linesOf(before);
  const known = new Set(oldLines);
  const newLines = new Set(linesOf(after));

  const lost = oldLines.filter((line) => !newLines.has(line)).length;
  const marker = lost >= MIN_LINES_LOST && [...newLines].find((line) => !known.has(line) && isMarker(line));
  if (!marker) return;
  throw new Error(
    `${path} was not changed. This would delete ${lost} lines and leave a comment in their place:\n${marker}\n` +
      'Nothing fills such a comment in. Use edit_file on just the lines that change, or give the complete text. ' +
      'If you do mean to delete those lines, leave the comment out.',
  );
}
