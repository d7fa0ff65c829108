import { asText } from '../text/as-text.js';
import { quoted } from '../text/quoted.js';
import type { ActiveRun } from './active-run.js';
import { describeFailure } from './self-heal.js';

const ADVICE = {
  errors: 'The app does not work yet. Fix the cause of each of these, and then finish again.',
  warnings: 'You are told of these only once. Put them right, and then finish again.',
};

/** The model says that it is done. If a check fails, this records what sends it back to work. */
export async function checkFinish({ findProblems, journal, maxTurns }: ActiveRun): Promise<void> {
  const { run } = journal.state;
  const failed = await findProblems?.();
  // A fix and a last word take two turns, and warnings are no reason to run out of them.
  if (!failed || (failed.key === undefined && run.turns + 2 > maxTurns)) return;
  const { name, key, warned } = failed;
  const found = asText(failed.output);
  const { output, errorKey } = describeFailure([name], found, run, key);
  const advice = key === undefined ? ADVICE.warnings : ADVICE.errors;
  await journal.record(
    { type: 'check_failed', name, output: found, errorKey, ...(warned.length > 0 && { warned }) },
    {
      type: 'user_message',
      briefing: `<check_failed>\nFrom the system, not the user. ${advice}\n${quoted(output)}\n</check_failed>`,
    },
  );
}
