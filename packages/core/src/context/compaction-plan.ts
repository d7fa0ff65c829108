import { MEMORY_FILE } from '../ports/project-paths.js';
import type { Carried, Message, UserMessage } from '../protocol/messages.js';
import { type Cut, cut } from './cut.js';
import { shrink } from './shrink.js';
import { messageTokens, textTokens } from './tokens.js';
import { block } from './transcript.js';

const PREAMBLE = 'Earlier turns were compacted to save room. Read a file again before you rely on its content.\n';
/** What the summary message takes when it holds nothing else. */
export const PREAMBLE_TOKENS: number = messageTokens([{ role: 'user', content: [{ type: 'text', text: PREAMBLE }] }]);

/** What the engine knows for certain, and so does not leave to a summary. */
export interface ProjectNotes {
  /** The text of `.mana/memory.md`. */
  memory?: string;
  changedFiles: string[];
}

export interface CompactionPlan {
  pieces: Cut;
  /** The new history. It is within the room, however long the summary and the requests are. */
  assemble(carried: Carried): Message[];
}

/**
 * Shares out `room`, the tokens that are left beside the user's request. The memory and the changed files come first,
 * then the latest step, whole if it fits. Summary and earlier requests take half of the rest at most, so that the next
 * compaction is some way off.
 */
export function planCompaction(history: readonly Message[], notes: ProjectNotes, room: number): CompactionPlan {
  let pieces = cut(history);
  const requestTokens = messageTokens([pieces.request]);
  const latestTokens = (): number => messageTokens(pieces.latest) - requestTokens;

  const files = block('changed_files', notes.changedFiles.join('\n'), room / 8);
  const spare = room - textTokens(files) - latestTokens();
  const memory = block(`file path="${MEMORY_FILE}"`, notes.memory ?? '', Math.max(room / 2, spare * 0.8));
  const free = room - textTokens(files) - textTokens(memory);

  if (latestTokens() > free) pieces.latest = shrink(pieces.latest, requestTokens + free * 0.6);
  // A step of very many calls is too large even with nothing in them.
  if (latestTokens() > free) pieces = cut(history, false);
  const rest = free - latestTokens();

  return {
    pieces,
    assemble(carried) {
      const summary = block('earlier_summary', carried.summary, rest / 3);
      const requests = block('earlier_requests', carried.requests.map((text) => `- ${text}`).join('\n'), rest / 6);
      const text = PREAMBLE + requests + summary + files + memory;
      const message: UserMessage = { role: 'user', content: [{ type: 'text', text, briefing: true }], carried };
      return [message, ...pieces.latest];
    },
  };
}
