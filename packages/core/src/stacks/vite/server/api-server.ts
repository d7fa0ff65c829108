import { type IncomingMessage, type ServerResponse, request as send } from 'node:http';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type { Fault, Probed } from '../backend/control.js';
import { API_FOLDER, type ApiBundle } from './api-bundle.js';

const MAX_FAULTS = 20;
/** A thread that has worked this long on one thing, with a request waiting, is in a loop that never ends. */
const HUNG_MS = 15_000;
/** It covers a wait for the database. */
const LOAD_MS = 60_000;
/** For the requests that are under way when the code changes. */
const RETIRE_MS = 2_000;

/** What a worker says. */
export type Notice = { port: number } | { fault: Fault } | Probed | { isAlive: true };

interface Thread {
  buildId: number;
  worker: Worker;
  /** Its port, or why it does not start. */
  started: Promise<number | Fault>;
}

/** The backend on one database. It runs in a worker thread, which new code replaces, and with it all its timers and pools. */
export class ApiServer {
  /** The first that it has met. */
  readonly faults: Fault[] = [];
  private readonly bundle: Pick<ApiBundle, 'current'>;
  private readonly options: { env: NodeJS.ProcessEnv; copyId?: string };
  private thread?: Thread;
  private isStopped = false;

  constructor(bundle: ApiServer['bundle'], options: ApiServer['options']) {
    this.bundle = bundle;
    this.options = options;
  }

  /** Gives why the latest code does not start. */
  async load(): Promise<Fault[]> {
    const found = await this.ready();
    return Array.isArray(found) ? found : [];
  }

  async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const found = await this.ready();
    if (Array.isArray(found)) {
      const isOutage = found.some(({ kind }) => kind === 'outage');
      const message = isOutage ? "The app's database is temporarily unavailable." : "The app's server does not start.";
      return answer(response, isOutage ? 503 : 500, { message });
    }
    const { worker, port } = found;
    const { method, url: path } = request;
    // A server that is asked to close does so before it has read a body that it refuses, and its answer is lost.
    const headers = { ...request.headers, connection: 'keep-alive' };
    const inner = send({ host: '127.0.0.1', port, method, path, headers, agent: false }, (reply) => {
      clearInterval(watch);
      const { connection: _connection, ...rest } = reply.headers;
      pipeline(reply, response.writeHead(reply.statusCode ?? 500, rest), () => {});
    });
    let isAlive = true;
    const watch = setInterval(() => {
      if (!isAlive) {
        this.note({ kind: 'error', message: `${method} ${path} hangs the server, as in a loop that never ends.` });
        if (this.thread?.worker === worker) this.thread = undefined;
        void worker.terminate();
      }
      isAlive = false;
      void ask(worker, 'isAlive').then(() => {
        isAlive = true;
      });
    }, HUNG_MS);
    inner.on('error', () => response.headersSent || answer(response, 500, { message: "The app's server stopped." }));
    response.on('close', () => {
      clearInterval(watch);
      inner.destroy();
      request.unpipe().resume();
    });
    request.pipe(inner);
  }

  async probe(): Promise<Probed> {
    const notice = this.thread && (await ask(this.thread.worker, 'exposures'));
    if (!notice || !('exposures' in notice)) throw new Error("The app's server stopped while its reads were replayed.");
    return notice;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.thread?.worker.terminate();
  }

  private async ready(): Promise<{ worker: Worker; port: number } | Fault[]> {
    const { id, faults } = await this.bundle.current();
    for (const fault of faults) this.note(fault);
    if (faults.length > 0 || this.isStopped) return faults;
    if (this.thread?.buildId !== id) {
      const { worker } = this.thread ?? {};
      setTimeout(() => worker?.terminate(), RETIRE_MS);
      this.thread = this.start(id);
    }
    const { worker, started } = this.thread;
    const outcome = await started;
    return typeof outcome === 'number' ? { worker, port: outcome } : [outcome];
  }

  private start(buildId: number): Thread {
    const { env, copyId } = this.options;
    const worker = new Worker(resolve(API_FOLDER, 'worker.mjs'), { env, execArgv: [], workerData: { copyId } });
    worker.setMaxListeners(0);
    let last: Fault = { kind: 'error', message: "The server's code does not finish loading." };
    const deadline = setTimeout(() => worker.terminate(), LOAD_MS);
    const started = new Promise<number | Fault>((settle) => {
      worker.on('message', (notice: Notice) => {
        if ('port' in notice) settle(notice.port);
        if ('fault' in notice) last = this.note(notice.fault);
      });
      worker.on('error', ({ message }: Error) => {
        last = this.note({ kind: 'error', message });
      });
      worker.on('exit', () => {
        if (this.thread?.worker === worker) this.thread = undefined;
        settle(last);
      });
    }).finally(() => clearTimeout(deadline));
    return { buildId, worker, started };
  }

  private note(fault: Fault): Fault {
    const { path, line, message } = fault;
    console.error(`[server] ${path ? `${[path, line].filter(Boolean).join(':')}: ` : ''}${message}`);
    const isNew = !this.faults.some((known) => known.message === message);
    if (isNew && this.faults.filter(({ kind }) => kind === fault.kind).length < MAX_FAULTS) this.faults.push(fault);
    return fault;
  }
}

export function answer(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Gives nothing if the worker ends first. */
function ask(worker: Worker, question: 'isAlive' | 'exposures'): Promise<Notice | undefined> {
  return new Promise((resolve) => {
    const onMessage = (notice: Notice | number): void => {
      if (typeof notice === 'object' && !(question in notice)) return;
      worker.off('message', onMessage).off('exit', onMessage);
      resolve(typeof notice === 'object' ? notice : undefined);
    };
    worker.on('message', onMessage).on('exit', onMessage).postMessage(question);
  });
}
