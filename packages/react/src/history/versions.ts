import type { Checkpoint, Verdict } from '@buildloop/core/client';

/** A checkpoint as the user thinks of it. The steps of one run count as one, and an install is part of what caused it. */
export interface Version
  extends Pick<Checkpoint, 'checkpointId' | 'reason' | 'runId' | 'prompt' | 'revertedTo' | 'pulled' | 'at'> {
  number: number;
  paths: string[];
  /** The running app made it, and not the user. */
  byApp: boolean;
  verdict?: Verdict;
}

/** Oldest first. */
export function versionsOf(checkpoints: Checkpoint[]): Version[] {
  const versions: Version[] = [];
  for (const { checkpointId, reason, runId, prompt, revertedTo, pulled, changes, verdict, at } of checkpoints) {
    const last = versions.at(-1);
    const paths = changes.map(({ path }) => path);
    if (last && reason === 'install' && last.reason !== 'step') {
      Object.assign(last, {
        checkpointId,
        verdict: verdict ?? last.verdict,
        paths: [...new Set([...last.paths, ...paths])],
      });
    } else if (last?.reason === 'step' && reason === 'step' && last.runId === runId) {
      Object.assign(last, { checkpointId, verdict, at, paths: [...new Set([...last.paths, ...paths])] });
    } else {
      const number = versions.length + 1;
      const byApp = changes.every((change) => change.byApp);
      versions.push({
        number,
        byApp,
        checkpointId,
        at,
        reason,
        runId,
        prompt,
        revertedTo,
        pulled,
        paths,
        verdict,
      });
    }
  }
  return versions;
}
