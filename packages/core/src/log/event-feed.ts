import { Wakeup } from '../async/wakeup.js';
import type { BuildEvent } from '../protocol/events.js';

/** One run's events. The run never waits for a reader, and each reader gets them all from the start. */
export class EventFeed {
  private readonly events: BuildEvent[] = [];
  private readonly wakeup = new Wakeup();
  private ended = false;

  push(event: BuildEvent): void {
    if (this.ended) return;
    this.events.push(event);
    this.wakeup.notify();
  }

  end(): void {
    this.ended = true;
    this.wakeup.notify();
  }

  async *read(): AsyncGenerator<BuildEvent> {
    for (let index = 0; index < this.events.length || !this.ended; ) {
      const event = this.events[index];
      if (event) {
        index++;
        yield event;
      } else {
        await this.wakeup.next();
      }
    }
  }
}
