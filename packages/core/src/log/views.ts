import { opensDraft } from '../protocol/draft.js';
import type { Actor, Entry, EventOf, FileVersion } from '../protocol/events.js';
import type { Checkpoint } from '../protocol/projects.js';
import { addUsage, noUsage, type Usage } from '../protocol/usage.js';
import { applyCheckpoint, applyToTree, type Checkpoints, noCheckpoints, type PresentFiles } from './checkpoints.js';
import { applyToDoubts, noDoubts } from './doubts.js';
import { applyToInbox, emptyInbox, type Inbox } from './inbox.js';
import { applyToReleases, type Releases } from './releases.js';
import { applyToWaits, noWaits, verdictIn, type Waits } from './run-state.js';
import { applyEntry, applyToPreviewErrors, initialState, type LogState } from './state.js';
import { applyToUnpaid, type Unpaid } from './unpaid.js';

/** A fold of some of a log's entries, which spares reading the rest. Its state holds only what those entries say. */
export interface View<State> {
  /** Default: all. */
  types?: Entry['type'][];
  /** The name of its snapshots. A view whose state is as large as its entries has none. */
  snapshot?: string;
  initial(): State;
  apply(state: State, entry: Entry): void;
}

function view<State, Type extends Entry['type']>(
  snapshot: string | undefined,
  types: Type[],
  initial: () => State,
  apply: (state: State, entry: EventOf<Type>) => void,
): View<State> {
  const isFolded = (entry: Entry): entry is EventOf<Type> => types.includes(entry.type as Type);
  return { snapshot, types, initial, apply: (state, entry) => isFolded(entry) && apply(state, entry) };
}

/** `draftOpenedAt` is the number of the last entry that opened a draft. */
export const WHOLE_LOG: View<LogState & { draftOpenedAt?: number }> = {
  snapshot: 'whole-log',
  initial: initialState,
  apply(state, entry) {
    applyEntry(state, entry);
    if (opensDraft(entry)) state.draftOpenedAt = entry.seq;
  },
};

export const TREE: View<PresentFiles> = view(
  'tree',
  ['checkpoint'],
  (): PresentFiles => ({ tree: new Map() }),
  applyToTree,
);

export const CHECKPOINTS: View<Checkpoints> = view('checkpoints', ['checkpoint'], noCheckpoints, applyCheckpoint);

/** By each idempotency key, the number of the entry that it came with. */
export const IDEMPOTENCY_KEYS: View<Map<string, number>> = view(
  'idempotency-keys',
  ['run_started', 'message_queued'],
  () => new Map<string, number>(),
  (keys, { idempotencyKey, seq }) => idempotencyKey && keys.set(idempotencyKey, seq),
);

/** The files, and whether a run may be changing them. */
export interface FilesAndRun {
  files: Checkpoints;
  run: 'none' | 'parked' | 'working';
}

const RUN_AFTER = {
  run_started: 'working',
  run_parked: 'parked',
  run_resumed: 'working',
  run_finished: 'none',
} as const;

export const FILES_AND_RUN: View<FilesAndRun> = view(
  'files-and-run',
  ['checkpoint', 'run_started', 'run_parked', 'run_resumed', 'run_finished'],
  (): FilesAndRun => ({ files: noCheckpoints(), run: 'none' }),
  (state, entry) => {
    if (entry.type === 'checkpoint') applyCheckpoint(state.files, entry);
    else state.run = RUN_AFTER[entry.type];
  },
);

interface Versions {
  byId: Map<string | undefined, Checkpoint>;
  runId?: string;
  /** By run. That of an approved plan is the one that asked for the plan. */
  prompts: Map<string | undefined, string>;
}

/** The checkpoints in order, each with its run and its verdict. */
export const VERSIONS: View<Versions> = view(
  undefined,
  ['checkpoint', 'verdict', 'run_started', 'run_finished'],
  (): Versions => ({ byId: new Map(), prompts: new Map() }),
  (state, entry) => {
    const { byId, runId, prompts } = state;
    if (entry.type === 'checkpoint') {
      const { type: _type, ...checkpoint } = entry;
      const verdict = byId.get(entry.revertedTo)?.verdict;
      byId.set(entry.checkpointId, {
        ...checkpoint,
        ...(runId && { runId, prompt: prompts.get(runId) }),
        ...(verdict && { verdict }),
      });
    } else if (entry.type === 'verdict')
      Object.assign(byId.get(entry.checkpointId) ?? {}, { verdict: verdictIn(entry) });
    else state.runId = entry.type === 'run_started' ? entry.runId : undefined;
    if (entry.type === 'run_started') prompts.set(entry.runId, prompts.get(entry.planId) ?? entry.prompt);
  },
);

