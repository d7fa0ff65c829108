import { randomUUID } from 'node:crypto';
import type { ConformanceCase } from './store-conformance.js';

/** Options for `busConformance()` and `queueConformance()`. */
export interface MessagingConformanceOptions {
  /**
   * Whether two instances that are created with the same name are connected, as they would be in two processes. If
   * `true`, the suite includes cases that use several instances.
   *
   * @defaultValue `false`
   */
  shared?: boolean;
}

/** By name. Each call of `open` gives a new instance on the case's own backend. */
export type MessagingChecks<Port> = Record<string, (open: () => Promise<Port>) => Promise<void>>;

/** Ids that a backend might trim, fold, parse, or take for a pattern or for one of its own keys. */
export const ODD_IDS: string[] = [
  ...['a', 'A', ' a', 'a:b', 'a:', 'a*', '{a}', '"a"', '0', '0:1', '7', '007', 'null', '__proto__', 'error'],
  ...['caf\u00e9', 'cafe\u0301', '習慣 🌱', `${'é'.repeat(199)}1`, `${'é'.repeat(199)}2`],
];

/** What the queue's and the bus's suites share: a backend for each case, and closing whatever the case opened. */
export function messagingCases<Port extends { close(): Promise<void> }>(
  checks: MessagingChecks<Port>,
  create: (name: string) => Port | Promise<Port>,
): ConformanceCase[] {
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const backend = `conformance-${randomUUID()}`;
      const opened: Port[] = [];
      try {
        await check(async () => {
          const port = await create(backend);
          opened.push(port);
          return port;
        });
      } finally {
        await Promise.all(opened.map((port) => port.close()));
      }
    },
  }));
}
