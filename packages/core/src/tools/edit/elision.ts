import { composeAccents } from '../../text/accents.js';
import { splitLines } from '../../text/lines.js';
import { standsIn } from './stand-ins.js';

/** Losing fewer lines than this is an ordinary edit, whatever its comments say. */
const MIN_LINES_LOST = 3;

/** Throws if `after` drops lines of `before` and gains a comment that stands in for them. */
export function refuseElision(path: string, before: string, after: string): void {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const lost = without(oldLines, newLines).length;
  if (lost < MIN_LINES_LOST) return;

  const gained = without(newLines, oldLines);
  // An honest rewrite puts new lines in the place of the old, so a doubtful comment counts only where few are.
  const shrinks = gained.length * 2 <= lost;
  const marker = gained.find((line) => {
    const verdict = standsIn(line);
    return verdict === 'certainly' || (verdict === 'possibly' && shrinks);
  });
  if (!marker) return;
  throw new Error(
    `${path} was not changed. This would delete ${lost} lines and leave a comment in their place:\n${marker}\n` +
      'Nothing fills such a comment in. Use edit_file on just the lines that change, or give the complete text. ' +
      'If you do mean to delete those lines, leave the comment out.',
  );
}

function linesOf(text: string): string[] {
  return splitLines(composeAccents(text))
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Each of `others` cancels one equal line, so that the loss of repeated rows counts. */
function without(lines: string[], others: string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = spare.get(line) ?? 0;
    if (count > 0) spare.set(line, count - 1);
    return count === 0;
  });
}
