import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { ToolCall } from '../protocol/messages.js';
import type { RunState } from './run-state.js';

export const ANSWER_PREFIX = 'The user answered: ';
const MAX_ANSWER_CHARS = 100_000;

export interface Answer {
  questionId: string;
  /** One of the question's options, or any other text. */
  answer: string;
}

export const answerSchema: z.ZodObject = z.object({
  questionId: z.string(),
  answer: z.string().max(MAX_ANSWER_CHARS).regex(/\S/, 'must not be blank'),
});

export function isSameCall(a: Pick<ToolCall, 'name' | 'input'>, b: Pick<ToolCall, 'name' | 'input'>): boolean {
  return a.name === b.name && isDeepStrictEqual(a.input, b.input);
}

/** What the model is told, if this open call has put a question to the user. Identical calls share one. */
export function replyTo(call: ToolCall, run: RunState): string | undefined {
  const [id] = [...run.askers].find(([, asker]) => asker && isSameCall(asker, call)) ?? [];
  const question = run.questions.find(({ questionId }) => questionId === id);
  if (question?.answer !== undefined) return ANSWER_PREFIX + question.answer;
  if (question?.expired) return 'The user did not answer in time. Choose what seems best, say so, and go on.';
  return question && 'The run ended before the user answered.';
}
