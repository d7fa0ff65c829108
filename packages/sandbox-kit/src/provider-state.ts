import { setMaxListeners } from 'node:events';
import { BuildloopError, type Sandbox } from '@buildloop/core';

/** What a provider has open and in progress, so that `close` can let go of it all. */
export class ProviderState {
  private readonly controller = new AbortController();
  private readonly sandboxes = new Set<Sandbox>();
  private readonly pending = new Set<Promise<unknown>>();
  /** Aborts with a `closed` error. */
  readonly closed: AbortSignal = this.controller.signal;

  constructor() {
    setMaxListeners(0, this.closed);
  }

  /** The sandbox calls `onReleased` once it has been detached, stopped or destroyed. */
  open<Opened extends Sandbox>(make: (onReleased: () => void) => Opened): Opened {
    this.closed.throwIfAborted();
    const sandbox: Opened = make(() => void this.sandboxes.delete(sandbox));
    this.sandboxes.add(sandbox);
    return sandbox;
  }

  /** `close` waits for this work, and whatever it then fails with is reported as `closed`. */
  async track<T>(work: () => Promise<T>): Promise<T> {
    this.closed.throwIfAborted();
    const result = work();
    this.pending.add(result);
    try {
      return await result;
    } catch (error) {
      this.closed.throwIfAborted();
      throw error;
    } finally {
      this.pending.delete(result);
    }
  }

  async close(): Promise<void> {
    this.controller.abort(new BuildloopError('closed', 'The sandbox provider is closed.'));
    await Promise.all([...this.sandboxes].map((sandbox) => sandbox.detach()));
    await Promise.allSettled(this.pending);
  }
}
