import ignore, { type Ignore } from 'ignore';

/** Matching time grows with a path's depth to the power of this, and the patterns come from the model. */
const MAX_GLOBSTARS = 3;

export function isCheapPattern(pattern: string): boolean {
  return pattern.split('**').length - 1 <= MAX_GLOBSTARS;
}

/** A matcher for patterns in the syntax of `.gitignore`. Those that could stall the process are dropped. */
export function pathRules(patterns: string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns.filter(isCheapPattern));
}
