/** Resolves at the first SIGTERM or SIGINT. Later ones are ignored, since npm repeats a terminal's Ctrl-C. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
  });
}
