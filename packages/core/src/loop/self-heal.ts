import { posix } from 'node:path';
import type { RunState } from '../log/run-state.js';
import { redactPrompt } from '../model/redact.js';
import type { ToolSpec } from '../ports/model.js';
import type { ErrorInfo } from '../protocol/errors.js';
import type { ToolCall, ToolResult } from '../protocol/messages.js';
import { clipLines } from '../text/clip.js';
import { digest } from '../text/digest.js';

const MAX_RETRIES = 3;
const QUOTED_CHARS = 340;
const LAST_CHANCE = `\n[This has now failed in the same way ${MAX_RETRIES} times, and once more will end the run. Find the cause, or take another way.]`;

/** What differs between two occurrences of one error. Line numbers stay, since an error that moves is progress. */
const INCIDENTAL = new RegExp(
  [
    /\d{4}-\d\d-\d\d(?:[T ]\d\d[:_]\d\d(?:[:_]\d\d)?(?:[._,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)?/,
    /(?<![\w:.])\d\d?:\d\d(?::\d\d(?:\.\d+)?(?:\s?[AP]M)?|\s?[AP]M)/,
    /\b\d{1,9}(?:\.\d+)? ?(?:[mnµ]?s|secs?|seconds?|milliseconds?|m|mins?|minutes?|characters)\b/,
    /(?<=localhost|\d\.\d{1,3}|::1?\]?|\/\/[\w.-]{1,99}|\(node):\d{2,7}\b/,
    /\b(?:port|pid|process|(?:request|trace|job)?[ _-]?id)["' :=#]{1,4}[\w-]{0,40}\d[\w-]*/,
    /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/,
    /\b(?:req|call|msg|toolu)_\w+/,
    /(?:\/tmp|\.mana\/output)\/[\w.-]+/,
    // Timestamps, hashes and random names, but not the numbers in an assertion or a name such as Grid2x2Icon.
    /\b(?:\d{10,}|(?=[\da-f]{0,12}\d)(?=\d{0,12}[a-f])[\da-f]{7,}|(?=(?:[a-z_]{0,20}\d){3})\w{12,})\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

interface Attempt {
  output: string;
  target?: string;
  wrote?: true;
  errorKey?: string;
}

/**
 * Names what a call was aimed at and how it failed, so that repeats can be counted, and warns before the last one.
 * A command's output is part of its key, so a build that fails differently each time is never stopped.
 */
export function describeAttempt(
  call: ToolCall,
  { output, isError }: ToolResult,
  specs: ToolSpec[],
  run: RunState,
): Attempt {
  const aim = targetOf(call, specs);
  const target = aim === undefined ? {} : { target: digest(aim) };
  const wrote =
    typeof call.input.path === 'string' && !specs.some(({ name, readOnly }) => name === call.name && readOnly);
  if (!isError) return { output, ...target, ...(aim !== undefined && wrote && { wrote }) };

  return { ...target, ...describeFailure([call.name, aim], output, run) };
}

export function describeFailure(
  source: unknown[],
  output: string,
  run: RunState,
  essence: string = output,
): { output: string; errorKey: string } {
  const errorKey = digest(JSON.stringify([...source, essence.replace(INCIDENTAL, '#')]));
  const isLastChance = run.errors.some(({ key, turns }) => key === errorKey && turns.length === MAX_RETRIES - 1);
  return { output: isLastChance ? output + LAST_CHANCE : output, errorKey };
}

/** The error that has used up its retries, if one has. */
export function exhaustedError({ errors, prompt }: RunState): ErrorInfo | undefined {
  const error = errors.find(({ turns }) => turns.length > MAX_RETRIES);
  if (!error) return undefined;
  const { name, turns, output } = error;
  const quote = redactPrompt(clipLines(output, QUOTED_CHARS), prompt);
  const message = `${name} failed in the same way ${turns.length} times, so the run was stopped:${quote.includes('\n') ? '\n' : ' '}${quote}`;
  return { code: 'retry_limit', message };
}

/** The path or the command, for a tool that takes one, and otherwise the whole input. */
function targetOf({ name, input, inputError }: ToolCall, specs: ToolSpec[]): string | undefined {
  const spec = specs.find((candidate) => candidate.name === name);
  if (!spec || inputError) return undefined;
  const fields = spec.inputSchema.properties ?? {};
  const field = [spec.streamsFile?.path, 'path', 'command'].find((key) => key && Object.hasOwn(fields, key));
  if (!field) return JSON.stringify(Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1)));
  const value = input[field];
  if (typeof value !== 'string') return undefined;
  return field === 'command' ? value.trim() : posix.normalize(value);
}
