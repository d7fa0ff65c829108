import { revertTo } from '../log/file-state.js';
import type { ProjectLog } from '../log/project-log.js';
import { stateAt } from '../log/state-at.js';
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
  const target = revertIfBroken && verdict.status === 'broken' && ledger.state.files.lastWorking;
  const working = target && (await stateAt(log, target, ['checkpoint'])).files;
  await ledger.commit(({ files }) => ({
    entries: [{ type: 'verdict', ...verdict }, ...(working ? revertTo(working, files) : [])],
  }));
  if (!working) return;
  await workspace.current.mirror.settle(ledger);
  await workspace.current.startPreview({ signal, emit: workspace.journal.emit });
}
