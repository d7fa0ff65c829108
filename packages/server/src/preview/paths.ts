// What the proxy and its scripts in a page must agree on.

/** The proxy answers everything under this path itself, on each preview's origin. */
export const OWN_PREFIX = '/__buildloop/';
export const SCRIPT_PATH: string = `${OWN_PREFIX}frame.js`;
export const STATUS_PATH: string = `${OWN_PREFIX}status`;
export const ERRORS_PATH: string = `${OWN_PREFIX}errors`;

/** How often a visible page asks after its preview, by the last answer. */
export const POLL_MS = { ready: 5_000, starting: 500, asleep: 3_000, failed: 3_000 } as const;
/** Reports come from generated code. A message may be longer than the engine keeps, so that it can mask a secret before it cuts. */
export const REPORT_LIMITS = { messages: 10, chars: 2_000, bytes: 65_536 } as const;

/** The frame's script puts this before each header that the page itself sets, and the proxy takes it off. */
export const PAGES_HEADER = 'x-buildloop-page-';
