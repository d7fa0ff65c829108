import { chargeAll, type Gate, gateFailure } from '../gates/gate.js';
import type { EngineJournal } from '../log/journal.js';

/** Tells the gates what one worker's stretch of a run spends. A step's tools do not wait for that, but its end does. */
export class Charges {
  private readonly gates: readonly Gate[];
  private readonly projectId: string;
  private readonly onError: (error: unknown) => void;
  /** Whether all so far have been taken. They go one at a time, so that a debit may read and then write. */
  private paid = Promise.resolve(true);

  constructor(gates: readonly Gate[], projectId: string, onError: (error: unknown) => void) {
    this.gates = gates.filter((gate) => gate.charge);
    this.projectId = projectId;
    this.onError = onError;
  }

  /** A journal that charges each model call that it records. */
  watching(journal: EngineJournal): EngineJournal {
    const { gates, projectId, onError } = this;
    if (gates.length === 0) return journal;
    return {
      ...journal,
      record: async (...bodies) => {
        const entries = await journal.record(...bodies);
        for (const entry of entries) {
          if (entry.type !== 'usage') continue;
          const spend = structuredClone({ ...entry, projectId });
          this.paid = this.paid.then(async (wasPaid) => (await chargeAll(gates, spend, onError)) && wasPaid);
        }
        return entries;
      },
    };
  }

  /** Waits for the charges so far, and gives whether all were taken. */
  settled(): Promise<boolean> {
    return this.paid;
  }

  async assertPaid(): Promise<void> {
    if (!(await this.paid)) throw gateFailure();
  }
}
