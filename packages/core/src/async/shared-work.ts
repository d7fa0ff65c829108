import { untilAborted } from './abort.js';

interface Job<Result> {
  result: Promise<Result>;
  controller: AbortController;
  waiting: number;
}

/** Lets all who want the same thing at once share one piece of work, which is cancelled when the last has aborted. */
export class SharedWork<Result> {
  private readonly jobs = new Map<string, Job<Result>>();

  async join(key: string, work: (signal: AbortSignal) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const job = this.jobs.get(key) ?? { result: work(controller.signal), controller, waiting: 0 };
    this.jobs.set(key, job);
    job.waiting++;
    try {
      return await (signal ? untilAborted(job.result, signal) : job.result);
    } finally {
      if (--job.waiting === 0) {
        this.jobs.delete(key);
        job.controller.abort();
        // So that the last caller returns with nothing left running.
        await job.result.catch(() => {});
      }
    }
  }
}
