import type { EventOf } from '@buildloop/core';
import type { Screen } from './screen.js';

const NO_ANSWER = 'I have no answer. Choose for me.';

/** Shows the model's question, and reads the answer: the number of an option, or any text. */
export async function askUser(
  { question, options = [] }: EventOf<'question'>,
  screen: Screen,
  readLine: () => Promise<string | undefined>,
): Promise<string> {
  screen.line(`\n${question}`, 'bold');
  for (const [index, option] of options.entries()) screen.line(`  ${index + 1}. ${option}`);
  const line = (await readLine()) || NO_ANSWER;
  return options.includes(line) ? line : (options[Number(line) - 1] ?? line);
}
