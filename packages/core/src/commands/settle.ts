import { z } from 'zod';
import { twice } from '../async/twice.js';
import { openLedger } from '../log/ledger.js';
import { WAITS } from '../log/views.js';
import { type Answer, answerSchema, assertOpen, MAX_REASON_CHARS, openWaits, type Settlement } from '../log/waits.js';
import { hasCode } from '../protocol/errors.js';
import type { Actor } from '../protocol/events.js';
import { maskEntry, secretsOf } from '../secrets/project-secrets.js';
import { type Engine, projectIdSchema } from './engine.js';

export interface AnswerOptions extends Answer {
  projectId: string;
}

export interface DecideOptions {
  projectId: string;
  approvalId: string;
  decision: 'allow' | 'deny';
  /** Up to 2,000 characters. The model reads that of a denial. */
  reason?: string;
  /** Who decided, for the record. */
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
  return engine.command('answer()', [projectAnswerSchema, options], () => {
    const { projectId, questionId, answer } = options;
    return settle(engine, projectId, { type: 'question_answered', questionId, answer });
  });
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
