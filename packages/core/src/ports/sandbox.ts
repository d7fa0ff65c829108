export interface ProjectFile {
  path: string;
  bytes: Uint8Array;
  /** Permission bits, up to 0o777. By default a file keeps its own, and a new one has 0o644. */
  mode?: number;
}

export interface ProjectLink {
  path: string;
  target: string;
}

/** What a new project starts from. */
export interface Template {
  /** Up to 50 lower-case letters, digits and hyphens, and different whenever the rest is. Providers cache by it. */
  id: string;
  files: ProjectFile[];
  links?: ProjectLink[];
  /** Installs the dependencies. A provider should run it once for each template, not for each project. */
  installCommand: string;
  /** For a provider that runs images: the one to start from, in place of its own. */
  image?: string;
}

export type FileRead =
  | { kind: 'file'; bytes: Uint8Array }
  | { kind: 'too_large'; size: number }
  /** `special` is a socket, pipe or device. */
  | { kind: 'missing' | 'directory' | 'special' };

export interface FileInfo {
  path: string;
  kind: 'file' | 'symlink';
  size: number;
  /** Permission bits, up to 0o777. */
  mode: number;
  /** What a symlink holds, unresolved. */
  target?: string;
  /** Opaque. It differs after each write and each change of mode. */
  version: string;
}

export interface ScanOptions {
  /** The folders or files to list, none of them inside another. `.` is the whole project. A missing one gives nothing. */
  under: string[];
  /** Names of folders that are not entered, at any depth below `under`. */
  skip: string[];
  /** Throw `too_large` past this many files. */
  maxFiles: number;
}

export interface SpawnOptions {
  /**
   * A `command` or an `install` has no standard input, no terminal, and `CI` set.
   * A `server` has its standard input held open and no `CI`, since dev servers quit or stop watching otherwise.
   */
  kind: 'command' | 'install' | 'server';
  env?: Record<string, string>;
  /**
   * For a `server`, in a sandbox that outlives its engine. The server that is there is ended first, unless this is set
   * and it has the same command and `env`: then it is taken over, and its output so far is given again.
   */
  adopt?: boolean;
  /** A port on the engine's 127.0.0.1, such as a database's, that the process must reach at that same address. */
  hostPort?: number;
  /** Gets standard output and standard error together, decoded. The sandbox keeps none of it. */
  onOutput(text: string): void;
}

export interface SandboxProcess {
  /**
   * The exit code, as soon as the shell exits. What it left in the background runs on until the sandbox stops.
   * It rejects with `closed` if this process lets go of it while it runs, or if another takes over or replaces a server.
   */
  readonly exited: Promise<number>;
  /** Ends the shell and all that it started, and waits for that. */
  kill(): Promise<void>;
}

export interface PreviewAddress {
  /** Where the dev server must listen. */
  host: string;
  port: number;
  /** Where a browser finds it. */
  url: string;
  /** What each request to a private preview must carry. They are never put in an event. */
  headers?: Record<string, string>;
}

/**
 * One project's files and processes. Paths are relative to the project, normalised, and use `/`.
 * A path that a symlink leads out of the project throws `outside_project`, and a refusal by the file system throws
 * `file_error`. If the sandbox itself is gone, every call throws `sandbox_lost`.
 */
export interface Sandbox {
  readonly id: string;
  /** The project's absolute path as commands see it. */
  readonly directory: string;

  /** Each path with its symlinks resolved. The file need not exist. */
  realPaths(paths: string[]): Promise<string[]>;
  readFiles(paths: string[], options: { maxBytes: number }): Promise<FileRead[]>;
  /** Creates missing folders. Each file is replaced whole or not at all. */
  writeFiles(files: ProjectFile[]): Promise<void>;
  /** Makes symlinks, in place of any file or link there. A target may be anything, since no call follows one outside. */
  writeLinks(links: ProjectLink[]): Promise<void>;
  /** Deletes files, folders with their contents, and symlinks themselves. Says for each path whether it existed. */
  deleteFiles(paths: string[]): Promise<boolean[]>;
  /** Lists files and symlinks in any order, without following the links. */
  scan(options: ScanOptions): Promise<FileInfo[]>;

  /** Runs a Bash command in the project's folder. */
  spawn(command: string, options: SpawnOptions): Promise<SandboxProcess>;

  /** An address for a dev server that is about to start: the same as last time, unless another program has taken it. */
  previewAddress(): Promise<PreviewAddress>;
  /** Sends a GET to the latest preview address. If nothing listens there, it rejects or gives a 502. */
  fetchPreview(path: string, options: { signal: AbortSignal }): Promise<Response>;

  /** A sandbox that outlives its engine must stop by itself this long from now, unless it is told another time first. */
  keepAlive(ms: number): Promise<void>;
  /** Lets go of it. One that outlives its engine goes on running until its time is up, and any other stops. */
  detach(): Promise<{ running: boolean }>;
  /** Ends every process of an idle project. `SandboxProvider.connect` then gives all of its files, or nothing. */
  stop(): Promise<void>;
  /** Ends every process and deletes the files. */
  destroy(): Promise<void>;
}

export interface CreateSandboxOptions {
  projectId: string;
  template: Template;
  /** Set if the store is in memory. No one can ask for the sandbox after the provider's `close`, or this process's `exit`. */
  forgottenAt?: 'close' | 'exit';
  /** Reports slow work, such as a template's first install, in words for the user. */
  onProgress(message: string): void;
  /**
   * For a backend that runs only so many sandboxes at once. Call it whenever this one is refused for that reason, now or
   * on waking later. The engine stops an idle sandbox and gives true, so that you can try again, or false if it has none.
   */
  makeRoom?: () => Promise<boolean>;
}

export interface ConnectOptions extends Pick<CreateSandboxOptions, 'makeRoom'> {
  /** Give nothing for a sandbox that would have to be woken, at a cost. */
  onlyIfAwake?: boolean;
}

export interface SandboxProvider {
  /** Set if its sandboxes cannot be given a `hostPort`. */
  readonly isRemote?: boolean;
  /** A new sandbox that holds the template's files and dependencies. A failure leaves nothing behind. */
  create(options: CreateSandboxOptions): Promise<Sandbox>;
  /** Returns nothing if the sandbox is gone. */
  connect(sandboxId: string, options?: ConnectOptions): Promise<Sandbox | undefined>;
  /** Cancels creations in progress and detaches from all sandboxes. */
  close(): Promise<void>;
}
