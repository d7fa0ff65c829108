import { Serial } from '../async/serial.js';
import { chargeAll, type Gate } from '../gates/gate.js';
import type { LogWriter } from '../log/log-writer.js';
import type { ProjectLog } from '../log/project-log.js';
import { nextChargeAt } from '../log/unpaid.js';

interface ChargesOptions {
  gates: readonly Gate[];
  /** By `usageId`, the gates that have failed to charge in this process. Any other process tells them all again. */
  owed: Map<string, Gate[]>;
  log: ProjectLog;
  writer: LogWriter;
  onError(error: unknown): void;
}

/** Has the gates charge for a project's model calls. The log says which are unpaid, so no failure or crash loses one. */
export class Charges {
  private readonly options: ChargesOptions;
  /** One at a time, so that a debit may read and then write. */
  private readonly serial = new Serial();

  constructor(options: ChargesOptions) {
    this.options = options;
  }

  /** Tries each unpaid call in order, as far as the first that fails. Gives whether all are paid, and never rejects. */
  settle(): Promise<boolean> {
    return this.serial.run(() => this.chargeUnpaid()).catch((error: unknown) => Boolean(this.options.onError(error)));
  }

  private async chargeUnpaid(): Promise<boolean> {
    const { gates, owed, log, writer, onError } = this.options;
    for (const [usageId, { entry, failures }] of writer.state.unpaid) {
      const failed = await chargeAll(owed.get(usageId) ?? gates, { ...entry, projectId: log.projectId }, onError);
      const isPaid = failed.length === 0;
      if (isPaid) owed.delete(usageId);
      else owed.set(usageId, failed);
      await writer.commit(({ run, unpaid }) => {
        const left = isPaid ? [...unpaid.values()].slice(1) : [{ failures: failures + 1 }];
        return {
          entries: [isPaid ? { type: 'usage_charged', usageId } : { type: 'charge_failed', usageId }],
          ...(run.finished && { dueAt: nextChargeAt(left) }),
        };
      });
      if (!isPaid) return false;
    }
    return true;
  }
}
