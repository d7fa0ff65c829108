export type ErrorListener = (error: unknown) => void;

/** Wraps a host's `onError`. One that throws or rejects has nobody left to tell, and must not end the process. */
export function guarded(onError: ErrorListener | undefined): ErrorListener {
  return (error) => void (async () => onError?.(error))().catch(() => {});
}
