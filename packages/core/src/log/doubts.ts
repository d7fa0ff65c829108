import type { EntryBody } from '../protocol/events.js';
import type { FlowStep, Trial } from '../protocol/verdict.js';

/** Each is replayed by each check. */
const MAX_TRIALS = 5;
export const MAX_THROWING_PAGES = 10;

/** `isJudged` is set once a verdict that is not `broken` has had it. */
type Doubt<Kind> = Kind & { isJudged?: true };

/** What has been seen to go wrong outside the checks. Until it is made good, no verdict is `working`. */
export interface Doubts {
  /** They are of one request, so they end with it. */
  failedTrials: Doubt<Trial>[];
  /**
   * By the page that threw in the user's browser. `isCurrent` says that no file has changed since. A report that named no
   * page is under '', and since no load can clear it, it ends as a trial does.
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
      const trial = structuredClone({ name: entry.name, steps: entry.steps, failedAt: entry.failedAt });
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
      if (entry.changes.some(({ path, byApp }) => !byApp && !path.startsWith('.mana/')))
        for (const error of thrown.values()) error.isCurrent = false;
      break;
    case 'verdict':
      if (entry.status !== 'broken') for (const doubt of [...failedTrials, ...thrown.values()]) doubt.isJudged = true;
      break;
    case 'run_started':
      doubts.failedTrials = failedTrials.filter(({ isJudged }) => !isJudged);
      if (thrown.get('')?.isJudged) thrown.delete('');
      break;
  }
}

/** Whether a trial is another go at one that failed: under its name, with its failed step, or with that step reworded. */
export function replaces({ name, steps }: Trial, failed: Trial): boolean {
  if (name && name === failed.name) return true;
  const { failedAt = 0 } = failed;
  const isSame = (a?: FlowStep, b?: FlowStep): boolean =>
    a?.action === b?.action && (a?.target || a?.role || a?.value) === (b?.target || b?.role || b?.value);
  const before = failed.steps.slice(0, failedAt);
  const step = failed.steps[failedAt];
  const isReworded =
    before.every((each, index) => isSame(each, steps[index])) && steps[failedAt]?.action === step?.action;
  // A reload is in many flows, so one that failed is known by the steps before it.
  return isReworded || (Boolean(step?.target) && steps.some((each) => isSame(each, step)));
}
