import type { BuildEvent } from '../protocol/events.js';
import type { QueuedView } from './view.js';

/** The messages that wait, after one more event. */
export function reduceQueued(queued: QueuedView[], event: BuildEvent): QueuedView[] {
  if (event.type === 'message_queued') {
    const { messageId, prompt, delivery, mode } = event;
    return [...queued, { messageId, prompt, delivery, ...(mode && { mode }) }];
  }
  const message = queuedFor(queued, event);
  if (!message) return queued;
  return event.type === 'images_attached'
    ? queued.with(queued.indexOf(message), { ...message, images: event.images })
    : queued.filter((other) => other !== message);
}

/** The waiting message that an event delivers, drops or adds images to. */
export function queuedFor(queued: QueuedView[], event: BuildEvent): QueuedView | undefined {
  const id = event.type === 'run_started' ? event.runId : 'messageId' in event && event.messageId;
  return queued.find(({ messageId }) => messageId === id);
}
