import { untilAborted, withDeadline } from '../async/abort.js';
import type { Sandbox } from '../ports/sandbox.js';

/** Whether a server answers at the sandbox's preview address in time. */
export async function answers(sandbox: Sandbox, cancelled: AbortSignal, timeoutMs: number): Promise<boolean> {
  const { signal, release } = withDeadline(cancelled, timeoutMs);
  try {
    const response = await untilAborted(sandbox.fetchPreview('/', { signal }), signal);
    response.body?.cancel().catch(() => {});
    // A proxy in front of the server gives these until the server is there. Any other status is the app's own.
    return ![502, 503, 504].includes(response.status);
  } catch {
    return false;
  } finally {
    release();
  }
}
