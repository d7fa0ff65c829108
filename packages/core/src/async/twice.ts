/** Makes a call that is safe to repeat, and once more if it throws: one dropped connection should not cost a run. */
export async function twice<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch {
    return call();
  }
}
