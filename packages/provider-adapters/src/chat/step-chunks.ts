import type { EventOf } from '@buildloop/core';
import type { CallChunks } from './call-chunks.js';
import { type Chunk, type DataChunk, wholeBlock } from './chunks.js';

type Kind = 'text' | 'reasoning';

/** What the page has been sent of a reply that is not whole yet. */
interface Draft {
  text: string;
  reasoning: string;
  block?: { kind: Kind; id: string };
}

/** Turns a model's replies into steps. Deltas can be missed or taken back, so `step_finished` has the last word. */
export class StepChunks {
  private readonly calls: CallChunks;
  private draft?: Draft;
  /** `replying` lasts over failed attempts, which reuse the step. `replied` lasts while the calls run. */
  private step?: 'replying' | 'replied';
  /** The data parts that lie inside the step, and that `reset-step` therefore removes too. */
  private bystanders: DataChunk[] = [];
  private blocks = 0;

  constructor(calls: CallChunks) {
    this.calls = calls;
  }

  words(kind: Kind, delta: string): Chunk[] {
    const [draft, chunks] = this.open();
    if (draft.block?.kind !== kind) {
      chunks.push(...this.endBlock());
      draft.block = { kind, id: this.nextId() };
      chunks.push({ type: `${kind}-start`, id: draft.block.id });
    }
    draft[kind] += delta;
    return [...chunks, { type: `${kind}-delta`, id: draft.block.id, delta }];
  }

  callStart({ callId, name }: EventOf<'tool_call_start'>): Chunk[] {
    const [, chunks] = this.open();
    const start: Chunk = { type: 'tool-input-start', toolCallId: callId, toolName: name, providerExecuted: true };
    return [...chunks, ...this.endBlock(), start];
  }

  /** For a data part that stays in the message. */
  keep(chunk: DataChunk): Chunk[] {
    if (this.step === 'replying') this.bystanders.push(chunk);
    return [chunk];
  }

  finish({ content }: EventOf<'step_finished'>): Chunk[] {
    const joined = (type: string): string =>
      content.map((part) => (part.type === type && 'text' in part ? part.text : '')).join('');
    const wasStreamed = this.draft?.text === joined('text') && this.draft.reasoning === joined('thinking');
    const chunks = wasStreamed ? this.endBlock() : [...this.reset(), ...this.open()[1]];
    for (const part of content) {
      if (part.type === 'tool_call') chunks.push(...this.calls.announce(part.callId));
      else if (!wasStreamed && part.text) {
        chunks.push(...wholeBlock(part.type === 'text' ? 'text' : 'reasoning', this.nextId(), part.text));
      }
    }
    this.draft = undefined;
    this.step = 'replied';
    this.bystanders = [];
    return chunks;
  }

  discard(): Chunk[] {
    return [...this.reset(), ...this.calls.files.discard()];
  }

  /** Ends the open step, as at the end of a message. */
  close(): Chunk[] {
    const chunks: Chunk[] = [...this.discard(), ...(this.step ? [{ type: 'finish-step' } as const] : [])];
    this.step = undefined;
    this.bystanders = [];
    return chunks;
  }

  private open(): [Draft, Chunk[]] {
    const chunks: Chunk[] = [];
    if (this.step === 'replied') chunks.push({ type: 'finish-step' });
    if (this.step !== 'replying') chunks.push({ type: 'start-step' });
    this.step = 'replying';
    this.draft ??= { text: '', reasoning: '' };
    return [this.draft, chunks];
  }

  private reset(): Chunk[] {
    if (!this.draft) return [];
    this.draft = undefined;
    return [{ type: 'reset-step' }, ...this.bystanders];
  }

  private endBlock(): Chunk[] {
    const block = this.draft?.block;
    if (!this.draft || !block) return [];
    this.draft.block = undefined;
    return [{ type: `${block.kind}-end`, id: block.id }];
  }

  private nextId(): string {
    return `block-${this.blocks++}`;
  }
}
