import type { FileInfo, FileRead } from './sandbox.js';

/**
 * The methods with which a tool reads and writes a project's files. Paths are relative to the project's root, and are
 * safe to take from untrusted input. A path that leaves the project, through `..`, an absolute path or a symlink,
 * throws `outside_project`.
 */
export interface WorkspaceFiles {
  /** Returns the canonical path of the file that `path` leads to. The file does not have to exist. */
  resolve(path: string): Promise<string>;
  /** Returns a file's bytes. Throws `not_found` if the file does not exist. */
  read(path: string): Promise<Uint8Array>;
  /** Reads several files in one round trip. If a path cannot be read as a file, its result has the reason. */
  readMany(paths: string[], options: { maxBytes: number }): Promise<FileRead[]>;
  /** Writes a file, and creates any missing folders. */
  write(path: string, content: Uint8Array | string): Promise<void>;
  /** Deletes a file, a symlink or a whole folder. Throws `not_found` if the path does not exist. */
  delete(path: string): Promise<void>;
  /**
   * Returns the files under a folder, or in the whole project, sorted by path. Git-ignored files are left out, unless
   * the folder itself is ignored.
   */
  list(under?: string): Promise<FileInfo[]>;
}

/** Options for running a command in a project's sandbox. */
export interface CommandOptions {
  /** A signal that kills the command. */
  signal: AbortSignal;
  /** Called with the command's output as it is printed. */
  onOutput?(text: string): void;
}

/** The result of a command. */
export interface CommandResult {
  /** The command's exit code. Absent if the command was killed by its timeout or by the signal. */
  exitCode?: number;
  /** Whether the command was killed by its timeout. */
  timedOut: boolean;
  /** The command's output, without color codes. Only the start and the end of a long output are kept. */
  output: string;
}

/**
 * The state of a project's dev server. A running preview has a `url`, and a private preview also has `headers` that
 * every request must include. A failed preview has the reason and the end of the dev server's log.
 */
export type PreviewState =
  | { status: 'running'; url: string; headers?: Record<string, string> }
  | { status: 'failed'; message: string; logTail: string }
  | { status: 'starting' | 'stopped' };

/** The methods with which a tool inspects and restarts a project's dev server. */
export interface WorkspacePreview {
  /** The dev server's current state. */
  readonly state: PreviewState;
  /** The folder of the app that the dev server serves. Absent if that folder is the project's root. */
  readonly folder?: string;
  /** Returns the last `lines` lines that the dev server printed. */
  logs(lines: number): string;
  /** Restarts the dev server, and returns its new state. */
  restart(): Promise<PreviewState>;
  /**
   * Sends a GET request to the dev server, without following redirects. The response comes from the app, so treat it as
   * untrusted.
   */
  fetch(path: string, options: { signal: AbortSignal }): Promise<Response>;
}

/** A tool's access to a project: its files, its commands and its preview. */
export interface Workspace {
  /** Methods that read and write the project's files. */
  readonly files: WorkspaceFiles;
  /** The project's dev server. */
  readonly preview: WorkspacePreview;
  /**
   * Runs a Bash command in the project's folder, and returns the result. The command is killed after `timeoutMs`
   * milliseconds.
   */
  run(command: string, options: CommandOptions & { timeoutMs: number }): Promise<CommandResult>;
  /**
   * Installs packages with the project's package manager. If `dev` is `true`, they are added as development
   * dependencies.
   */
  addPackages(packages: string[], options: CommandOptions & { dev: boolean }): Promise<CommandResult>;
}
