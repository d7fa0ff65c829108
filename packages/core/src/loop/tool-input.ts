import { messageOf } from '../protocol/errors.js';
import type { ToolCall } from '../protocol/messages.js';
import { wellFormed } from '../text/map-strings.js';

/** Deeper input is no tool's, and would overflow the stack of whatever serialises it. */
const MAX_DEPTH = 64;

const CUT_OFF =
  'Not run: your reply reached the output limit in the middle of this call. Send it again in smaller pieces: ' +
  'split a large file into several small ones, or write its first part and add the rest with edits.';

/**
 * Reads a call's JSON text, which is absent if the call never ended. Nothing is repaired, since a string that was
 * closed for the model would write half a file as if it were whole.
 */
export function parseToolInput(json: string | undefined, atLimit: boolean): Pick<ToolCall, 'input' | 'inputError'> {
  const refuse = (inputError: string): Pick<ToolCall, 'input' | 'inputError'> => ({ input: {}, inputError });
  if (json === undefined) return refuse(CUT_OFF);
  // A call with no arguments may have no text at all.
  if (json.trim() === '') return atLimit ? refuse(CUT_OFF) : { input: {} };

  let input: unknown;
  try {
    input = JSON.parse(json);
    // Some servers encode the whole input twice.
    if (typeof input === 'string' && input.startsWith('{')) input = JSON.parse(input);
  } catch (error) {
    // Some gateways report a cut reply as an ordinary stop.
    if (atLimit || isUnclosedObject(json)) return refuse(CUT_OFF);
    return refuse(`Not run: the input is not valid JSON (${messageOf(error)}). Call it again with one JSON object.`);
  }
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    return refuse("Not run: the input must be a JSON object. Call it again with an object of the tool's fields.");
  }
  if (nestsDeeperThan(input, MAX_DEPTH)) return refuse(`Not run: the input nests more than ${MAX_DEPTH} levels deep.`);
  return { input: wellFormed(input as Record<string, unknown>) };
}

/** The last character cannot tell, since code that is cut off often ends in a brace of its own. */
function isUnclosedObject(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === '\\') at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === '{') depth++;
    else if (!inString && char === '}') depth--;
  }
  return depth > 0 && json.trimStart().startsWith('{');
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}
