/** Lets any number of readers sleep until a writer has news. */
export class Wakeup {
  private sleepers: (() => void)[] = [];

  next(): Promise<void> {
    return new Promise((resolve) => this.sleepers.push(resolve));
  }

  notify(): void {
    if (this.sleepers.length === 0) return;
    for (const wake of this.sleepers.splice(0)) wake();
  }
}
