/** Lets a number of jobs run at once, and the rest in the order that they came. */
export class Slots {
  private free: number;
  private readonly waiting = new Set<() => void>();

  constructor(count: number) {
    this.free = count;
  }

  async run<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    if (this.free > 0) this.free--;
    else await this.turn(signal);
    try {
      return await job();
    } finally {
      const [next] = this.waiting;
      if (next) next();
      else this.free++;
    }
  }

  private turn(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(leave);
        signal.removeEventListener('abort', leave);
        if (signal.aborted) reject(signal.reason);
        else resolve();
      };
      this.waiting.add(leave);
      signal.addEventListener('abort', leave);
    });
  }
}
