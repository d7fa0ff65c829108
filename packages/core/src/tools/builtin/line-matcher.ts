import { messageOf } from '../../protocol/errors.js';
import { composeAccents } from '../../text/accents.js';
import { excerpt } from '../../text/clip.js';

const MAX_LINE_CHARS = 300;
/** Finding where a match is costs far more than testing for one, so it is done in a window of this size. */
const WINDOW_CHARS = 4_000;

/** Gives a line back if it matches, cut down to the part around the match. */
type LineMatcher = (line: string) => string | undefined;

/** The model's pattern runs in the engine's process, so it gets RE2, which cannot backtrack for ever. */
export async function lineMatcher(pattern: string, ignoreCase = false): Promise<LineMatcher> {
  const { RE2JS } = await import('re2js');
  let expression: InstanceType<typeof RE2JS>;
  try {
    expression = RE2JS.compile(composeAccents(pattern), ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    throw new Error(
      `Invalid pattern: ${messageOf(error)}. Lookaround and backreferences are not supported. ` +
        'Put a backslash before ( ) [ ] { } . * + ? to match them as text.',
    );
  }

  const offsetIn = (line: string): number => {
    for (let start = 0; start < line.length; start += WINDOW_CHARS / 2) {
      const window = line.slice(start, start + WINDOW_CHARS);
      const matcher = expression.test(window) ? expression.matcher(window) : undefined;
      if (matcher?.find()) return start + matcher.start();
    }
    return 0;
  };
  return (original) => {
    const line = composeAccents(original);
    if (!expression.test(line)) return undefined;
    return line.length <= MAX_LINE_CHARS ? line : excerpt(line, offsetIn(line), MAX_LINE_CHARS);
  };
}
