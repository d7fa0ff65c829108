import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';

/** Something for the judge to try, in plain words. */
export interface EvalTask {
  /** What to do, such as "Add a habit called Read, then reload." */
  task: string;
  /** What the app should then show. */
  expected: string;
}

export interface EvalCase {
  /** No two cases may share one. */
  name: string;
  /** Sent in order to one project: the first request, and its follow-ups. */
  prompts: string[];
  /** Tried in order after the last prompt. The builder never sees them. */
  tasks: EvalTask[];
  /** The project type. Default `web`. */
  type?: string;
}

const words = z.string('must be a text').regex(/\S/, 'must not be blank');
const listOf = <Item>(item: z.ZodType<Item>) => z.array(item, 'must be a list').min(1, 'must not be empty');

export const caseSchema: z.ZodType<EvalCase> = z.strictObject({
  name: words.max(100).regex(/^\P{Cc}*$/u, 'must be one line'),
  prompts: listOf(words),
  tasks: listOf(z.strictObject({ task: words, expected: words })),
  type: words.optional(),
});

/**
 * Reads cases from JSON Lines: one on each line that is not blank. It throws `invalid_input` with the line's number.
 *
 * @param source What to call the text in an error, such as its file's name.
 * @example parseCases(await readFile('cases.jsonl', 'utf8'), 'cases.jsonl')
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
      throw refuse(`it is not JSON (${(error as Error).message}). Each case must be whole on one line.`);
    }
    const { data, error } = caseSchema.safeParse(value);
    if (error) throw refuse(`${problemsIn(error)}.`);
    if (lineOf.has(data.name)) throw refuse(`the name "${data.name}" is taken by line ${lineOf.get(data.name)}.`);
    lineOf.set(data.name, index + 1);
    cases.push(data);
  }
  if (cases.length === 0) throw new BuildloopError('invalid_input', `${source}: there is no case in it.`);
  return cases;
}

export function problemsIn({ issues }: z.ZodError): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .join('; ');
}
