/** Runs the tasks of one lane one at a time, in the order given. A task that fails does not stop those after it. */
export class Serial {
  private readonly lanes = new Map<string, Promise<unknown>>();

  run<T>(task: () => Promise<T> | T, lane = ''): Promise<T> {
    const result = (this.lanes.get(lane) ?? Promise.resolve()).then(task);
    const leave = (): unknown => this.lanes.get(lane) === last && this.lanes.delete(lane);
    const last: Promise<unknown> = result.then(leave, leave);
    this.lanes.set(lane, last);
    return result;
  }

  /** Waits for the tasks given so far, in all lanes. */
  async drained(): Promise<void> {
    await Promise.all(this.lanes.values());
  }
}
