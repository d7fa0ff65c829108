import type { EventOf, ToolCall } from '@buildloop/core';
import type { Chunk } from './chunks.js';

/**
 * Sends each file once, in pieces that are not kept in the message. The AI SDK parses a tool's whole input again for
 * each delta, can copy a message's parts for each chunk, and posts them all back with the next prompt.
 */
export class FileChunks {
  /** What has been sent of each file in the reply that is streaming. */
  private readonly sent = new Map<string, { path: string; text: string }>();
  /** The path of each file that has been sent whole, until its call has a result. */
  private readonly unwritten = new Map<string, string>();

  piece({ callId, path, delta }: Omit<EventOf<'file_streaming_chunk'>, 'type'>): Chunk[] {
    const before = this.sent.get(callId)?.text ?? '';
    this.sent.set(callId, { path, text: before + delta });
    const data = { toolCallId: callId, path, offset: before.length, text: delta };
    return [{ type: 'data-file', data, transient: true }];
  }

  /** What the page still lacks of a whole call's file: all of it, if it came too late for the deltas. */
  rest(call: ToolCall): Chunk[] {
    const { callId } = call;
    const sent = this.sent.get(callId);
    const file = fileOf(call);
    const isOnTrack = file && sent?.path === file.path && file.content.startsWith(sent.text);
    const chunks: Chunk[] = [];
    if (sent && (call.inputError || (file && !isOnTrack))) chunks.push(discarded(callId, sent.path));
    if (!isOnTrack) this.sent.delete(callId);
    const missing = file?.content.slice(isOnTrack ? sent.text.length : 0) ?? '';
    if (file && (missing || !isOnTrack)) chunks.push(...this.piece({ callId, path: file.path, delta: missing }));
    this.sent.delete(callId);
    const whole = file ?? (call.inputError ? undefined : sent);
    if (whole) this.unwritten.set(callId, whole.path);
    return chunks;
  }

  /** Takes back the file of a call that failed or was refused. */
  settle(callId: string, isError: boolean): Chunk[] {
    const path = this.unwritten.get(callId);
    this.unwritten.delete(callId);
    return isError && path !== undefined ? [discarded(callId, path)] : [];
  }

  discard(): Chunk[] {
    const chunks = [...this.sent].map(([callId, { path }]) => discarded(callId, path));
    this.sent.clear();
    return chunks;
  }
}

/** A call's input without the file's content. Events do not say which field that is for a host's own tool. */
export function withoutFile(call: ToolCall): Record<string, unknown> {
  const { content: _content, ...rest } = call.input;
  return fileOf(call) ? rest : call.input;
}

function fileOf({ name, input: { path, content } }: ToolCall): { path: string; content: string } | undefined {
  return name === 'write_file' && typeof path === 'string' && typeof content === 'string'
    ? { path, content }
    : undefined;
}

function discarded(toolCallId: string, path: string): Chunk {
  return { type: 'data-file-discarded', data: { toolCallId, path }, transient: true };
}
