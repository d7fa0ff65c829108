import { foldersAbove } from '../files/paths.js';
import type { FileInfo, FileRead, Sandbox, SandboxProcess, SandboxProvider, SpawnOptions } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';

/**
 * A callback that returns the output and exit code of a command in a `memorySandbox()`. Return `undefined` to use the
 * default result.
 */
export type CommandHandler = (
  command: string,
  context: { kind: SpawnOptions['kind']; sandbox: Sandbox; signal: AbortSignal },
) => { output?: string; exitCode?: number } | undefined | Promise<{ output?: string; exitCode?: number } | undefined>;

/** Options for `memorySandbox()`. */
export interface MemorySandboxOptions {
  /** Files to add to each new sandbox on top of the template's files, by path. */
  files?: Record<string, string | Uint8Array>;
  /**
   * A callback that supplies the result of each command. If you omit the callback or it returns `undefined`, an install
   * succeeds, the dev server keeps running, and any other command fails with exit code 127. Returning a result for the
   * dev server's command makes the dev server exit.
   */
  onCommand?: CommandHandler;
}

/**
 * Creates a fake sandbox provider for unit tests. Files are kept in memory, no command is executed, and the preview URL
 * serves nothing.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { memorySandbox } from '@buildloop/core/testing';
 *
 * const sandbox = memorySandbox({ onCommand: (command) => (command === 'npm test' ? { output: 'ok' } : undefined) });
 * const builder = new Orchestrator({ models, sandbox, checks: false });
 * ```
 */
export function memorySandbox(options: MemorySandboxOptions = {}): SandboxProvider {
  const sandboxes = new Map<string, Sandbox>();
  let created = 0;
  return {
    async create({ template }) {
      const id = `memory-${++created}`;
      const sandbox = new MemorySandbox(id, options.onCommand, () => sandboxes.delete(id));
      const extra = Object.entries(options.files ?? {}).map(([path, content]) => ({
        path,
        bytes: Buffer.from(content),
      }));
      await sandbox.writeFiles([...template.files, ...extra]);
      await sandbox.writeLinks(template.links ?? []);
      sandboxes.set(id, sandbox);
      return sandbox;
    },
    async connect(id) {
      return sandboxes.get(id);
    },
    async close() {
      await Promise.all([...sandboxes.values()].map((sandbox) => sandbox.stop()));
    },
  };
}

const KILLED = 137;
const isUnder = (path: string, folder: string): boolean => folder === '.' || `${path}/`.startsWith(`${folder}/`);

type Files = Map<string, { bytes: Uint8Array; version: string; mode: number; target?: string }>;

class MemorySandbox implements Sandbox {
  readonly id: string;
  readonly directory = '/app';
  private readonly onCommand?: CommandHandler;
  private readonly onDestroy: () => void;
  /** Absent once destroyed. */
  private contents?: Files = new Map();
  /** All that have ever held a file, which spares a search of the files for any other path. */
  private readonly folders = new Set(['.']);
  private readonly processes = new Set<AbortController>();
  private writes = 0;
  private servers = 0;

  constructor(id: string, onCommand: CommandHandler | undefined, onDestroy: () => void) {
    this.id = id;
    this.onCommand = onCommand;
    this.onDestroy = onDestroy;
  }

  realPaths: Sandbox['realPaths'] = async (paths) => {
    this.assertExists();
    return paths;
  };

  readFiles: Sandbox['readFiles'] = async (paths, { maxBytes }) =>
    paths.map((path): FileRead => {
      const bytes = this.files.get(path)?.bytes;
      if (!bytes) return { kind: this.pathsUnder(path).length > 0 ? 'directory' : 'missing' };
      return bytes.length > maxBytes
        ? { kind: 'too_large', size: bytes.length }
        : { kind: 'file', bytes: new Uint8Array(bytes) };
    });

  writeFiles: Sandbox['writeFiles'] = async (files) => {
    for (const { path, bytes, mode = this.files.get(path)?.mode ?? 0o644 } of files) {
      const clash =
        !this.files.has(path) &&
        (foldersAbove(path).find((other) => this.files.has(other)) ?? this.pathsUnder(path)[0]);
      if (clash) throw new BuildloopError('file_error', `Cannot write ${path}: ${clash} is in the way.`);
      this.put(path, { bytes: new Uint8Array(bytes), mode });
    }
  };

