import { dirname } from 'node:path';
import type { Layout } from '../layout.js';

/** How to start a process. It may write the command's exit code to descriptor 3, ahead of its own exit. */
export interface Launch {
  file: string;
  args: string[];
  env: Record<string, string>;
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
  launch(command: string, layout: Layout, files: Record<string, string>): Launch;
}

export const noIsolation: Isolation = {
  async check() {},
  directory: ({ app }) => app,
  launch: (command, { app, home, tmp }, files) => ({
    file: '/bin/sh',
    args: ['-c', 'exec bash --norc -c "$1" 2>&1 3>&-', 'sh', command],
    env: {
      ...files,
      HOME: home,
      TMPDIR: tmp,
      PATH: [dirname(process.execPath), `${app}/node_modules/.bin`, process.env.PATH].join(':'),
    },
    supervised: false,
  }),
};
