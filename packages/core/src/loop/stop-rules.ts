import { isWaiting } from '../log/questions.js';
import type { RunState } from '../log/state.js';
import type { RunOutcome } from '../protocol/events.js';
import type { Parked } from './loop.js';
import { exhaustedError } from './self-heal.js';

export const DEFAULT_MAX_TURNS = 15;

/** How the run ends or parks now, or nothing if it goes on. The first rule that applies wins. */
export function outcomeOf(
  run: RunState,
  limits: { signal: AbortSignal; maxTurns: number },
): RunOutcome | Parked | undefined {
  if (run.stopped && run.stopped !== 'length') return { status: 'completed' };
  if (limits.signal.aborted) return { status: 'aborted' };
  const error = exhaustedError(run);
  if (error) return { status: 'failed', error };
  if (isWaiting(run)) return { status: 'parked' };
  if (run.turns >= limits.maxTurns) return { status: 'max_turns' };
  return undefined;
}
