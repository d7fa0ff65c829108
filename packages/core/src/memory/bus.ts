import { EventEmitter } from 'eventemitter3';
import type { BusMessage, EventBus } from '../ports/bus.js';

/**
 * Creates an event bus that works within one process. This is the default `bus` of an `Orchestrator`.
 *
 * @example
 * ```ts
 * import { memoryBus, Orchestrator } from '@buildloop/core';
 *
 * const builder = new Orchestrator({ models, sandbox, bus: memoryBus() });
 * ```
 */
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