/** The latest checkpoint whose verdict was `working`. */
export const LAST_WORKING: View<{ checkpointId?: string }> = view(
  'last-working',
  ['verdict'],
  (): { checkpointId?: string } => ({}),
  (last, { status, checkpointId }) => status === 'working' && Object.assign(last, { checkpointId }),
);

export const RELEASES: View<Releases> = view(
  'releases',
  ['release_published', 'release_restored', 'site_unpublished'],
  (): Releases => ({ kept: [] }),
  applyToReleases,
);

/** The messages that wait, and whether a run is in their way. */
export const INBOX: View<{ inbox: Inbox; hasRun: boolean }> = view(
  'inbox',
  ['message_queued', 'message_dropped', 'user_message', 'run_started', 'run_finished'],
  (): { inbox: Inbox; hasRun: boolean } => ({ inbox: emptyInbox(), hasRun: false }),
  (state, entry) => {
    applyToInbox(state.inbox, entry);
    if (entry.type === 'run_started' || entry.type === 'run_finished') state.hasRun = entry.type === 'run_started';
  },
);

export const UNPAID: View<Unpaid> = view(
  'unpaid',
  ['usage', 'usage_charged', 'charge_failed'],
  (): Unpaid => new Map(),
  applyToUnpaid,
);

interface Spending {
  runId: string;
  actor?: Actor;
  usage: { run: Usage; project: Usage };
}

/** The latest run, and what it and the project have spent. */
export const SPENDING: View<Spending> = view(
  'spending',
  ['run_started', 'usage'],
  (): Spending => ({ runId: '', usage: { run: noUsage(), project: noUsage() } }),
  (state, entry) => {
    const { run, project } = state.usage;
    if (entry.type === 'usage')
      state.usage = { run: addUsage(run, entry.usage), project: addUsage(project, entry.usage) };
    else Object.assign(state, { runId: entry.runId, actor: entry.actor, usage: { run: noUsage(), project } });
  },
);

/** The questions and approvals of the latest run. */
export const WAITS: View<Waits> = view(
  'waits',
  [
    ...(['run_started', 'abort_requested', 'run_finished'] as const),
    ...(['question', 'question_answered', 'question_expired'] as const),
    ...(['approval_requested', 'approval_decided', 'approval_expired'] as const),
  ],
  (): Waits => ({ ...noWaits(''), finished: true }),
  (run, entry) => (entry.type === 'run_started' ? Object.assign(run, noWaits(entry.runId)) : applyToWaits(run, entry)),
);

type PreviewErrors = Pick<LogState, 'previewErrors' | 'doubts'>;

/** Of the doubts, it holds only the pages that have thrown. */
export const PREVIEW_ERRORS: View<PreviewErrors> = view(
  'preview-errors',
  ['preview_errors', 'preview_recovered', 'checkpoint', 'user_message'],
  (): PreviewErrors => ({ previewErrors: [], doubts: noDoubts() }),
  (state, entry) => {
    applyToPreviewErrors(state, entry);
    applyToDoubts(state.doubts, entry);
  },
);

/** The whole log, and what each file was at the last verdict that was not `broken`, or else at the start. */
export const SINCE_CHECKED: View<{ state: LogState; before: Map<string, FileVersion | undefined> }> = {
  snapshot: 'since-checked',
  initial: () => ({ state: initialState(), before: new Map() }),
  apply({ state, before }, entry) {
    if (entry.type === 'verdict' && entry.status !== 'broken' && entry.checkpointId === state.files.checkpointId)
      before.clear();
    if (entry.type === 'checkpoint' && entry.reason !== 'created')
      for (const { path } of entry.changes) if (!before.has(path)) before.set(path, state.files.tree.get(path));
    applyEntry(state, entry);
  },
};
