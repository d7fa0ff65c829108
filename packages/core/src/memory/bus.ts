import { EventEmitter } from 'eventemitter3';
import type { BusMessage, EventBus } from '../ports/bus.js';

/** A bus within one process. */
export function memoryBus(): EventBus {
  const emitter = new EventEmitter<Record<string, [BusMessage]>>();
  return {
    publish(projectId, message) {
      emitter.emit(projectId, message);
    },
    async subscribe(projectId, listener) {
      const guarded = (message: BusMessage): void => {
        try {
          listener(message);
        } catch {
          // To the publisher and the other listeners, this is one more lost message.
        }
      };
      emitter.on(projectId, guarded);
      return () => emitter.off(projectId, guarded);
    },
    async close() {},
  };
}
