import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { BuildloopError } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import type { ApprovalState, QuestionState, RunState, Waits } from './run-state.js';

/** Of the reason for a decision, the user's or the policy's. It stays in the model's history. */
export const MAX_REASON_CHARS = 2_000;
export const ANSWER_PREFIX = 'The user answered: ';
const MAX_ANSWER_CHARS = 100_000;

/** What a run waits for a person to settle. */
type Wait = QuestionState | ApprovalState;

/** An entry that ends the wait for a question or an approval. */
export type Settlement = Extract<
  EntryBody,
  { type: 'question_answered' | 'question_expired' | 'approval_decided' | 'approval_expired' }
>;

function isGiven(wait: Wait): boolean {
  return ('questionId' in wait ? wait.answer : wait.decision) !== undefined;
}

export function openWaits(run: Waits): Wait[] {
  return run.finished ? [] : [...run.questions, ...run.approvals].filter((wait) => !isGiven(wait) && !wait.expired);
}

export function isWaiting(run: RunState): boolean {
  return openWaits(run).length > 0;
}

/** None of the open calls has begun while the run waits for the user, nor before those that were held are released. */
export function mayHaveBegun(run: RunState): boolean {
  return !isWaiting(run) && !run.callsHeld;
}

/** Whether a question or an approval holds calls open, settled by now or not. */
export function hasAsked(run: RunState): boolean {
  return isWaiting(run) || run.openCalls.some((call) => replyTo(call, run) || approvalOf(call, run));
}

/** Throws unless its question or approval can take this settlement now. */
export function assertOpen(run: Waits, settlement: Settlement): void {
  const [kind, event, verb] =
    'questionId' in settlement
      ? (['question', 'question', 'answered'] as const)
      : (['approval', 'approval_requested', 'decided'] as const);
  const wait =
    'questionId' in settlement
      ? run.questions.find(({ questionId }) => questionId === settlement.questionId)
      : run.approvals.find(({ approvalId }) => approvalId === settlement.approvalId);
  if (!wait)
    throw new BuildloopError(
      'not_found',
      `The latest run has no such ${kind}. Use the ${kind}Id of its ${event} event.`,
    );
  const closed = (why: string): BuildloopError => new BuildloopError(`${kind}_closed`, `That ${kind} ${why}.`);
  if (isGiven(wait)) throw closed(`has already been ${verb}`);
  const overdue = !settlement.type.endsWith('_expired') && Date.now() > (wait.expiresAt ?? Number.POSITIVE_INFINITY);
  if (wait.expired || overdue) throw closed('has timed out, and the run goes on without an answer');
  if (run.finished || run.abortRequested) throw closed('was left open when its run ended. Send a prompt instead');
}

export function nextDeadline(run: RunState): number | null {
  const deadlines = openWaits(run).flatMap(({ expiresAt }) => expiresAt ?? []);
  return deadlines.length > 0 ? Math.ceil(Math.min(...deadlines)) : null;
}

/** Sets a timer for each open question or approval that has a deadline. Returns a function that clears them. */
export function expiryTimers(run: RunState, onExpired: (expiry: Settlement) => void): () => void {
  const timers = openWaits(run).flatMap((wait) => {
    const expiry: Settlement =
      'questionId' in wait
        ? { type: 'question_expired', questionId: wait.questionId }
        : { type: 'approval_expired', approvalId: wait.approvalId };
    return wait.expiresAt === undefined ? [] : setTimeout(onExpired, Math.max(0, wait.expiresAt - Date.now()), expiry);
  });
  return () => timers.forEach(clearTimeout);
}

export function approvalOf(call: ToolCall, run: RunState): ApprovalState | undefined {
  return run.approvals.find(({ callId }) => callId === call.callId);
}

/** What the model is told, if the user was asked to approve this call and has not. */
export function userRefusal(call: ToolCall, run: RunState): string | undefined {
  const { expired, decision, reason } = approvalOf(call, run) ?? {};
  if (expired) return 'Not run: the user did not approve it in time. Go on without it, and say so.';
  return decision === 'deny' ? denial('the user denied it', reason) : undefined;
}

export function denial(cause: string, reason: string | undefined): string {
  return `Not run: ${cause}. Do not try to get the same effect in another way.${reason ? `\nThe reason given: ${reason}` : ''}`;
}

/** What is recorded of the answer to a request for a secret. `SKIP` is also the option that declines it. */
export const SAVED = 'Saved';
export const SKIP = 'Skip';

/** The user's answer to a `question` event. */
export interface Answer {
  /** The `questionId` from the `question` event. */
  questionId: string;
  /** The user's answer: one of the question's options, or any other text of up to 100,000 characters. */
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
  if (question?.secret && question.answer === SAVED)
    return `The user has given it. It is process.env.${question.secret}.`;
  if (question?.secret && question.answer)
    return 'The user has not given it. Go on, and say what will not work until they do.';
  if (question?.answer !== undefined) return ANSWER_PREFIX + question.answer;
  if (question?.expired) return 'The user did not answer in time. Choose what seems best, say so, and go on.';
  return question && 'The run ended before the user answered.';
}
