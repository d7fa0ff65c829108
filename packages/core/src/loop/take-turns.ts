import { nextSteering } from '../log/inbox.js';
import { isWaiting } from '../log/waits.js';
import type { RunOutcome } from '../protocol/events.js';
import type { ActiveRun } from './active-run.js';
import { checkFinish } from './check-finish.js';
import type { Parked } from './loop.js';
import { nextCall } from './next-call.js';
import { recover, waitToRetry } from './recovery.js';
import { runCalls } from './run-calls.js';
import { deliver } from './steering.js';
import { streamStep } from './step.js';
import { isDone, outcomeOf } from './stop-rules.js';

const CARRY_ON = 'Your reply reached the output limit. Carry on from where it stopped.';

/** The loop. It goes by the journal's state alone, so calling it again after it has parked resumes the run. */
export async function takeTurns(run: ActiveRun): Promise<RunOutcome | Parked> {
  const { state, record } = run.journal;
  while (true) {
    // Calls from the last step, or left open by a question or an approval that is now settled.
    if (state.run.openCalls.length > 0 && !isWaiting(state.run)) {
      await record(...(await runCalls(run)));
      continue;
    }
    // The model says that it is done: a failed check becomes its next message.
    if (isDone(state, run.maxTurns)) await checkFinish(run);

    const outcome = outcomeOf(state, run);
    if (outcome) return outcome;
    const steering = nextSteering(state);
    if (steering) {
      await record(deliver(steering, run));
      continue;
    }
    if (state.run.stopped === 'length') await record({ type: 'user_message', briefing: CARRY_ON });

    const call = await nextCall(run);
    const { entries, error } = await streamStep(call, run);
    const recovery = error && recover({ ...call, error }, state.run, run);
    await record(...entries);

    if (recovery?.action === 'fail') return { status: 'failed', error: recovery.error };
    if (recovery?.action === 'failover') {
      await record({ type: 'model_switched', from: call.model.id, to: recovery.to.id, reason: 'failover' });
    }
    if (recovery?.action === 'retry') await waitToRetry(recovery, run);
  }
}
