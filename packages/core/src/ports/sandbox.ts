/** A file with its content. */
export interface ProjectFile {
  /** The file's relative path, with `/` between folders. */
  path: string;
  /** The file's content. */
  bytes: Uint8Array;
  /**
   * The file's permission bits, up to `0o777`. If this field is absent, an existing file keeps its mode and a new file
   * gets `0o644`.
   */
  mode?: number;
}

/** A symlink in a project. */
export interface ProjectLink {
  /** The symlink's path, relative to the project's root. */
  path: string;
  /** The path that the symlink points to. */
  target: string;
}

/** The files and the install command that a new project starts from. */
export interface Template {
  /**
   * The template's id: up to 50 lower-case letters, digits and hyphens. The id changes whenever any other field
   * changes, so providers can use it as a cache key.
   */
  id: string;
  /** The template's files. */
  files: ProjectFile[];
  /** The template's symlinks. */
  links?: ProjectLink[];
  /**
   * The command that installs the dependencies. A provider should run it once for each template, not once for each
   * project.
   */
  installCommand: string;
  /** The image to start from instead of the provider's default image. Only providers that run images use this field. */
  image?: string;
}

/**
 * The result of reading one path: the file's bytes, the size of a file that is too large, or the reason that there is
 * no file to read. `special` means a socket, pipe or device.
 */
export type FileRead =
  | { kind: 'file'; bytes: Uint8Array }
  | { kind: 'too_large'; size: number }
  | { kind: 'missing' | 'directory' | 'special' };

/** Information about a file or a symlink in a sandbox. */
export interface FileInfo {
  /** The path, relative to the project's root. */
  path: string;
  /** Whether the path is a regular file or a symlink. */
  kind: 'file' | 'symlink';
  /** The size in bytes. */
  size: number;
  /** The permission bits, up to `0o777`. */
  mode: number;
  /** A symlink's target, unresolved. */
  target?: string;
  /** An opaque value that changes after each write and each change of mode. */
  version: string;
}

/** Options for `Sandbox.scan()`. */
export interface ScanOptions {
  /**
   * The folders or files to list. None of them may be inside another. `.` is the whole project, and a path that does
   * not exist is ignored.
   */
  under: string[];
  /** The names of folders to skip, at any depth below `under`. */
  skip: string[];
  /** The maximum number of files. If there are more, the scan throws `too_large`. */
  maxFiles: number;
}

/** Options for `Sandbox.spawn()`. */
export interface SpawnOptions {
  /**
   * The kind of process. A `command` or an `install` has no standard input and no terminal, and has `CI` set. A
   * `server` has an open standard input and no `CI`, because dev servers otherwise exit or stop watching files.
   */
  kind: 'command' | 'install' | 'server';
  /** Additional environment variables for the process. */
  env?: Record<string, string>;
  /**
   * Whether to take over a server that is already running. This option applies to a `server` in a sandbox that outlives
   * the engine's process. If `true` and the running server has the same command and `env`, the sandbox reuses the
   * server and replays its output so far. Otherwise the sandbox stops the running server first.
   */
  adopt?: boolean;
  /**
   * A port on the engine's 127.0.0.1, such as a database's port. The process must be able to reach the port at that
   * same address.
   */
  hostPort?: number;
  /**
   * Called with the decoded text of standard output and standard error, combined. The sandbox does not store the
   * output.
   */
  onOutput(text: string): void;
}

/** A process that is running in a sandbox. */
export interface SandboxProcess {
  /**
   * Resolves with the exit code as soon as the shell exits. Background processes keep running until the sandbox stops.
   * Rejects with `closed` if the engine detaches while the process is running, or if another engine process adopts or
   * replaces the server.
   */
  readonly exited: Promise<number>;
  /** Kills the shell and every process that it started, and waits for them to exit. */
  kill(): Promise<void>;
}

/** The address of a sandbox's dev server, inside and outside the sandbox. */
export interface PreviewAddress {
  /** The host on which the dev server must listen. */
  host: string;
  /** The port on which the dev server must listen. */
  port: number;
  /** The URL at which a browser reaches the dev server. */
  url: string;
  /** Headers that every request to a private preview must include. The engine never puts them in an event. */
  headers?: Record<string, string>;
}

/**
 * One project's files and processes. Paths are normalized, relative to the project's root, and separated by `/`. A
 * method throws `outside_project` if a symlink leads a path out of the project, and `file_error` if the file system
 * rejects the operation. If the sandbox no longer exists, every method throws `sandbox_lost`.
 */
