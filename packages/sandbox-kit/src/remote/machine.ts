import type { PreviewAddress, SpawnOptions } from '@buildloop/core';
import type { Tunnels } from '../tunnel/tunnels.js';

/** The build puts `guest/main.ts` here, bundled. */
declare const BUNDLED_GUEST: string;

/** A running guest, as the engine sees it. */
export interface Guest {
  /** Resolves when its output ends, for whatever reason, with anything that it or the link said of why. */
  ended: Promise<string>;
  /** Gives it more input. Without this, each request gets a guest of its own. */
  write?(text: string): void;
  /** Stops listening and ends its input. It must not be killed: a dev server may depend on it. */
  close(): void;
}

/** What an adapter supplies of one container or virtual machine. Its methods throw only `BuildloopError`s. */
export interface Machine {
  readonly id: string;
  /** The project's folder. The guest's user must own the folder above it too. */
  readonly directory: string;
  /** Ends the output of a command during which the kernel killed a process for want of memory. */
  readonly outOfMemoryNote: string;
  /** Runs `guestCommand` with `input` on its standard input. `onOutput` gets its standard output alone. */
  startGuest(input: string, onOutput: (text: string) => void): Promise<Guest>;
  /** Throws `sandbox_lost` if it is gone, and `sandbox_unavailable` if that cannot be told. */
  assertThere(): Promise<void>;
  /** The host's variables for a process. */
  env(kind: SpawnOptions['kind']): Promise<Record<string, string>>;
  /** Set if it can be given a `hostPort`. */
  readonly tunnels?: Tunnels;
  previewAddress(): Promise<PreviewAddress>;
  keepAlive(ms: number): Promise<void>;
  /** Frees what it can for an idle project. `endProcesses` is there for a machine that would keep them. */
  stop(endProcesses: () => Promise<void>): Promise<void>;
  /** Succeeds if it is already gone. */
  destroy(): Promise<void>;
}

/** The guest travels in its own command line, so a sandbox holds no copy that could be out of date or deleted. */
export function guestCommand({ id, directory }: Pick<Machine, 'id' | 'directory'>): string[] {
  return ['node', '--eval', BUNDLED_GUEST, '--', id, directory];
}
