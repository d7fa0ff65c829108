import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { type Launch, plainShell } from '@buildloop/sandbox-kit';
import type { Layout } from '../layout.js';

export interface IsolatedLaunch extends Launch {
  /** Whether the first process only supervises, and takes all the others down at once if it is signalled. */
  supervised: boolean;
}

/** How a process gets into a sandbox's network, and its view of the files. */
export interface Joining {
  /** The command that the process is started through. */
  prefix: string[];
  /** A file to stand in for `/etc/resolv.conf`. */
  resolvConf?: string;
  /** A folder of programs to stand in for the system's. */
  programs?: string;
}

/** It is looked up on the host's own PATH, to which a project cannot add. */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(isAbsolute), '/usr/sbin', '/sbin'];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** How far a sandbox's processes are kept from the host. */
export interface Isolation {
  /** Where commands see the project. */
  directory(layout: Layout): string;
  /** `files` are host files that the command must be able to read, by the variable that is to name each. */
  launch(command: string, layout: Layout, files: Record<string, string>, joining: Joining): IsolatedLaunch;
}

export const noIsolation: Isolation = {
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
