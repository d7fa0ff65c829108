const isLowSurrogate = (code: number): boolean => code >= 0xdc00 && code <= 0xdfff;

/** At most the first `max` UTF-16 units, never half an emoji. */
export function head(text: string, max: number): string {
  if (max <= 0) return '';
  return text.slice(0, isLowSurrogate(text.charCodeAt(max)) ? max - 1 : max);
}

/** At most the last `max` UTF-16 units, never half an emoji. */
export function tail(text: string, max: number): string {
  const start = Math.max(0, text.length - max);
  return text.slice(isLowSurrogate(text.charCodeAt(start)) ? start + 1 : start);
}

/** About `max` characters of a long line around `offset`, with `…` for each end that was cut. */
export function excerpt(line: string, offset: number, max: number): string {
  if (line.length <= max) return line;
  const start = Math.min(Math.max(0, offset - Math.floor(max / 3)), line.length - max);
  const rest = tail(line, line.length - start);
  return `${start > 0 ? '…' : ''}${head(rest, max)}${rest.length > max ? '…' : ''}`;
}

export function omissionNote(chars: number, hint = ''): string {
  return `\n[… ${chars} characters left out${hint} …]\n`;
}

/** Keeps `max` characters from the two ends of a longer text, with a note between them, unless that would save nothing. */
export function clipMiddle(text: string, max: number, hint?: string): string {
  if (text.length <= max) return text;
  const start = head(text, Math.floor(max / 2));
  const end = tail(text, Math.ceil(max / 2));
  return joinEnds(text, start, end, hint);
}

/** The same for a log. Each end keeps whole lines, if it holds one. */
export function clipLines(text: string, max: number): string {
  if (text.length <= max) return text;
  const start = head(text, Math.floor(max / 2)).replace(/(?<=\S\s*)\n[^\n]*$/, '');
  const end = tail(text, Math.ceil(max / 2)).replace(/^[^\n]*\n(?=\s*\S)/, '');
  return joinEnds(text, start, end);
}

function joinEnds(text: string, start: string, end: string, hint?: string): string {
  const joined = start + omissionNote(text.length - start.length - end.length, hint) + end;
  return joined.length < text.length ? joined : text;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Names the first few, and counts the rest. */
export function listed(names: string[], most = 10): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
