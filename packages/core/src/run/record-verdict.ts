import { revertTo } from '../log/checkpoints.js';
import { readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { CHECKPOINTS, LAST_WORKING } from '../log/views.js';
import type { Verdict } from '../protocol/events.js';
import type { RunWorkspace } from './run-workspace.js';

interface RecordVerdictOptions {
  log: ProjectLog;
  workspace: RunWorkspace;
  revertIfBroken: boolean;
  signal: AbortSignal;
}

/** Records a verdict, and with it the revert that a broken app may call for. */
export async function recordVerdict(
  verdict: Verdict,
  { log, workspace, revertIfBroken, signal }: RecordVerdictOptions,
): Promise<void> {
  const { ledger } = workspace;
  const target = revertIfBroken && verdict.status === 'broken' && (await readView(log, LAST_WORKING)).checkpointId;
  const working = target && (await readView(log, CHECKPOINTS, target));
  await ledger.commit(({ files }) => ({
    entries: [{ type: 'verdict', ...verdict }, ...(working ? revertTo(working, files) : [])],
  }));
  if (!working) return;
  await workspace.current.mirror.settle(ledger);
  await workspace.current.startPreview({ signal, emit: workspace.journal.emit });
}
