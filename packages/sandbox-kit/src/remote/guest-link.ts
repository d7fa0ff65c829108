import { BuildloopError, type ErrorCode } from '@buildloop/core';
import { MAX_LINE_CHARS, type Notice, type Request } from '../guest/protocol.js';
import type { Guest, Machine } from './machine.js';
import { type Reply, replySchema } from './replies.js';

const GUEST_CODES: string[] = ['outside_project', 'file_error', 'too_large', 'sandbox_lost'] satisfies ErrorCode[];
const MAX_MESSAGE_CHARS = 2_000;

/** The guest ended, or spoke nonsense, before it had answered. The machine may well be there still. */
export class BrokenLink extends Error {}

interface Caller {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onNotice?(notice: Notice): void;
}

/** Requests to one guest, and their replies. */
export class GuestLink {
  private readonly machine: Machine;
  private readonly onClosed: () => void;
  private readonly callers = new Map<number, Caller>();
  private starting?: Promise<Guest>;
  private guest?: Guest;
  private nextId = 0;
  private partialLine = '';
  private isClosed = false;

  constructor(machine: Machine, onClosed: () => void) {
    this.machine = machine;
    this.onClosed = onClosed;
  }

  get takesMore(): boolean {
    return !this.isClosed && Boolean(this.guest?.write);
  }

  /** The first request starts the guest. Send another only if it `takesMore`. */
  send(request: Request, onNotice?: Caller['onNotice']): Promise<unknown> {
    const id = this.nextId++;
    const line = `${JSON.stringify({ id, ...request })}\n`;
    return new Promise((resolve, reject) => {
      this.callers.set(id, { resolve, reject, onNotice });
      if (this.starting) this.guest?.write?.(line);
      else void this.start(line);
    });
  }

  /** Closes it if nobody waits for a reply. */
  closeIfIdle(): void {
    if (this.callers.size === 0) this.close(undefined);
  }

  /** Those who wait for a reply get `error`. */
  close(error: unknown): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.partialLine = '';
    for (const { reject } of this.callers.values()) reject(error);
    this.callers.clear();
    this.starting?.then(
      (guest) => guest.close(),
      () => {},
    );
    this.onClosed();
  }

  private async start(line: string): Promise<void> {
    try {
      this.starting = this.machine.startGuest(line, (text) => this.read(text));
      this.guest = await this.starting;
      this.close(new BrokenLink((await this.guest.ended).slice(-MAX_MESSAGE_CHARS).trim()));
    } catch (error) {
      this.close(error);
    }
  }

  private read(text: string): void {
    const pieces = text.split('\n');
    const rest = pieces.pop();
    for (const piece of pieces) {
      if (this.isClosed) return;
      const reply = parse(this.partialLine + piece);
      this.partialLine = '';
      if (reply) this.deliver(reply);
      else this.close(new BrokenLink("The sandbox's reply could not be read."));
    }
    if (!this.isClosed) this.partialLine += rest;
    if (this.partialLine.length > MAX_LINE_CHARS) this.close(new BrokenLink("The sandbox's reply was too long."));
  }

  private deliver(reply: Reply): void {
    const caller = this.callers.get(reply.id);
    if ('output' in reply || 'started' in reply) {
      caller?.onNotice?.(reply);
      return;
    }
    this.callers.delete(reply.id);
    if ('error' in reply) {
      const code = GUEST_CODES.includes(reply.error.code) ? (reply.error.code as ErrorCode) : 'sandbox_unavailable';
      caller?.reject(new BuildloopError(code, reply.error.message.slice(0, MAX_MESSAGE_CHARS)));
    } else {
      caller?.resolve(reply.result);
    }
  }
}

function parse(line: string): Reply | undefined {
  try {
    return replySchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
