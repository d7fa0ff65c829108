import { z } from 'zod';
import { twice } from '../async/twice.js';
import { openLedger, readView } from '../log/ledger.js';
import { WAITS } from '../log/views.js';
import {
  type Answer,
  answerSchema,
  assertOpen,
  MAX_REASON_CHARS,
  openWaits,
  SAVED,
  type Settlement,
  SKIP,
} from '../log/waits.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Actor } from '../protocol/events.js';
import { maskEntry, secretsOf } from '../secrets/project-secrets.js';
import { type Engine, projectIdSchema } from './engine.js';

/** Options for `Orchestrator.answer()`. */
export interface AnswerOptions extends Answer {
  /** The id of the project whose run asked the question. */
  projectId: string;
}

/** Options for `Orchestrator.decide()`. */
export interface DecideOptions {
  /** The id of the project whose run requested the approval. */
  projectId: string;
  /** The `approvalId` from the `approval_requested` event. */
  approvalId: string;
  /** Whether the tool call may run. */
  decision: 'allow' | 'deny';
  /** The reason for the decision, up to 2,000 characters. If the call is denied, the model reads the reason. */
  reason?: string;
  /** The user who made the decision. The `approval_decided` entry records the actor's id. */
  actor?: Actor;
}

const projectAnswerSchema = answerSchema.extend({ projectId: projectIdSchema });
const decideSchema = z.object({
  projectId: projectIdSchema,
  approvalId: z.string(),
  decision: z.enum(['allow', 'deny']),
  reason: z.string().max(MAX_REASON_CHARS).optional(),
  actor: z.object({ id: z.string() }).optional(),
});

export function answer(engine: Engine, options: AnswerOptions): Promise<void> {
  return engine.command('answer()', [projectAnswerSchema, options], async () => {
    const { projectId, questionId } = options;
    const answer = await withoutSecret(engine, options);
    return settle(engine, projectId, { type: 'question_answered', questionId, answer });
  });
}

/** Hands a secret to the host, and gives what is recorded in its place. Any other answer is recorded as it is. */
async function withoutSecret(engine: Engine, { projectId, questionId, answer }: AnswerOptions): Promise<string> {
  const waits = await readView(engine.logOf(projectId), WAITS);
  const question = waits.questions.find((each) => each.questionId === questionId);
  // One that is not there yet could be asked before the commit, and may be for a secret.
  if (!question) assertOpen(waits, { type: 'question_expired', questionId });
  if (!question?.secret) return answer;
  const value = answer.trim();
  if (value === SKIP || !openWaits(waits).includes(question)) return SKIP;
  const { saveSecret } = engine.parts;
  if (!saveSecret || value.includes('\0')) {
    const why = saveSecret ? 'The value contains a NUL character.' : 'This orchestrator has no saveSecret option.';
    throw new BuildloopError('invalid_input', `${question.secret} was not saved. ${why}`);
  }
  try {
    await saveSecret({ projectId, name: question.secret, value });
  } catch (cause) {
    // Its words may quote the value.
    throw new BuildloopError('internal', 'The secret could not be saved. Try again.', { retryable: true, cause });
  }
  return SAVED;
}

export function decide(engine: Engine, options: DecideOptions): Promise<void> {
  return engine.command('decide()', [decideSchema, options], () => {
    const { projectId, approvalId, decision, reason, actor } = options;
    const given = { ...(reason && { reason }), ...(actor && { actor: { id: actor.id } }) };
    return settle(engine, projectId, { type: 'approval_decided', approvalId, decision, ...given });
  });
}

/** Does nothing if an answer or an abort got in first. */
export function expire(engine: Engine, projectId: string, expiry: Settlement): void {
  engine
    .whileOpen(() => settle(engine, projectId, expiry))
    .catch((error) => hasCode(error, 'question_closed', 'approval_closed', 'not_found') || engine.parts.onError(error));
}

/** Appends an answer, a decision or a timeout, if what it settles is still open. Of those that race, on any nodes, one gets in. */
async function settle(engine: Engine, projectId: string, given: Settlement): Promise<void> {
  try {
    const secrets = await secretsOf(engine.parts.secrets, projectId);
    // Elsewhere a `reason` is the engine's own word, which `maskEntry` leaves alone.
    const settlement =
      'reason' in given && given.reason ? { ...given, reason: secrets.mask(given.reason) } : maskEntry(given, secrets);
    await (await openLedger(engine.logOf(projectId), WAITS)).commit((run) => {
      assertOpen(run, settlement);
      return { entries: [settlement], ...(openWaits(run).length === 1 && { dueAt: 0 }) };
    });
  } finally {
    // After a refusal too: the caller may be repeating an answer that was recorded when the queue was down.
    await twice(() => engine.enqueue(projectId));
  }
}
