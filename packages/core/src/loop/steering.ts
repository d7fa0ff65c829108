import { canHold } from '../context/context-manager.js';
import { selectionNote } from '../context/selection-note.js';
import { userMessage } from '../log/history.js';
import type { WaitingMessage } from '../log/inbox.js';
import type { EntryBody, Mode } from '../protocol/events.js';
import type { ActiveRun } from './active-run.js';
import { healthyModels, presentModel } from './models.js';

const BRIEFINGS: Record<Mode, string> = {
  build:
    'The user sent this while you were working. Take it into account from here on, and still finish what it does not change.\n\n',
  plan: 'The user sent this while you were planning. Take it into account, and end with the whole plan, even if you have given one.\n\n',
};

/** Gives a steering message to the model, or drops one that does not fit beside the run's other words. */
export function deliver(
  { prompt, selection, messageId }: WaitingMessage,
  { journal, models, context, system, tools }: ActiveRun,
): EntryBody {
  const { run, history, inbox, files } = journal.state;
  const briefing = BRIEFINGS[run.mode] + selectionNote(selection, files.tree);
  const entry = { type: 'user_message', briefing, prompt, messageId } as const;
  const fits = canHold(context, {
    history: [...history, userMessage(entry, inbox.images.get(messageId) ?? [])],
    ...{
      system,
      tools: tools.specs(),
      model: presentModel(models, run),
      available: healthyModels(models, run.failedModels),
    },
  });
  return fits ? entry : { type: 'message_dropped', messageId, reason: 'too_large' };
}
