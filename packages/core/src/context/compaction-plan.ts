import type { ToolSpec } from '../ports/model.js';
import { MEMORY_FILE } from '../ports/project-paths.js';
import type { Mode } from '../protocol/events.js';
import type { Message } from '../protocol/messages.js';
import { type Cut, cut } from './cut.js';
import { earlierWords } from './earlier-words.js';
import { withinImageBudget } from './image-budget.js';
import { shrink } from './shrink.js';
import { INSTRUCTIONS_TAG, PLAN_MODE } from './standing-notes.js';
import { messageTokens, textTokens } from './tokens.js';
import { block } from './transcript.js';

const PREAMBLE =
  'A note from the system, not the user: earlier turns and file lists were compacted to save room. The current request ' +
  'is below, and the summary covers any work on it so far. Read a file again before you rely on its content.\n';
/** What the summary message takes when it holds nothing else. */
export const PREAMBLE_TOKENS: number = messageTokens([{ role: 'user', content: [{ type: 'text', text: PREAMBLE }] }]);

/** Facts about a project that a compaction preserves directly, without relying on the summary. */
export interface ProjectNotes {
  /** A description of the project's framework and tools. */
  stack?: string;
  /** The content of `.mana/memory.md`, the model's own notes. */
  memory?: string;
  /** The content of `AGENTS.md`, the user's standing instructions. */
  instructions?: string;
  /** The mode of the current run. */
  mode?: Mode;
  /** The paths of the files that have been changed so far. */
  changedFiles: string[];
}

interface CompactionPlan {
  pieces: Cut;
  /** What is left for the summary. */
  summaryTokens: number;
  /** The new history. It is within the room, however long the summary is. */
  assemble(summary: string): Message[];
}

/**
 * Shares out `room`, the tokens that are left beside the user's request. What code carries comes first, then the latest
 * step, whole if it fits. The summary takes half of the rest at most, so that the next compaction is some way off.
 */
export function planCompaction(
  history: readonly Message[],
  notes: ProjectNotes,
  room: number,
  tools?: ToolSpec[],
): CompactionPlan {
  let pieces = cut(history);
  const requestTokens = messageTokens([pieces.request]);
  const latestTokens = (): number => messageTokens(pieces.latest) - requestTokens;

  const { changedFiles } = notes;
  const requests = earlierWords(history, tools);
  const files = block('changed_files', changedFiles.join('\n'), room / 8);
  const words = block('earlier_words_of_the_user', requests.map((text) => `- ${text}`).join('\n'), room / 4);
  const mode = notes.mode === 'plan' && textTokens(PLAN_MODE) < room / 4 ? PLAN_MODE : '';
  const stack = block('stack', notes.stack ?? '', room / 8);
  const standing = stack + block(INSTRUCTIONS_TAG, notes.instructions ?? '', room / 4 - textTokens(mode)) + mode;
  const left = room - textTokens(files) - textTokens(words) - textTokens(standing);
  const memory = block(
    `file path="${MEMORY_FILE}"`,
    notes.memory ?? '',
    Math.max(Math.min(room / 2, left * 0.8), (left - latestTokens()) * 0.8),
  );
  const free = left - textTokens(memory);

  if (latestTokens() > free) pieces.latest = shrink(pieces.latest, requestTokens + free * 0.6);
  // A step of very many calls is too large even with nothing in them.
  if (latestTokens() > free) pieces = cut(history, false);
  const summaryTokens = (free - latestTokens()) / 2;

  return {
    pieces,
    summaryTokens,
    assemble(summary) {
      const text = PREAMBLE + words + block('earlier_summary', summary, summaryTokens) + files + memory + standing;
      const carried = { summary, requests, changedFiles };
      return [
        { role: 'user', content: [{ type: 'text', text, briefing: true }], carried },
        ...withinImageBudget(pieces.latest),
      ];
    },
  };
}
