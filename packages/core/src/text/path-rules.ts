import ignore from 'ignore';
import { composeAccents } from './accents.js';

/** Matching time grows with a path's depth to the power of this, and the patterns come from the model. */
export const MAX_GLOBSTARS = 3;
/** So a path deeper than any real one is matched by this many names, from its two ends. */
const MAX_DEPTH = 32;

/** True if a path is matched, false if a `!` pattern takes it back, and nothing if no pattern speaks of it. */
export type PathRules = (path: string) => boolean | undefined;

export function isCheapPattern(pattern: string): boolean {
  return pattern.split('**').length - 1 <= MAX_GLOBSTARS;
}

function shallow(path: string): string {
  const names = path.split('/');
  return names.length > MAX_DEPTH ? names.toSpliced(MAX_DEPTH / 2, names.length - MAX_DEPTH).join('/') : path;
}

/** A matcher for patterns in the syntax of `.gitignore`. Those that could stall the process are dropped. */
export function pathRules(patterns: string[]): PathRules {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true });
  rules.add(patterns.filter(isCheapPattern).map(composeAccents));
  return (path) => {
    const { ignored, unignored } = rules.test(composeAccents(shallow(path)));
    return ignored || unignored ? ignored : undefined;
  };
}
