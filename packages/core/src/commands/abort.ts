import { twice } from '../async/twice.js';
import type { ProjectLog } from '../log/project-log.js';
import type { EntryBody, RunOutcome } from '../protocol/events.js';
import type { Engine } from './engine.js';

/** Resolves with whether there was a run to abort. With `onlyRunId`, any other run is left alone. */
export async function abort(engine: Engine, projectId: string, onlyRunId?: string): Promise<boolean> {
  const log = engine.logOf(projectId);
  const request = async (): Promise<boolean> => {
    while (true) {
      const project = await log.project();
      const runId = project?.activeRunId;
      if (!runId || runId !== (onlyRunId ?? runId)) return false;
      const entry: EntryBody = { type: 'abort_requested', runId };
      // Under `ifSeq`, because the entry makes the project due, which must not outlast the run.
      if (!(await log.record(entry, { ifSeq: project.seq, dueAt: 0 }))) continue;
      // A run that is queued or parked must not wait for a free worker in order to end.
      await withdraw(engine, log, runId, { status: 'aborted' });
      return true;
    }
  };
  return engine.whileOpen(() => twice(request));
}

/** Fails a run that has waited too long for a worker. */
export async function giveUp(engine: Engine, projectId: string, waitedMs: number): Promise<void> {
  const log = engine.logOf(projectId);
  const runId = (await log.project())?.activeRunId;
  const message = `No worker took the run within ${waitedMs / 1000} s. Its finished steps are saved. Try again later.`;
  if (runId) await withdraw(engine, log, runId, { status: 'failed', error: { code: 'queue_timeout', message } });
}

/** A job that came while this held the lease was turned away, so what is still to do is queued again. */
async function withdraw(engine: Engine, log: ProjectLog, runId: string, outcome: RunOutcome): Promise<void> {
  const { worker } = engine.parts;
  if (!worker.hasJob(log.projectId)) await worker.withdraw(log.projectId, { runId, outcome });
  if ((await log.project())?.activeRunId) await engine.wakeWorker(log.projectId);
}
