import { nextSteering } from '../log/inbox.js';
import type { LogState } from '../log/state.js';
import { isWaiting } from '../log/waits.js';
import type { RunOutcome } from '../protocol/events.js';
import type { Parked } from './loop.js';
import { exhaustedError } from './self-heal.js';

export const DEFAULT_MAX_TURNS = 15;

/** The model says that it is done, and the user has nothing to add. With under two turns left, that gets a new run. */
export function isDone(state: LogState, maxTurns: number): boolean {
  const { stopped, turns } = state.run;
  return stopped !== undefined && stopped !== 'length' && !(nextSteering(state) && turns + 2 <= maxTurns);
}

/** How the run ends or parks now, or nothing if it goes on. The first rule that applies wins. */
export function outcomeOf(
  state: LogState,
  limits: { signal: AbortSignal; maxTurns: number },
): RunOutcome | Parked | undefined {
  const { run } = state;
  if (isDone(state, limits.maxTurns)) return { status: 'completed' };
  if (limits.signal.aborted) return { status: 'aborted' };
  const error = exhaustedError(run);
  if (error) return { status: 'failed', error };
  if (isWaiting(run)) return { status: 'parked' };
  if (run.turns >= limits.maxTurns) return { status: 'max_turns' };
  return undefined;
}
