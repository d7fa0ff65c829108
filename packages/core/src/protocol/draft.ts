import type { Delta, EntryBody } from './events.js';

// A draft is the deltas emitted since the last of these entries, which make the deltas before them obsolete.
const DRAFT_BOUNDARIES = new Set<EntryBody['type']>([
  'run_started',
  'user_message',
  'step_finished',
  'step_discarded',
  'tool_result',
  'run_parked',
  'run_resumed',
  'run_finished',
]);

export function opensDraft(entry: EntryBody): boolean {
  return DRAFT_BOUNDARIES.has(entry.type);
}

/** Joins neighbouring deltas of one stream, so that a reader who is catching up gets few events. */
export function mergeDeltas(deltas: Delta[]): Delta[] {
  const merged: Delta[] = [];
  for (const next of deltas) {
    const last = merged.at(-1);
    if (last && 'delta' in last && 'delta' in next && last.type === next.type && callOf(last) === callOf(next)) {
      merged[merged.length - 1] = { ...last, delta: last.delta + next.delta };
    } else {
      merged.push(next);
    }
  }
  return merged;
}

function callOf(delta: Delta): string | undefined {
  return 'callId' in delta ? delta.callId : undefined;
}
