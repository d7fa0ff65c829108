import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';

/** A task for the judge to try in the app, written in plain language. */
export interface EvalTask {
  /** What the judge should do, such as "Add a habit called Read, then reload." */
  task: string;
  /** What the app should show after the task. */
  expected: string;
}

/** One app to build in an evaluation, with the tasks that test the app. */
export interface EvalCase {
  /** The name of the case, which must be unique within the evaluation. */
  name: string;
  /**
   * The prompts that build the app: the first request, then any follow-ups. The prompts are sent in order to one
   * project.
   */
  prompts: string[];
  /**
   * The tasks that the judge tries, in order, after the last prompt. The model that builds the app never sees the
   * tasks.
   */
  tasks: EvalTask[];
  /**
   * The name of the project type.
   *
   * @defaultValue `'web'`
   */
  type?: string;
}

const words = z.string('must be a string').regex(/\S/, 'must not be blank');
const listOf = <Item>(item: z.ZodType<Item>) => z.array(item, 'must be a list').min(1, 'must not be empty');

export const caseSchema: z.ZodType<EvalCase> = z.strictObject({
  name: words.max(100).regex(/^\P{Cc}*$/u, 'must be one line'),
  prompts: listOf(words),
  tasks: listOf(z.strictObject({ task: words, expected: words })),
  type: words.optional(),
});

/**
 * Parses evaluation cases from JSON Lines text, which has one case on each line. Blank lines are ignored.
 *
 * @param source The name of the text in error messages, such as its file name.
 * @throws `invalid_input` if a case is invalid or the text has no cases. For an invalid case, the message has the line
 * number.
 *
 * @example
 * ```ts
 * import { readFile } from 'node:fs/promises';
 * import { parseCases } from '@buildloop/evals';
 *
 * const cases = parseCases(await readFile('cases.jsonl', 'utf8'), 'cases.jsonl');
 * ```
 */
export function parseCases(text: string, source = 'The cases'): EvalCase[] {
  const cases: EvalCase[] = [];
  const lineOf = new Map<string, number>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    // To `trim`, a byte order mark is a space.
    const json = line.trim();
    if (!json) continue;
    const refuse = (problem: string): Error =>
      new BuildloopError('invalid_input', `${source}, line ${index + 1}: ${problem}`);
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch (error) {
      throw refuse(`it is not JSON (${(error as Error).message}). Each case must be on a single line.`);
    }
    const { data, error } = caseSchema.safeParse(value);
    if (error) throw refuse(`${problemsIn(error)}.`);
    if (lineOf.has(data.name)) throw refuse(`the name "${data.name}" is taken by line ${lineOf.get(data.name)}.`);
    lineOf.set(data.name, index + 1);
    cases.push(data);
  }
  if (cases.length === 0)
    throw new BuildloopError('invalid_input', `${source}: no cases were found. Put one JSON object on each line.`);
  return cases;
}

export function problemsIn({ issues }: z.ZodError): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .join('; ');
}
