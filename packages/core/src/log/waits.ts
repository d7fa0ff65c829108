import { BuildloopError } from '../protocol/errors.js';
import type { EntryBody } from '../protocol/events.js';
import { approvalOf } from './approvals.js';
import { replyTo } from './questions.js';
import type { ApprovalState, QuestionState, RunState, Waits } from './run-state.js';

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