  /** They are listed, but lead nowhere. */
  writeLinks: Sandbox['writeLinks'] = async (links) => {
    for (const { path, target } of links) {
      this.put(path, { bytes: Buffer.from(target), mode: 0o777, target });
    }
  };

  deleteFiles: Sandbox['deleteFiles'] = async (paths) =>
    paths.map((path) => this.pathsUnder(path).map((file) => this.files.delete(file)).length > 0);

  scan: Sandbox['scan'] = async ({ under, skip, maxFiles }) => {
    const isListed = (path: string, root: string): boolean =>
      isUnder(path, root) &&
      !path
        .split('/')
        .slice(root === '.' ? 0 : root.split('/').length, -1)
        .some((name) => skip.includes(name));
    const found = [...this.files]
      .filter(([path]) => under.some((root) => isListed(path, root)))
      .map(
        ([path, { bytes, ...info }]): FileInfo => ({
          path,
          kind: info.target === undefined ? 'file' : 'symlink',
          size: bytes.length,
          ...info,
        }),
      );
    if (found.length > maxFiles) throw new BuildloopError('too_large', `There are more than ${maxFiles} files.`);
    return found;
  };

  async spawn(command: string, options: SpawnOptions): Promise<SandboxProcess> {
    this.assertExists();
    const controller = new AbortController();
    this.processes.add(controller);
    const killed = new Promise<number>((resolve) => controller.signal.addEventListener('abort', () => resolve(KILLED)));
    const exited = Promise.race([killed, this.answer(command, options, controller.signal, killed)]);
    const ended = exited.catch(() => {}).then(() => this.processes.delete(controller));
    const kill = async (): Promise<void> => {
      controller.abort();
      await ended;
    };
    return { exited, kill };
  }

  previewAddress: Sandbox['previewAddress'] = async () => {
    this.assertExists();
    return { host: '127.0.0.1', port: 8080, url: `http://${this.id}.invalid` };
  };

  fetchPreview: Sandbox['fetchPreview'] = async () => {
    this.assertExists();
    if (this.servers === 0) throw new Error('No dev server is running.');
    return new Response(this.files.get('index.html')?.bytes);
  };

  keepAlive: Sandbox['keepAlive'] = async () => void this.assertExists();

  detach: Sandbox['detach'] = () => this.stop().then(() => ({ running: false }));

  async stop(): Promise<void> {
    for (const controller of this.processes) controller.abort();
  }

  async destroy(): Promise<void> {
    await this.stop();
    this.contents = undefined;
    this.onDestroy();
  }

  private async answer(
    command: string,
    options: SpawnOptions,
    signal: AbortSignal,
    killed: Promise<number>,
  ): Promise<number> {
    const { kind, onOutput } = options;
    const answer = await this.onCommand?.(command, { kind, sandbox: this, signal });
    if (signal.aborted) return KILLED;
    if (answer) {
      onOutput(answer.output ?? '');
      return answer.exitCode ?? 0;
    }
    if (kind === 'install') return 0;
    if (kind === 'command') {
      onOutput('The in-memory sandbox runs no commands. Answer this one with its onCommand option.');
      return 127;
    }
    this.servers++;
    onOutput('A stand-in for the dev server is at http://127.0.0.1:8080\n');
    return killed.finally(() => this.servers--);
  }

  private get files(): Files {
    return this.assertExists();
  }

  private assertExists(): Files {
    if (!this.contents) throw new BuildloopError('sandbox_lost', `The sandbox ${this.id} was destroyed.`);
    return this.contents;
  }

  private put(path: string, file: { bytes: Uint8Array; mode: number; target?: string }): void {
    this.files.set(path, { ...file, version: String(++this.writes) });
    for (const folder of foldersAbove(path)) this.folders.add(folder);
  }

  private pathsUnder(folder: string): string[] {
    if (!this.folders.has(folder)) return this.files.has(folder) ? [folder] : [];
    return [...this.files.keys()].filter((path) => isUnder(path, folder));
  }
}
