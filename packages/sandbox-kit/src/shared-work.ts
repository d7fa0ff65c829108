/** Shares one call's result among all callers. After a failure, the next caller tries again. */
export function onceSucceeded<T>(load: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= load().catch((error) => {
      result = undefined;
      throw error;
    });
    return result;
  };
}

type OnProgress = (message: string) => void;

/** Slow work that several callers may want at once. It is done once, and all of them receive its progress. */
export class SharedWork<Result> {
  private readonly running = new Map<string, { result: Promise<Result>; listeners: OnProgress[]; last?: string }>();

  run(key: string, onProgress: OnProgress, work: (onProgress: OnProgress) => Promise<Result>): Promise<Result> {
    const known = this.running.get(key);
    if (known) {
      known.listeners.push(onProgress);
      if (known.last) onProgress(known.last);
      return known.result;
    }
    const state: { listeners: OnProgress[]; last?: string } = { listeners: [onProgress] };
    const result = work((message) => {
      state.last = message;
      for (const listener of state.listeners) listener(message);
    }).finally(() => this.running.delete(key));
    this.running.set(key, Object.assign(state, { result }));
    return result;
  }
}
