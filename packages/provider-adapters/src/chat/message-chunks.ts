import type { BuildEvent } from '@buildloop/core';
import { CallChunks } from './call-chunks.js';
import type { ChatDataParts, Chunk } from './chunks.js';
import { dataOf } from './data-chunks.js';
import { StepChunks } from './step-chunks.js';
import { Waits } from './waits.js';

/**
 * Turns a run's events, from its first, into the content of assistant messages. It copies only the fields that it
 * names, so briefings, provider metadata, the model's history and whatever later releases add stay on the server.
 */
export class MessageChunks {
  readonly waits: Waits = new Waits();
  private readonly calls = new CallChunks();
  private readonly steps = new StepChunks(this.calls);
  private readonly previewUrl?: string;
  private lastPreview?: ChatDataParts['preview'];

  /** @param previewUrl The address to show in place of the sandbox's. */
  constructor(previewUrl?: string) {
    this.previewUrl = previewUrl;
  }

  close(): Chunk[] {
    return this.steps.close();
  }

  /** Ends a response while the run waits for a person. */
  pause(): Chunk[] {
    const undecided = [...this.waits.approvals.values()].map(({ callId }) => callId);
    return [...this.calls.setAside(undecided), ...this.close()];
  }

  of(event: BuildEvent): Chunk[] {
    const { steps, calls } = this;
    this.waits.add(event);
    switch (event.type) {
      case 'text':
        return steps.words('text', event.delta);
      case 'thinking':
        return steps.words('reasoning', event.delta);
      case 'tool_call_start':
        return steps.callStart(event);
      case 'file_streaming_chunk':
        return calls.files.piece(event);
      case 'tool_call':
        calls.hold(event);
        return [];
      case 'step_finished':
        return steps.finish(event);
      case 'step_discarded':
      case 'run_parked':
      case 'run_resumed':
        return steps.discard();
      case 'tool_result':
        return [...calls.files.settle(event.callId, event.isError), ...calls.result(event)];
      case 'question':
        return calls.question(event);
      case 'question_answered':
        return this.carriedOver();
      case 'approval_requested':
        return calls.approval(event);
      case 'approval_decided':
      case 'approval_expired':
        return calls.decision(event);
      case 'preview_url':
        return this.preview({ status: 'running', url: this.previewUrl ?? event.url });
      case 'preview_failed':
        return this.preview({ status: 'failed', message: event.message });
      case 'preview_stopped':
        return this.preview({ status: 'stopped' });
      default:
        return dataOf(event).flatMap((chunk) => (chunk.transient ? chunk : steps.keep(chunk)));
    }
  }

  private preview(data: ChatDataParts['preview']): Chunk[] {
    this.lastPreview = data;
    return this.steps.keep({ type: 'data-preview', id: 'preview', data });
  }

  /** An answer begins a new message, which needs all that is still open. */
  private carriedOver(): Chunk[] {
    const { steps, calls, waits, lastPreview } = this;
    // The step's end belongs to the message before.
    steps.close();
    return [
      ...(lastPreview ? this.preview(lastPreview) : []),
      ...calls.announceOpen(),
      ...[...waits.approvals.values()].flatMap((approval) => calls.approval(approval)),
      ...[...waits.questions.values()].flatMap((question) => calls.question(question)),
    ];
  }
}
