import type { RunState } from '../log/state.js';
import type { RunOutcome } from '../protocol/events.js';

export const DEFAULT_MAX_TURNS = 15;

/** How the run ends now, or nothing if it goes on. The first rule that applies wins. */
export function outcomeOf(run: RunState, limits: { signal: AbortSignal; maxTurns: number }): RunOutcome | undefined {
  if (run.stopped && run.stopped !== 'length') return { status: 'completed' };
  if (limits.signal.aborted) return { status: 'aborted' };
  if (run.turns >= limits.maxTurns) return { status: 'max_turns' };
  return undefined;
}
