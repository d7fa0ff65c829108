/** How long each step of closing waits for a Redis that does not answer. A healthy one takes milliseconds. */
export const CLOSE_GRACE_MS = 2_000;

/** Waits until `work` settles, either way, or `ms` have passed. It leaves no timer behind. */
export async function atMost(ms: number, work: Promise<unknown> | undefined): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    work?.catch(() => {}),
    new Promise((resolve) => {
      timer = setTimeout(resolve, ms);
    }),
  ]);
  clearTimeout(timer);
}
