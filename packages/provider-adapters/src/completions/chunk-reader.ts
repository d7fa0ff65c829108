import type { ModelPart } from '@buildloop/core';
import { readFinishReason } from '../finish-reason.js';
import { isClosingChunk } from '../missing-reason.js';
import { type CountedUsage, usageOf, withHourWrites } from '../usage.js';
import { Calls } from './calls.js';
import {
  type Chunk,
  type ContentPiece,
  type Delta,
  METADATA_KEY,
  type ReasoningDetail,
  type ThinkingBlock,
  type WireUsage,
} from './wire.js';

type Reason = Extract<ModelPart, { type: 'finish' }>['reason'];

const REASONS = new Map([
  ['stop', 'stop'],
  ['length', 'length'],
  // Mistral's word for a full window.
  ['model_length', 'length'],
  ['tool_calls', 'tool-calls'],
  ['content_filter', 'content-filter'],
] as const);

/** Turns the chunks of one reply into parts. */
export class ChunkReader {
  readonly calls: Calls = new Calls();
  private readonly details: ReasoningDetail[] = [];
  private readonly blocks: ThinkingBlock[] = [];
  private readonly untaken: ModelPart[] = [];
  private finishReason?: string;
  private wireUsage?: WireUsage;
  private isClosed = false;
  private hasReplied = false;

  read(chunk: Chunk): void {
    const { delta, finish_reason: reason } = chunk.choices?.[0] ?? {};
    if (delta?.refusal) this.finishReason = 'content_filter';
    else if (reason && this.finishReason !== 'content_filter') this.finishReason = reason;
    this.wireUsage = chunk.usage ?? this.wireUsage;
    this.isClosed = isClosingChunk(chunk);
    if (!delta) return;

    const parts: ModelPart[] = [];
    this.readReasoning(delta, parts);
    readContent(delta.content, 'text', parts);
    for (const call of delta.tool_calls ?? []) this.calls.add(call, parts);
    // A signature may come after the text and calls that it is for, and must go back before them.
    if (!this.hasReplied && parts[0] && parts[0].type !== 'thinking')
      parts.unshift({ type: 'thinking', id: 'reasoning', delta: '' });
    this.hasReplied ||= parts.length > 0;
    for (const part of parts) if (!joinOnto(this.untaken.at(-1), part)) this.untaken.push(part);
  }

  /** The parts since the last call. Neighbouring deltas come joined, since a part costs the same whatever its size. */
  take(): ModelPart[] {
    return this.untaken.splice(0);
  }

  /** Why the reply ended. It throws for one that is not whole. */
  reason(id: string, requireFinishReason = true): Reason {
    const raw = this.finishReason;
    if (!raw && (this.isClosed || (this.hasReplied && !requireFinishReason))) return 'stop';
    return readFinishReason({ finishReason: { unified: REASONS.get(raw as never) ?? 'other', raw } }, id);
  }

  usage(): CountedUsage | undefined {
    const { prompt_tokens_details: input, completion_tokens_details: output, ...totals } = this.wireUsage ?? {};
    const usage = usageOf({
      inputTokens: {
        total: totals.prompt_tokens,
        cacheRead: input?.cached_tokens,
        cacheWrite: input?.cache_write_tokens ?? totals.cache_creation_input_tokens,
      },
      outputTokens: { total: totals.completion_tokens, reasoning: output?.reasoning_tokens },
    });
    return withHourWrites(usage, input?.cache_creation_token_details?.ephemeral_1h_input_tokens);
  }

  /** All that the reply cost by the server's word, or nothing if any of it is not told. */
  charge(): number | undefined {
    const { cost, is_byok: isOwnKey, cost_details: details } = this.wireUsage ?? {};
    const vendors = isOwnKey ? details?.upstream_inference_cost : 0;
    return isAmount(cost) && isAmount(vendors) ? cost + vendors : undefined;
  }

  private readReasoning(given: Delta, parts: ModelPart[]): void {
    const { reasoning_content: usual, reasoning, reasoning_details, thinking_blocks } = given;
    const delta = usual || (typeof reasoning === 'string' && reasoning) || '';
    if (!delta && !reasoning_details?.length && !thinking_blocks?.length) return;
    for (const detail of reasoning_details ?? []) this.addDetail(detail);
    for (const block of thinking_blocks ?? []) this.addBlock(block);
    // Reasoning goes back under the name that it came by.
    const wanted =
      this.blocks.length > 0
        ? { blocks: this.blocks }
        : { field: 'reasoning', ...(this.details.length > 0 && { details: this.details }) };
    const isUsual = usual && this.details.length === 0 && this.blocks.length === 0;
    parts.push({ type: 'thinking', id: 'reasoning', delta, ...(!isUsual && { metadata: { [METADATA_KEY]: wanted } }) });
  }

  /** A text comes in pieces, the last of which has the signature for all of it. */
  private addDetail(detail: ReasoningDetail): void {
    const last = this.details.at(-1);
    if (detail.type !== 'reasoning.text' || last?.type !== detail.type || last.signature) this.details.push(detail);
    else Object.assign(last, detail, { text: (last.text ?? '') + (detail.text ?? '') });
  }

  /** So does a block, whose last piece may repeat all the text before it. */
  private addBlock(piece: ThinkingBlock): void {
    const last = this.blocks.at(-1);
    if (piece.type !== 'thinking' || last?.type !== piece.type || last.signature) {
      this.blocks.push(piece);
      return;
    }
    const isRepeat = piece.signature && piece.thinking === last.thinking;
    Object.assign(last, piece, { thinking: (last.thinking ?? '') + (isRepeat ? '' : (piece.thinking ?? '')) });
  }
}

const isAmount = (value: unknown): value is number => typeof value === 'number' && value >= 0;

function joinOnto(last: ModelPart | undefined, part: ModelPart): boolean {
  if (!last || !('delta' in last) || !('delta' in part) || 'metadata' in part) return false;
  if (last.type !== part.type || last.id !== part.id) return false;
  last.delta += part.delta;
  return true;
}

function readContent(
  content: string | ContentPiece[] | null | undefined,
  type: 'text' | 'thinking',
  parts: ModelPart[],
): void {
  if (!content) return;
  if (typeof content === 'string') {
    parts.push({ type, delta: content });
    return;
  }
  for (const { text, thinking } of content) readContent(thinking ?? text, thinking ? 'thinking' : type, parts);
}
