import type { ErrorCode } from '../protocol/errors.js';
import type { BodyOf, EntryBody, EventOf, RunOutcome } from '../protocol/events.js';
import type { ImagePart } from '../protocol/messages.js';
import { copyJson } from '../text/map-strings.js';
import type { RunState } from './run-state.js';

/** These are of one run alone. Any other failure would meet each waiting prompt in turn, and use it up. */
const OWN_FAULTS: (ErrorCode | undefined)[] = ['retry_limit', 'request_too_large'];

/** A prompt that came during a run. */
export interface WaitingMessage extends Omit<EventOf<'message_queued'>, 'type' | 'seq' | 'at' | 'idempotencyKey'> {
  /** It was waiting when the run was asked to stop, and so stops with it. */
  isAborted?: boolean;
  /** It has waited through a pause, so a plan that the user is yet to approve does not set it off. */
  wasPaused?: boolean;
}

/** What the user has sent, and the model has not been given. */
export interface Inbox {
  /** Oldest first. */
  waiting: WaitingMessage[];
  /** By the id of their message or run. */
  images: Map<string, ImagePart[]>;
}

export function emptyInbox(): Inbox {
  return { waiting: [], images: new Map() };
}

export function applyToInbox(inbox: Inbox, entry: EntryBody): void {
  const remove = (id?: string): void => {
    inbox.waiting = inbox.waiting.filter(({ messageId }) => messageId !== id);
  };
  switch (entry.type) {
    case 'message_queued': {
      const { messageId, delivery, prompt, mode, selection, model, actor } = entry;
      inbox.waiting.push(copyJson({ messageId, delivery, prompt, mode, selection, model, actor }));
      break;
    }
    case 'images_attached':
      inbox.images.set(entry.messageId, copyJson(entry.images));
      break;
    case 'run_started':
      remove(entry.runId);
      break;
    case 'user_message':
      remove(entry.messageId);
      break;
    case 'message_dropped':
      remove(entry.messageId);
      inbox.images.delete(entry.messageId);
      break;
    case 'queue_paused':
      for (const message of inbox.waiting) message.wasPaused = true;
      break;
    case 'abort_requested':
      for (const message of inbox.waiting) message.isAborted = true;
      break;
  }
}

export function takeImages({ images }: Inbox, id: string): ImagePart[] {
  const taken = images.get(id) ?? [];
  images.delete(id);
  return taken;
}

export function isInInbox({ waiting }: Inbox, id: string): boolean {
  return waiting.some(({ messageId }) => messageId === id);
}

/** The oldest message for the run in progress. One that is being stopped takes none. */
export function nextSteering({ inbox, run }: { inbox: Inbox; run: RunState }): WaitingMessage | undefined {
  return run.abortRequested ? undefined : inbox.waiting.find(({ delivery }) => delivery === 'next_step');
}

/** What follows a run's end: the messages that stop with it, and the start of the next run or a pause. */
export function afterRun({ inbox, run }: { inbox: Inbox; run: RunState }, { status, error }: RunOutcome): EntryBody[] {
  // With no request, it is the engine that is closing.
  const dropsAll = status === 'aborted' && !run.abortRequested;
  const dropped = inbox.waiting.filter(({ isAborted }) => isAborted || dropsAll);
  const entries = dropped.map(
    ({ messageId }): EntryBody => ({ type: 'message_dropped', messageId, reason: 'aborted' }),
  );

  const kept = inbox.waiting.filter((message) => !dropped.includes(message));
  const hasFailed = (status === 'blocked' || status === 'failed') && !OWN_FAULTS.includes(error?.code);
  const next = hasFailed ? [] : startOfNext(kept.filter(({ wasPaused }) => !wasPaused || run.mode !== 'plan'));
  return [...entries, ...(next.length === 0 && kept.length > 0 ? [{ type: 'queue_paused' } as const] : next)];
}

/** The entry that starts the next of some waiting messages, if there is one. */
export function startOfNext(waiting: WaitingMessage[]): BodyOf<'run_started'>[] {
  // A steering message that came too late is about the work just done, so it goes first.
  const next = waiting.find(({ delivery }) => delivery === 'next_step') ?? waiting[0];
  if (!next) return [];
  const { messageId: runId, delivery: _delivery, wasPaused: _wasPaused, ...fields } = next;
  return [{ type: 'run_started', runId, ...fields }];
}
