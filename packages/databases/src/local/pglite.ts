import { type ChildProcess, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { notInstalled, unavailable } from '../errors.js';
import { Refusal } from './wire.js';

/** `pglite-main.ts`, bundled by the build. */
declare const PGLITE_PROGRAM: string;

const STOP_GRACE_MS = 10_000;
const KEPT_ERROR_CHARS = 500;

/** A PGlite in a child process. It has one session, and takes one request at a time. */
export class Pglite {
  readonly exited: Promise<void>;
  private readonly child: ChildProcess;
  private waiting?: { resolve(reply: Buffer): void; reject(error: unknown): void };
  private failure?: Error;

  private constructor(folder: string, purpose: string) {
    const args = ['--input-type=module', '--eval', PGLITE_PROGRAM, '--', folder, import.meta.url, purpose];
    const child = spawn(process.execPath, args, {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
      // It runs untrusted SQL, so it gets none of the host's variables.
      env: {},
    });
    let errors = '';
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      errors = (errors + text).slice(-KEPT_ERROR_CHARS);
    });
    child.on('message', (reply: Buffer | 'too large') =>
      reply === 'too large'
        ? this.waiting?.reject(new Refusal('54000', 'The result is over 100 MB. Select fewer rows or columns.'))
        : this.waiting?.resolve(reply),
    );
    this.child = child;
    this.exited = new Promise((resolve) => child.on('error', resolve).on('exit', resolve)).then(() => {
      this.failure = unavailable(new Error(`PGlite has stopped. ${errors}`.trim()));
      this.waiting?.reject(this.failure);
    });
  }

  /** `create` makes a database in an empty folder. */
  static async start(folder: string, purpose: 'create' | 'serve'): Promise<Pglite> {
    try {
      createRequire(import.meta.url).resolve('@electric-sql/pglite');
    } catch (cause) {
      throw notInstalled('@electric-sql/pglite', cause);
    }
    const pglite = new Pglite(folder, purpose);
    await pglite.nextReply();
    return pglite;
  }

  get hasStopped(): boolean {
    return this.failure !== undefined;
  }

  ask(request: Buffer): Promise<Buffer> {
    this.child.send(request, () => {});
    return this.nextReply();
  }

  async stop(): Promise<void> {
    const deadline = setTimeout(() => this.kill(), STOP_GRACE_MS);
    if (this.child.connected) this.child.disconnect();
    await this.exited.finally(() => clearTimeout(deadline));
  }

  /** What was committed is safe, as after any crash of PostgreSQL. */
  kill(): Promise<void> {
    this.child.kill('SIGKILL');
    return this.exited;
  }

  private nextReply(): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      this.waiting = { resolve, reject };
    });
  }
}
