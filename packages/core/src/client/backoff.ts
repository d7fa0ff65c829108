/** The first retry is at once, since most cuts are a proxy's time limit. Later ones spread out to this. */
const DELAY_MS = { first: 250, most: 10_000 };

/** Waits before another attempt, or until `signal` aborts. The jitter keeps a dead server's clients from returning together. */
export function backOff(failures: number, signal?: AbortSignal): Promise<void> {
  if (failures === 0 || signal?.aborted) return Promise.resolve();
  const ms = Math.min(DELAY_MS.first * 2 ** (failures - 1), DELAY_MS.most) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener('abort', done);
  });
}
