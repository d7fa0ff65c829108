import type { BuildEvent } from '@buildloop/core';
import { failureOf } from './errors.js';

interface EventStreamOptions {
  publish(event: BuildEvent): Promise<BuildEvent>;
  isAllowed(): Promise<boolean>;
  checkEveryMs: number;
  /** Ends the stream. */
  signal: AbortSignal;
  onError(error: unknown): void;
  onEnd(): void;
}

/** One client's events. They are read only as fast as it takes them, and only while it has the right to. */
export class EventStream {
  private readonly source: AsyncIterator<BuildEvent>;
  private readonly options: EventStreamOptions;
  private readonly timer: NodeJS.Timeout;
  private interrupt?: () => void;
  private isEnded = false;

  constructor(source: AsyncIterable<BuildEvent>, options: EventStreamOptions) {
    this.source = source[Symbol.asyncIterator]();
    this.options = options;
    const check = (): void => void options.isAllowed().then((isAllowed) => isAllowed || this.end(), this.fail);
    this.timer = setInterval(check, options.checkEveryMs).unref();
    options.signal.addEventListener('abort', this.end);
  }

  /** Gives nothing at the end. A fault ends it too: the client resumes, and is then told of one that lasts. */
  next(): Promise<BuildEvent | undefined> {
    return new Promise((resolve) => {
      if (this.isEnded) return resolve(undefined);
      this.interrupt = () => resolve(undefined);
      this.source
        .next()
        .then(async ({ done, value }) => (done ? this.end() : resolve(await this.options.publish(value))))
        .catch(this.fail);
    });
  }

  readonly end = (): void => {
    if (this.isEnded) return;
    this.isEnded = true;
    clearInterval(this.timer);
    this.options.signal.removeEventListener('abort', this.end);
    this.options.onEnd();
    this.interrupt?.();
    this.source.return?.().catch(() => {});
  };

  private readonly fail = (error: unknown): void => {
    if (!this.isEnded) failureOf(error, this.options.onError);
    this.end();
  };
}
