import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { BuildloopError } from '../protocol/errors.js';
import type { ToolCall } from '../protocol/messages.js';
import type { QuestionState, RunState } from './state.js';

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

export function openQuestions(run: RunState): QuestionState[] {
  return run.finished ? [] : run.questions.filter(({ answer, expired }) => answer === undefined && !expired);
}

export function isWaiting(run: RunState): boolean {
  return openQuestions(run).length > 0;
}

/** Whether a question holds calls open, answered by now or not. */
export function hasAsked(run: RunState): boolean {
  return isWaiting(run) || run.openCalls.some((call) => replyTo(call, run));
}

/** What the model is told, if this open call has put a question to the user. Identical calls share one. */
export function replyTo(call: ToolCall, run: RunState): string | undefined {
  const question = run.questions.find(
    ({ turn, call: asker }) => turn === run.turns && asker && isSameCall(asker, call),
  );
  if (question?.answer !== undefined) return ANSWER_PREFIX + question.answer;
  if (question?.expired) return 'The user did not answer in time. Choose what seems best, say so, and go on.';
  return question && 'The run ended before the user answered.';
}

/** Throws unless the question can take this answer now. With no answer, it is being timed out. */
export function assertOpen(run: RunState, { questionId, answer }: { questionId: string; answer?: string }): void {
  const question = run.questions.find((candidate) => candidate.questionId === questionId);
  if (!question) {
    throw new BuildloopError(
      'not_found',
      'The latest run has no such question. Use the questionId of its question event.',
    );
  }
  const closed = (why: string): BuildloopError => new BuildloopError('question_closed', `That question ${why}.`);
  if (question.answer !== undefined) throw closed('has already been answered');
  const overdue = answer !== undefined && Date.now() > (question.expiresAt ?? Number.POSITIVE_INFINITY);
  if (question.expired || overdue) throw closed('has timed out, and the run goes on without an answer');
  if (run.finished || run.abortRequested) throw closed('was left open when its run ended. Send a prompt instead');
}

export function nextDeadline(run: RunState): number | null {
  const deadlines = openQuestions(run).flatMap(({ expiresAt }) => expiresAt ?? []);
  return deadlines.length > 0 ? Math.ceil(Math.min(...deadlines)) : null;
}

/** Sets a timer for each open question that has a deadline. Returns a function that clears them. */
export function expiryTimers(run: RunState, onExpired: (questionId: string) => void): () => void {
  const timers = openQuestions(run).flatMap(({ questionId, expiresAt }) =>
    expiresAt === undefined ? [] : setTimeout(onExpired, Math.max(0, expiresAt - Date.now()), questionId),
  );
  return () => timers.forEach(clearTimeout);
}
