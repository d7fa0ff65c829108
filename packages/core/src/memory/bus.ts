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
      emitter.on(projectId, listener);
      return () => emitter.off(projectId, listener);
    },
    async close() {},
  };
}
