/**
 * Each index at which `needle` starts, overlapping ones too. This is Knuth-Morris-Pratt, because `indexOf` takes
 * quadratic time on repetitive text such as a table of zeros.
 */
export function* occurrences(haystack: ArrayLike<string>, needle: ArrayLike<string>): Generator<number> {
  if (needle.length === 0) return;
  // For each count of items matched, how many still match after the needle slides on.
  const fallback = new Uint32Array(needle.length + 1);
  const extend = (matched: number, item: string | undefined): number => {
    let count = matched;
    while (count > 0 && needle[count] !== item) count = fallback[count] as number;
    return needle[count] === item ? count + 1 : 0;
  };
  for (let at = 1; at < needle.length; at++) fallback[at + 1] = extend(fallback[at] as number, needle[at]);

  for (let at = 0, matched = 0; at < haystack.length; at++) {
    matched = extend(matched, haystack[at]);
    if (matched < needle.length) continue;
    yield at + 1 - matched;
    matched = fallback[matched] as number;
  }
}
