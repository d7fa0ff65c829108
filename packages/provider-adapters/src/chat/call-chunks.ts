import type { EventOf, ToolCall } from '@buildloop/core';
import { type Chunk, wholeBlock } from './chunks.js';
import { FileChunks, withoutFile } from './file-chunks.js';

const EXPIRED = 'Nobody decided in time.';
const NOT_YET = 'Not run yet: the run is waiting for you.';

/** Takes each call from its input to its result, by way of any question or approval. */
export class CallChunks {
  readonly files: FileChunks = new FileChunks();
  /** The calls whose parts have no result yet. */
  private readonly open = new Map<string, ToolCall>();
  private readonly callOfApproval = new Map<string, string>();
  private readonly denied = new Set<string>();

  /** A call is recorded before its step, which says where in the reply it stands. */
  hold(call: ToolCall): void {
    this.open.set(call.callId, call);
  }

  announce(callId: string): Chunk[] {
    const call = this.open.get(callId);
    return call ? [...this.files.rest(call), inputOf(call)] : [];
  }

  /** For a new message: the AI SDK refuses a result whose call is in another. */
  announceOpen(): Chunk[] {
    return [...this.open.keys()].flatMap((callId) => this.announce(callId));
  }

  /**
   * Gives an interim result to each open call but the `undecided`. The AI SDK's rule for sending approvals holds them
   * back while a call has no result, and sends them again and again while a decided call has none.
   */
  setAside(undecided: string[]): Chunk[] {
    return [...this.open.keys()]
      .filter((callId) => !undecided.includes(callId))
      .map((toolCallId) =>
        this.denied.has(toolCallId)
          ? { type: 'tool-output-denied', toolCallId }
          : { type: 'tool-output-available', toolCallId, output: NOT_YET, providerExecuted: true },
      );
  }

  /** The answer will be a message of its own, so the call is done with here. As text, any page shows the question. */
  question({ callId, questionId, question, options, secret, expiresAt }: EventOf<'question'>): Chunk[] {
    const choices = options?.map((option) => `- ${option}`).join('\n');
    return [
      ...this.result({ callId, output: 'Asked the user.', isError: false }),
      ...wholeBlock('text', questionId, choices ? `${question}\n\n${choices}` : question),
      { type: 'data-question', id: questionId, data: { questionId, question, options, secret, expiresAt } },
    ];
  }

  /** The user must judge the input that the tool will get, and its schema may have changed the model's. */
  approval({ approvalId, callId, input, reason }: EventOf<'approval_requested'>): Chunk[] {
    const call = this.open.get(callId);
    if (!call) return [];
    const checked = { ...call, input };
    this.hold(checked);
    this.callOfApproval.set(approvalId, callId);
    return [inputOf(checked), { type: 'tool-approval-request', approvalId, toolCallId: callId, reason }];
  }

  decision(event: EventOf<'approval_decided' | 'approval_expired'>): Chunk[] {
    const { approvalId } = event;
    const callId = this.callOfApproval.get(approvalId);
    if (callId === undefined) return [];
    const approved = event.type === 'approval_decided' && event.decision === 'allow';
    if (!approved) this.denied.add(callId);
    const reason = event.type === 'approval_decided' ? event.reason : EXPIRED;
    return [{ type: 'tool-approval-response', approvalId, approved, reason }];
  }

  result(result: Pick<EventOf<'tool_result'>, 'callId' | 'output' | 'isError' | 'images'>): Chunk[] {
    const { callId: toolCallId, output, isError, images } = result;
    if (!this.open.delete(toolCallId)) return [];
    if (this.denied.delete(toolCallId)) return [{ type: 'tool-output-denied', toolCallId }];
    if (isError) return [{ type: 'tool-output-error', toolCallId, errorText: output, providerExecuted: true }];
    const chunks: Chunk[] = [{ type: 'tool-output-available', toolCallId, output, providerExecuted: true }];
    return images ? [...chunks, { type: 'data-tool-images', data: { toolCallId, images }, transient: true }] : chunks;
  }
}

function inputOf(call: ToolCall): Chunk {
  const { callId: toolCallId, name: toolName } = call;
  return { type: 'tool-input-available', toolCallId, toolName, input: withoutFile(call), providerExecuted: true };
}
