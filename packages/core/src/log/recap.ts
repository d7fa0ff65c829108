// What a client's view needs of a project's earlier runs, so that it can begin with the latest ones.
import type { Entry } from '../protocol/events.js';
import type { Recap } from '../protocol/projects.js';
import { addUsage, noUsage, type Usage } from '../protocol/usage.js';
import type { ProjectLog } from './project-log.js';
import { fold } from './snapshots.js';
import type { View } from './views.js';

/** A view begins with this many runs. They fill several screens. */
const RECENT_RUNS = 10;

/** Of each of these types, only the last entry still shows. */
const LAST_COUNTS: Entry['type'][] = [
  ...(['project_updated', 'checkpoint', 'verdict', 'step_finished', 'context_compacted'] as const),
  ...(['preview_url', 'preview_key_rotated', 'preview_stopped', 'preview_failed'] as const),
  ...(['release_published', 'release_restored', 'site_unpublished'] as const),
];

interface Standing {
  entries: Entry[];
  usage: Usage;
}

const STANDING: View<Standing> = {
  snapshot: 'recap',
  types: [
    ...LAST_COUNTS,
    ...(['run_started', 'user_message', 'usage', 'preview_errors'] as const),
    ...(['message_queued', 'images_attached', 'message_dropped'] as const),
  ],
  initial: () => ({ entries: [], usage: noUsage() }),
  apply(state, entry) {
    if (entry.type === 'usage') state.usage = addUsage(state.usage, entry.usage);
    const isShown = shows(entry, state.entries);
    state.entries = state.entries.filter((earlier) => !outdates(entry, earlier, isShown));
    if (isShown) state.entries.push(entry.type === 'context_compacted' ? { ...entry, history: [] } : entry);
  },
};

/** Whether an entry changes more of a view than its conversation and its spending. */
function shows(entry: Entry, standing: Entry[]): boolean {
  switch (entry.type) {
    case 'run_started':
      // The first gives the title.
      return !standing.some(({ type }) => type === 'run_started');
    case 'project_updated':
      return entry.title !== undefined;
    case 'preview_key_rotated':
      return entry.url !== undefined;
    case 'step_finished':
      return Boolean(entry.usage && entry.contextWindow);
    case 'images_attached':
      return standing.some((other) => other.type === 'message_queued' && other.messageId === entry.messageId);
    default:
      return [...LAST_COUNTS, 'message_queued', 'preview_errors'].includes(entry.type);
  }
}

function outdates(entry: Entry, earlier: Entry, isShown: boolean): boolean {
  if (earlier.type === 'preview_errors')
    return (
      entry.type === 'checkpoint' || (entry.type === 'user_message' && entry.prompt !== undefined && !entry.messageId)
    );
  if (earlier.type !== 'message_queued' && earlier.type !== 'images_attached')
    return isShown && earlier.type === entry.type;
  if (entry.type === 'run_started') return entry.runId === earlier.messageId;
  return (entry.type === 'user_message' || entry.type === 'message_dropped') && entry.messageId === earlier.messageId;
}

/** A project with few runs, or one that does not exist, has an empty recap. */
export async function recapOf(log: ProjectLog): Promise<Recap> {
  const starts: number[] = [];
  const hasMore =
    (await log.project()) && (await log.last(['run_started'], ({ seq }) => starts.push(seq) > RECENT_RUNS));
  if (!hasMore) return { seq: 0, ...STANDING.initial() };
  const { state, seq } = await fold(log, STANDING, (starts[RECENT_RUNS - 1] as number) - 1);
  return { seq, ...state };
}
