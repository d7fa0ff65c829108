import { openLedger } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { SINCE_CHECKED } from '../log/views.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Verdict } from '../protocol/verdict.js';
import { Inspector } from '../run/inspector.js';
import { maskEntry, secretsOf } from '../secrets/project-secrets.js';
import { admitCommand, type OnBehalfOf } from './admission.js';
import type { Engine } from './engine.js';

/** Gives the latest checkpoint a verdict. It answers for all that has changed since the last one that was not `broken`. */
export async function checkProject(engine: Engine, log: ProjectLog, options: OnBehalfOf): Promise<Verdict> {
  const { lives, projectTypes, browser, onError } = engine.parts;
  const { signal } = engine.closing;
  const { projectId } = log;
  const { type: typeName, activeRunId } = await log.existing();
  const type = projectTypes.named(typeName);
  if (activeRunId) throw busy(projectId);
  if (type.checks.length === 0)
    throw new BuildloopError(
      'invalid_input',
      `Checks are turned off for the type "${type.name}", so there can be no verdict.`,
    );
  await admitCommand(engine, log, { action: 'build' }, options);

  const ledger = await openLedger(log, SINCE_CHECKED);
  const { state, before } = ledger.state;
  const { id: lastRunId } = state.run;
  const found = await lives.use(projectId, signal, (live, files) =>
    live.betweenRuns(files, async (checkpointId) => {
      await ledger.sync();
      const project = { live, workspace: live.workspace };
      const inspector = new Inspector({ log, project, type, state, browser, onError, before: () => before });
      const inspection = await inspector.inspect(signal);
      await ledger.sync();
      return { ...inspector.verdictOf(inspection), checkpointId };
    }),
  );
  const verdict = maskEntry(found, await secretsOf(engine.parts.secrets, projectId));
  await ledger.commit(() => {
    // A run that has begun meanwhile would take the verdict for its own.
    if (state.run.id !== lastRunId || !state.run.finished) throw busy(projectId);
    return { entries: [{ type: 'verdict', ...verdict }] };
  });
  return verdict;
}
