import type { PickReport, SourceLocation } from '@buildloop/core/client';

export type Picked = Omit<Extract<PickReport, { type: 'buildloop:picked' }>, 'type'>;

/** The server's limits. */
const MOST = { chars: 500, pathChars: 1_024, usedAt: 5, words: 10_000 };

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);
const textOf = (value: unknown, most: number): string | undefined =>
  typeof value === 'string' && value.trim() ? value.slice(0, most).toWellFormed() : undefined;
const countOf = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined;
const numberOf = (value: unknown): number => (Number.isFinite(value) ? Number(value) : 0);

/** The generated app can post anything as a report. This keeps only what has the right form and size. */
export function pickedIn(report: unknown): Picked {
  const { selection, box, words, fontSize } = fieldsOf(report);
  const { tag, text, page, usedAt } = fieldsOf(selection);
  const { x, y, width, height } = fieldsOf(box);
  return {
    selection: {
      ...locationIn(selection),
      tag: typeof tag === 'string' && /^[a-z][\w.:-]{0,63}$/i.test(tag) ? tag : undefined,
      text: textOf(text, MOST.chars),
      page: textOf(page, MOST.chars),
      usedAt: (Array.isArray(usedAt) ? usedAt.slice(0, MOST.usedAt) : []).flatMap((each) => locationIn(each) ?? []),
    },
    box: { x: numberOf(x), y: numberOf(y), width: numberOf(width), height: numberOf(height) },
    words: textOf(words, MOST.words),
    fontSize: numberOf(fontSize),
  };
}

function locationIn(value: unknown): SourceLocation | undefined {
  const fields = fieldsOf(value);
  const [path, line] = [textOf(fields.path, MOST.pathChars), countOf(fields.line)];
  const isInside = path && !/^\/|(?:^|\/)\.\.(?:\/|$)|[\\\p{Cc}]/u.test(path);
  return isInside && line ? { path, line, column: countOf(fields.column) } : undefined;
}
