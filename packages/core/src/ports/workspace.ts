import type { FileInfo, FileRead } from './sandbox.js';

/**
 * A project's files. A path is relative to the project, and may be untrusted: one that leaves the project by `..`,
 * by being absolute or through a symlink throws `outside_project`.
 */
export interface WorkspaceFiles {
  /** The one name of the file that `path` leads to, whether or not it exists. */
  resolve(path: string): Promise<string>;
  /** Throws `not_found` for a missing file. */
  read(path: string): Promise<Uint8Array>;
  /** Reads several files in one round trip, and says what is there instead when one cannot be read. */
  readMany(paths: string[], options: { maxBytes: number }): Promise<FileRead[]>;
  write(path: string, content: Uint8Array | string): Promise<void>;
  /** Deletes a file, a symlink or a whole folder. Throws `not_found` if there is none. */
  delete(path: string): Promise<void>;
  /** The files under a folder, sorted. Ignored ones are left out, unless the folder itself is ignored. */
  list(under?: string): Promise<FileInfo[]>;
}

export interface CommandOptions {
  signal: AbortSignal;
  onOutput?(text: string): void;
}

export interface CommandResult {
  /** Absent when the command was ended by its deadline or by the signal. */
  exitCode?: number;
  timedOut: boolean;
  /** The start and end of what it printed, without colour codes. */
  output: string;
}

export type PreviewState =
  /** A private preview answers only requests that carry `headers`. */
  | { status: 'running'; url: string; headers?: Record<string, string> }
  | { status: 'failed'; message: string; logTail: string }
  | { status: 'starting' | 'stopped' };

export interface WorkspacePreview {
  readonly state: PreviewState;
  /** The folder that it serves, if that is not the project's root. */
  readonly folder?: string;
  /** The last lines that the dev server printed. */
  logs(lines: number): string;
  restart(): Promise<PreviewState>;
  /** Sends a GET to the dev server, and follows no redirect. The reply is the app's, so it is untrusted. */
  fetch(path: string, options: { signal: AbortSignal }): Promise<Response>;
}

/** The project that a tool works in. */
export interface Workspace {
  readonly files: WorkspaceFiles;
  readonly preview: WorkspacePreview;
  /** Runs a Bash command in the project's folder. */
  run(command: string, options: CommandOptions & { timeoutMs: number }): Promise<CommandResult>;
  /** Adds packages with the project's package manager. */
  addPackages(packages: string[], options: CommandOptions & { dev: boolean }): Promise<CommandResult>;
}