export interface Sandbox {
  /** The sandbox's id, which `SandboxProvider.connect()` accepts. */
  readonly id: string;
  /** The absolute path of the project's folder, as commands in the sandbox see it. */
  readonly directory: string;

  /** Returns each path with its symlinks resolved. The files do not have to exist. */
  realPaths(paths: string[]): Promise<string[]>;
  /** Reads files, and returns one result for each path, in order. A file over `maxBytes` is reported as `too_large`. */
  readFiles(paths: string[], options: { maxBytes: number }): Promise<FileRead[]>;
  /** Writes files, and creates any missing folders. Each file is replaced atomically. */
  writeFiles(files: ProjectFile[]): Promise<void>;
  /**
   * Creates symlinks, replacing any file or symlink at the same path. Any target is allowed, because no method follows
   * a symlink out of the project.
   */
  writeLinks(links: ProjectLink[]): Promise<void>;
  /**
   * Deletes files, folders with their contents, and symlinks without following them. Returns whether each path existed.
   */
  deleteFiles(paths: string[]): Promise<boolean[]>;
  /** Lists files and symlinks in any order, without following the symlinks. */
  scan(options: ScanOptions): Promise<FileInfo[]>;

  /** Starts a Bash command in the project's folder. */
  spawn(command: string, options: SpawnOptions): Promise<SandboxProcess>;

  /**
   * Returns the address for a dev server that is about to start. The address is the same as last time, unless another
   * program has taken it.
   */
  previewAddress(): Promise<PreviewAddress>;
  /**
   * Sends a GET request to the latest preview address. If no server is listening, the method rejects or returns a 502
   * response.
   */
  fetchPreview(path: string, options: { signal: AbortSignal }): Promise<Response>;

  /**
   * Sets the sandbox's timeout. A sandbox that outlives the engine's process must stop by itself `ms` milliseconds from
   * now, unless a later call sets another timeout.
   */
  keepAlive(ms: number): Promise<void>;
  /**
   * Disconnects from the sandbox, and returns whether the sandbox is still running. A sandbox that outlives the
   * engine's process keeps running until its timeout. Any other sandbox stops.
   */
  detach(): Promise<{ running: boolean }>;
  /**
   * Stops all processes of an idle project. Afterwards, `SandboxProvider.connect()` must return either a sandbox with
   * all of its files or `undefined`.
   */
  stop(): Promise<void>;
  /** Stops all processes and deletes the sandbox's files. */
  destroy(): Promise<void>;
}

/** Options for `SandboxProvider.create()`. */
export interface CreateSandboxOptions {
  /** The id of the project that the sandbox is for. */
  projectId: string;
  /** The template whose files and dependencies the sandbox starts with. */
  template: Template;
  /**
   * Set if the engine's store is in memory, so the sandbox's id will be lost. With `close`, nothing can reconnect to
   * the sandbox after the provider closes. With `exit`, nothing can reconnect after this process exits.
   */
  forgottenAt?: 'close' | 'exit';
  /** Call this function with a message for the user during slow work, such as a template's first install. */
  onProgress(message: string): void;
  /**
   * Asks the engine to stop an idle sandbox. Call this function whenever the backend rejects this sandbox because of
   * its concurrency limit, during creation or when the sandbox wakes later. Resolves with `true` if a sandbox was
   * stopped and you can retry, and with `false` if none was idle.
   */
  makeRoom?: () => Promise<boolean>;
}

/** Options for `SandboxProvider.connect()`. */
export interface ConnectOptions extends Pick<CreateSandboxOptions, 'makeRoom'> {
  /** If `true`, `connect()` must return `undefined` instead of waking a sandbox at a cost. */
  onlyIfAwake?: boolean;
}

/** Creates sandboxes and reconnects to them. Test a custom provider with `sandboxConformance()`. */
export interface SandboxProvider {
  /** Whether the sandboxes run on another machine, and so cannot support `hostPort`. */
  readonly isRemote?: boolean;
  /**
   * Creates a sandbox that contains the template's files and dependencies. If creation fails, the provider must leave
   * nothing behind.
   */
  create(options: CreateSandboxOptions): Promise<Sandbox>;
  /** Reconnects to a sandbox. Returns `undefined` if the sandbox no longer exists. */
  connect(sandboxId: string, options?: ConnectOptions): Promise<Sandbox | undefined>;
  /** Cancels the creations in progress, and detaches from all sandboxes. */
  close(): Promise<void>;
}
