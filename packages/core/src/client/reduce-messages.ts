import type { BuildEvent, EventOf } from '../protocol/events.js';
import type { CallView, MessageView, ProjectView, QueuedView } from './view.js';

/** The conversation after one more event. Only its last message ever changes. */
export function reduceMessages({ messages, queued, run }: ProjectView, event: BuildEvent): MessageView[] {
  const waiting = queuedFor(queued, event);
  switch (event.type) {
    case 'run_started': {
      const { seq: id, prompt: text, runId, mode, planId, selection, at } = event;
      return withPrompt(messages, { id, text, runId, ...defined({ mode, planId, selection, at }) }, waiting);
    }
    case 'user_message':
      return event.messageId
        ? withPrompt(messages, { text: event.prompt ?? '', steering: true, ...defined({ at: event.at }) }, waiting)
        : withoutDraft(messages);
    case 'images_attached':
      return waiting ? messages : inLast(messages, { images: event.images });
    case 'check_failed':
      return inLast(messages, { failedCheck: { name: event.name, output: event.output } });
    case 'plan':
      // An earlier plan is offered again under its own id.
      return event.planId === run?.id ? inLast(messages, { proposes: event.planId }) : messages;
    case 'run_finished': {
      const { status, error } = event;
      const settled = withoutDraft(messages);
      return status === 'completed' ? settled : inLast(settled, { outcome: { status, ...(error && { error }) } });
    }
    case 'file_streaming_chunk': {
      const { callId, path, delta } = event;
      return inCall(messages, callId, ({ file }) => ({ file: { path, content: (file?.content ?? '') + delta } }));
    }
    case 'text':
    case 'thinking':
      return inReply(messages, (reply) => ({ [event.type]: reply[event.type] + event.delta }));
    case 'tool_call_start':
      return withCall(messages, { callId: event.callId, name: event.name, status: 'writing', output: '' });
    case 'tool_call': {
      const { callId, name, input } = event;
      return withCall(messages, { callId, name, input, status: 'running', output: '' });
    }
    case 'step_finished':
      return inReply(messages, (reply) => finished(reply, event));
    case 'tool_output':
      return inCall(messages, event.callId, ({ output }) => ({ output: output + event.delta }));
    case 'subagent_progress':
      return inCall(messages, event.callId, ({ progress }) => ({
        progress: { ...progress, [event.index]: event.message },
      }));
    case 'tool_result': {
      const { callId, output, images, isError, denied } = event;
      const status = denied ? 'denied' : !isError ? 'done' : run?.isStopping ? 'stopped' : 'failed';
      const result = { status, output, ...(images && { images }) } as const;
      return inCall(withoutDraft(messages), callId, () => result);
    }
    case 'approval_requested': {
      const { type: _type, seq: _seq, at: _at, ...approval } = event;
      return inCall(withCallsMoved(messages, 'running', 'waiting'), event.callId, () => ({ approval }));
    }
    case 'approval_decided':
    case 'approval_expired': {
      const decision = event.type === 'approval_decided' ? event.decision : 'deny';
      return mapLastCalls(messages, (call) =>
        call.approval?.approvalId === event.approvalId
          ? { ...call, approval: { ...call.approval, decision }, ...(decision === 'deny' && { status: 'denied' }) }
          : call,
      );
    }
    case 'calls_released':
      return withCallsMoved(messages, 'waiting', 'running');
    case 'step_discarded':
    case 'run_parked':
    case 'run_resumed':
      return withoutDraft(messages);
    default:
      return messages;
  }
}

/** A view is plain data, so it has no field that JSON would drop. */
function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}

/** Ids count on from the number of the run's first entry, so they do not depend on which earlier runs a view holds. */
function blank(before: MessageView[]): MessageView {
  return { id: (before.at(-1)?.id ?? 0) + 1, role: 'assistant', text: '', thinking: '', calls: [], streaming: true };
}

function withPrompt(messages: MessageView[], prompt: Partial<MessageView>, waiting?: QueuedView): MessageView[] {
  const before = withoutDraft(messages);
  const attached = defined({ images: waiting?.images, selection: waiting?.selection });
  return [...before, { ...blank(before), role: 'user', streaming: false, ...prompt, ...attached }];
}

function inLast(messages: MessageView[], change: Partial<MessageView>): MessageView[] {
  const last = messages.at(-1);
  return last ? messages.with(-1, { ...last, ...change }) : messages;
}

function withCallsMoved(messages: MessageView[], from: CallView['status'], status: CallView['status']): MessageView[] {
  const calls = messages.at(-1)?.calls.map((call) => (call.status === from ? { ...call, status } : call));
  return inLast(messages, { calls });
}

/** Changes the reply that is streaming, and begins one if none is. */
function inReply(messages: MessageView[], change: (reply: MessageView) => Partial<MessageView>): MessageView[] {
  const last = messages.at(-1);
  const [before, reply] = last?.streaming ? [messages.slice(0, -1), last] : [messages, blank(messages)];
  return [...before, { ...reply, ...change(reply) }];
}

function withCall(messages: MessageView[], call: CallView): MessageView[] {
  return inReply(messages, ({ calls }) => {
    const index = calls.findIndex(({ callId }) => callId === call.callId);
    return { calls: index < 0 ? [...calls, call] : calls.with(index, call) };
  });
}

function inCall(messages: MessageView[], callId: string, change: (call: CallView) => Partial<CallView>): MessageView[] {
  return mapLastCalls(messages, (call) => (call.callId === callId ? { ...call, ...change(call) } : call));
}

function mapLastCalls(messages: MessageView[], map: (call: CallView) => CallView): MessageView[] {
  const last = messages.at(-1);
  const calls = last?.calls.map(map) ?? [];
  return last && calls.some((call, index) => call !== last.calls[index])
    ? messages.with(-1, { ...last, calls })
    : messages;
}

function finished({ calls }: MessageView, { content, at }: EventOf<'step_finished'>): Partial<MessageView> {
  const joined = (type: 'text' | 'thinking'): string =>
    content.map((part) => (part.type === type ? part.text : '')).join('');
  return {
    text: joined('text'),
    thinking: joined('thinking'),
    calls: content.flatMap((part) => calls.filter(({ callId }) => 'callId' in part && part.callId === callId)),
    streaming: false,
    ...defined({ at }),
  };
}

/** Drops all that came from deltas, so that a client which missed them has the same view. */
function withoutDraft(messages: MessageView[]): MessageView[] {
  if (messages.at(-1)?.streaming) return messages.slice(0, -1);
  return mapLastCalls(messages, (call) => {
    const { progress, ...rest } = call;
    return call.status === 'running' && (call.output || progress) ? { ...rest, output: '' } : call;
  });
}

/** The messages that wait, after one more event. */
export function reduceQueued(queued: QueuedView[], event: BuildEvent): QueuedView[] {
  if (event.type === 'message_queued') {
    const { messageId, prompt, delivery, mode, selection } = event;
    return [...queued, { messageId, prompt, delivery, ...defined({ mode, selection }) }];
  }
  const message = queuedFor(queued, event);
  if (!message) return queued;
  return event.type === 'images_attached'
    ? queued.with(queued.indexOf(message), { ...message, images: event.images })
    : queued.filter((other) => other !== message);
}

/** The waiting message that an event delivers, drops or adds images to. */
function queuedFor(queued: QueuedView[], event: BuildEvent): QueuedView | undefined {
  const id = event.type === 'run_started' ? event.runId : 'messageId' in event && event.messageId;
  return queued.find(({ messageId }) => messageId === id);
}
