import { randomUUID } from 'node:crypto';
import type { LogState } from '../log/state.js';
import type { ModelProvider } from '../ports/model.js';
import { BuildloopError } from '../protocol/errors.js';
import type { EntryBody, Purpose } from '../protocol/events.js';
import type { Usage } from '../protocol/usage.js';

/** The record of one model call. It is appended together with what the call produced, so it is there once or not at all. */
export function usageEntry(model: ModelProvider, purpose: Purpose, usage: Usage): EntryBody {
  const costUsd = usage.costUsd ?? model.costOf?.(usage);
  const spentAny = usage.inputTokens + usage.outputTokens > 0;
  const price = costUsd === undefined ? spentAny && { unpriced: true as const } : { costUsd };
  return {
    type: 'usage',
    usageId: randomUUID(),
    model: model.id,
    ...(model.provider && { provider: model.provider }),
    purpose,
    usage: { ...usage, ...price },
  };
}

/** The engine aborts with an error of its own, as on a handover. An abort by the user is the user's doing. */
export function purposeOnAbort(signal: AbortSignal, purpose: Purpose): Purpose {
  return signal.reason instanceof BuildloopError ? 'lost' : purpose;
}

/** A turn is a repair once a check has failed in its run, and when a call of the step before it has. */
export function purposeOfTurn({ history, run }: LogState): 'building' | 'self_repair' {
  if (run.isRepairing) return 'self_repair';
  const last = history.findLast(({ role }) => role !== 'user');
  return run.turns > 0 && last?.role === 'tool' && last.content.some(({ isError }) => isError)
    ? 'self_repair'
    : 'building';
}
