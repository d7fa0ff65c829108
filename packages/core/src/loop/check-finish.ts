import { asText } from '../text/as-text.js';
import { quoted } from '../text/quoted.js';
import type { ActiveRun } from './active-run.js';
import { describeFailure } from './self-heal.js';

/** The model says that it is done. If a check fails, this records what sends it back to work. */
export async function checkFinish({ findProblems, journal }: ActiveRun): Promise<void> {
  const failed = await findProblems?.();
  if (!failed) return;
  const { name } = failed;
  const found = asText(failed.output);
  const { output, errorKey } = describeFailure([name], found, journal.state.run);
  const briefing = `<check_failed>\nThe app is not ready. Fix what the check "${name}" found, and then finish.\n${quoted(output)}\n</check_failed>`;
  await journal.record({ type: 'check_failed', name, output: found, errorKey }, { type: 'user_message', briefing });
}
