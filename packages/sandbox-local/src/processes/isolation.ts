import { dirname } from 'node:path';
import { type Launch, plainShell } from '@buildloop/sandbox-kit';
import type { Layout } from '../layout.js';

export interface IsolatedLaunch extends Launch {
  /** Whether the first process only supervises, and takes all the others down at once if it is signalled. */
  supervised: boolean;
}

/** How far a sandbox's processes are kept from the host. */
export interface Isolation {
  /** Throws `sandbox_unavailable` if it cannot work here. */
  check(): Promise<void>;
  /** Where commands see the project. */
  directory(layout: Layout): string;
  /** `files` are host files that the command must be able to read, by the variable that is to name each. */
  launch(command: string, layout: Layout, files: Record<string, string>): IsolatedLaunch;
}

export const noIsolation: Isolation = {
  async check() {},
  directory: ({ app }) => app,
  launch: (command, { app, home, tmp }, files) => ({
    ...plainShell(command),
    env: {
      ...files,
      HOME: home,
      TMPDIR: tmp,
      PATH: [dirname(process.execPath), `${app}/node_modules/.bin`, process.env.PATH].join(':'),
    },
    supervised: false,
  }),
};
