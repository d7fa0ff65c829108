import { pause } from '../../../async/abort.js';
import { type Fetcher, fetchText } from '../../../checks/fetch-text.js';

/** A Vite that the engine has started answers 204 here once it serves the latest writes, or 205 if its config is stale. */
export const CATCH_UP_PATH = '/__buildloop/catch-up';
/** How long any other server's file watcher is given. */
const WATCHER_MS = 250;

export async function catchUp(fetcher: Fetcher): Promise<{ needsRestart: boolean }> {
  const { status, type } = await fetchText(fetcher, CATCH_UP_PATH);
  // A reply with no type is the first case, or else a stand-in's.
  if (type) await pause(WATCHER_MS, fetcher.signal);
  return { needsRestart: status === 205 };
}
