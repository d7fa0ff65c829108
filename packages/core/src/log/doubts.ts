import type { EntryBody } from '../protocol/events.js';
import type { FlowStep, Trial } from '../protocol/verdict.js';
import { copyJson } from '../text/map-strings.js';

/** Each is replayed by each check. */
const MAX_TRIALS = 5;
export const MAX_THROWING_PAGES = 10;

/** `isJudged` is set once a verdict that is not `broken` has had it. */
type Doubt<Kind> = Kind & { isJudged?: true };

/** What has been seen to go wrong outside the checks. Until it is made good, no verdict is `working`. */
export interface Doubts {
  /** One with a name is a feature, and stands until a revert. One with none is of its request, and ends with that. */
  failedTrials: Doubt<Trial>[];
  /**
   * By the page that threw in the user's browser. `isCurrent` says that no file has changed since. A report that named no
   * page is under '', and since no load can clear it, it ends with its request.
   */
  thrown: Map<string, Doubt<{ message: string; isCurrent: boolean }>>;
}

export function noDoubts(): Doubts {
  return { failedTrials: [], thrown: new Map() };
}

export function applyToDoubts(doubts: Doubts, entry: EntryBody): void {
  const { failedTrials, thrown } = doubts;
  switch (entry.type) {
    case 'app_tried': {
      const trial = copyJson({ name: entry.name, steps: entry.steps, failedAt: entry.failedAt });
      const left = failedTrials.filter((failed) => !replaces(trial, failed));
      doubts.failedTrials = [...left, ...(trial.failedAt === undefined ? [] : [trial])].slice(-MAX_TRIALS);
      break;
    }
    case 'preview_errors': {
      const [message] = entry.messages;
      if (message) thrown.set(entry.page ?? '', { message, isCurrent: true });
      break;
    }
    case 'preview_recovered':
      thrown.delete(entry.page);
      thrown.delete('');
      break;
    case 'checkpoint':
      if (entry.reason === 'revert') doubts.failedTrials = [];
      if (entry.changes.some(({ path, byApp }) => !byApp && !path.startsWith('.mana/')))
        for (const error of thrown.values()) error.isCurrent = false;
      break;
    case 'verdict':
      if (entry.status !== 'broken') for (const doubt of [...failedTrials, ...thrown.values()]) doubt.isJudged = true;
      break;
    case 'run_started':
      doubts.failedTrials = failedTrials.filter(({ name, isJudged }) => name || !isJudged);
      if (thrown.get('')?.isJudged) thrown.delete('');
      break;
  }
}

/** Whether a trial is another go at one that failed: under its name, with its failed step, or with that step reworded. */
export function replaces({ name, steps }: Trial, failed: Trial): boolean {
  if (name && failed.name) return name === failed.name;
  const isSame = (a?: FlowStep, b?: FlowStep): boolean =>
    a?.action === b?.action && (a?.target || a?.role || a?.value) === (b?.target || b?.role || b?.value);
  const step = failed.steps[failed.failedAt ?? 0];
  const isKept = (old: FlowStep, index: number): boolean =>
    isSame(old, steps[index]) || (isSame(old, step) && old.action === steps[index]?.action);
  const isReworded = steps.length === failed.steps.length && failed.steps.every(isKept);
  // A reload is in many flows, so one that failed is known only by the steps around it.
  return isReworded || (Boolean(step?.target) && steps.some((each) => isSame(each, step)));
}
