import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { BuildloopError } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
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

/** None of the open calls has begun while the run waits for the user, nor before those that were held are released. */
export function mayHaveBegun(run: RunState): boolean {
  return !isWaiting(run) && !run.callsHeld;
}

/** Whether a question or an approval holds calls open, settled by now or not. */
export function hasAsked(run: RunState): boolean {
  return isWaiting(run) || run.openCalls.some((call) => replyTo(call, run) || approvalOf(call, run));
}

export function approvalOf({ callId }: ToolCall, run: RunState): QuestionState | undefined {
  return run.questions.find(({ kind, call }) => kind === 'approval' && call?.callId === callId);
}

/** What the model is told, if the user was asked to approve this call and has not. */
export function userRefusal(call: ToolCall, run: RunState): string | undefined {
  const { expired, answer, reason } = approvalOf(call, run) ?? {};
  if (expired) return 'Not run: the user did not approve it in time. Go on without it, and say so.';
  return answer === 'deny' ? denial('the user denied it', reason) : undefined;
}

export function denial(cause: string, reason: string | undefined): string {
  return `Not run: ${cause}. Do not try to get the same effect in another way.${reason ? `\nThe reason given: ${reason}` : ''}`;
}

/** What the model is told, if this open call has put a question to the user. Identical calls share one. */
export function replyTo(call: ToolCall, run: RunState): string | undefined {
  const question = run.questions.find(
    ({ kind, turn, call: asker }) => kind === 'question' && turn === run.turns && asker && isSameCall(asker, call),
  );
  if (question?.answer !== undefined) return ANSWER_PREFIX + question.answer;
  if (question?.expired) return 'The user did not answer in time. Choose what seems best, say so, and go on.';
  return question && 'The run ended before the user answered.';
}

/** An entry that ends the wait for a question or an approval. */
export type Settlement = Extract<
  EntryBody,
  { type: 'question_answered' | 'question_expired' | 'approval_decided' | 'approval_expired' }
>;

/** Throws unless its question or approval can take this settlement now. */
export function assertOpen(run: RunState, settlement: Settlement): void {
  const [kind, id, event, verb] =
    'questionId' in settlement
      ? (['question', settlement.questionId, 'question', 'answered'] as const)
      : (['approval', settlement.approvalId, 'approval_requested', 'decided'] as const);
  const question = run.questions.find((candidate) => candidate.kind === kind && candidate.questionId === id);
  if (!question)
    throw new BuildloopError(
      'not_found',
      `The latest run has no such ${kind}. Use the ${kind}Id of its ${event} event.`,
    );
  const closed = (why: string): BuildloopError => new BuildloopError(`${kind}_closed`, `That ${kind} ${why}.`);
  if (question.answer !== undefined) throw closed(`has already been ${verb}`);
  const overdue =
    !settlement.type.endsWith('_expired') && Date.now() > (question.expiresAt ?? Number.POSITIVE_INFINITY);
  if (question.expired || overdue) throw closed('has timed out, and the run goes on without an answer');
  if (run.finished || run.abortRequested) throw closed('was left open when its run ended. Send a prompt instead');
}

export function nextDeadline(run: RunState): number | null {
  const deadlines = openQuestions(run).flatMap(({ expiresAt }) => expiresAt ?? []);
  return deadlines.length > 0 ? Math.ceil(Math.min(...deadlines)) : null;
}

/** Sets a timer for each open question or approval that has a deadline. Returns a function that clears them. */
export function expiryTimers(run: RunState, onExpired: (expiry: Settlement) => void): () => void {
  const timers = openQuestions(run).flatMap(({ kind, questionId, expiresAt }) => {
    const expiry: Settlement =
      kind === 'question'
        ? { type: 'question_expired', questionId }
        : { type: 'approval_expired', approvalId: questionId };
    return expiresAt === undefined ? [] : setTimeout(onExpired, Math.max(0, expiresAt - Date.now()), expiry);
  });
  return () => timers.forEach(clearTimeout);
}
