// How the engine and the dev server speak of a backend. Both sides import this.
import { createHash } from 'node:crypto';
import type { AppProblem, Exposure } from '../../../ports/app-check.js';

export const CONTROL_PATH = '/__buildloop/api';

/** A request names its copy in its user agent, which a browser also gives to popups and most workers, and to other origins with no preflight. */
export const COPY_MARK = 'BuildloopCopy/';

/** On a copy, the account with this address has the owner's role. */
export const TEST_OWNER = 'owner@example.test';

/** The user may have signed up in the preview with an address that a flow uses. On a copy, that account gives it up. */
export const FREE_TEST_ADDRESSES = "update users set email = id || '.' || email where email like '%@example.test'";

/** On a copy, a page that shows the email that the app has sent. */
export const OUTBOX_PATH = '/__outbox';

/** A visitor of the preview does not know this, and so can give no orders. */
export function controlKey(databaseUrl: string): string {
  return createHash('sha256').update(databaseUrl).digest('hex');
}

export interface Fault extends Pick<AppProblem, 'message' | 'path' | 'line'> {
  /** `refusal` is the database's, of a request that was then answered with a 4xx. `unwritten` is an import of no file. */
  kind: 'error' | 'refusal' | 'outage' | 'unwritten';
}

export interface Probed {
  exposures: Exposure[];
  /** Set if nobody new could sign up, so that the reads were made only as a stranger. */
  lacksNewUser?: boolean;
}

export interface ServerReport extends Probed {
  faults: Fault[];
}
