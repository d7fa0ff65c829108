import { randomInt } from 'node:crypto';
import type { ModelPart, ToolSpec } from '../ports/model.js';
import type { Delta } from '../protocol/events.js';
import type { AssistantMessage, ProviderMetadata, TextPart, ThinkingPart } from '../protocol/messages.js';
import { DeltaJoiner } from './delta-joiner.js';
import { FileStream } from './file-stream.js';
import { parseToolInput } from './tool-input.js';

interface PendingCall {
  type: 'tool_call';
  callId: string;
  /** What its pieces share. */
  partId: string;
  providerCallId?: string;
  name: string;
  file?: FileStream;
  streamed: boolean;
  /** Absent until the call is complete. */
  json?: string;
  metadata?: ProviderMetadata;
}

/** Gathers the parts of one model reply into a message, and passes each on as a delta. */
export class Reply {
  /** Whether the model has taken up the request, even if only to think. */
  hasBegun = false;
  /** How much the model has written. */
  bytes = 0;
  private readonly tools: ToolSpec[];
  private readonly emit: (delta: Delta) => void;
  private readonly content: (TextPart | ThinkingPart | PendingCall)[] = [];
  private readonly blocks = new Map<string, TextPart | ThinkingPart>();
  private readonly openCalls: PendingCall[] = [];
  private readonly joiner = new DeltaJoiner();

  constructor(tools: ToolSpec[], emit: (delta: Delta) => void) {
    this.tools = tools;
    this.emit = emit;
  }

  add(part: ModelPart): void {
    this.hasBegun = true;
    if ('delta' in part) this.bytes += Buffer.byteLength(part.delta);
    else this.flush();
    switch (part.type) {
      case 'text':
      case 'thinking': {
        const block = this.blockFor(part.type, part.id);
        block.text += part.delta;
        if (part.metadata) block.metadata = mergeMetadata(block.metadata, part.metadata);
        if (part.delta) this.joiner.add(block, part.delta, (delta) => this.emit({ type: block.type, delta }));
        break;
      }
      case 'tool_input_start':
        this.startCall(part.id, part.name);
        break;
      case 'tool_input_delta': {
        const call = this.openCalls.findLast(({ partId }) => partId === part.id);
        if (call) call.streamed ||= part.delta !== '';
        if (call?.file) this.joiner.add(call, part.delta, (delta) => call.file?.push(delta));
        break;
      }
      case 'tool_call': {
        const call = this.openCalls.find(({ partId }) => partId === part.id) ?? this.startCall(part.id, part.name);
        this.openCalls.splice(this.openCalls.indexOf(call), 1);
        if (!call.streamed) this.bytes += Buffer.byteLength(part.input);
        if (!call.streamed) call.file?.push(part.input);
        const { name, input: json, providerCallId, metadata } = part;
        Object.assign(call, { name, json, providerCallId, metadata });
        break;
      }
    }
  }

  /** Passes on the last deltas. Call it however the reply ends, so that none comes after that ending. */
  flush(): void {
    this.joiner.flush();
  }

  /** The finished message's content. Only its last part can have been cut by the output limit. */
  finish(atOutputLimit: boolean): AssistantMessage['content'] {
    return this.content
      .filter((part) => part.type === 'tool_call' || part.text !== '' || part.metadata)
      .map((part, index, all) => {
        if (part.type !== 'tool_call') return part;
        const { type, callId, providerCallId, name, json, metadata } = part;
        const atLimit = atOutputLimit && index === all.length - 1;
        const sentBack = { ...(providerCallId && { providerCallId }), ...(metadata && { metadata }) };
        return { type, callId, name, ...parseToolInput(json, atLimit), ...sentBack };
      });
  }

  private blockFor(type: 'text' | 'thinking', id: string | undefined): TextPart | ThinkingPart {
    const key = `${type}:${id}`;
    const known = this.blocks.get(key);
    // Without an id, a block lasts until a part of another kind comes.
    if (known && (id !== undefined || known === this.content.at(-1))) return known;
    const block: TextPart | ThinkingPart = { type, text: '' };
    this.blocks.set(key, block);
    this.content.push(block);
    return block;
  }

  private startCall(partId: string, name: string): PendingCall {
    const callId = mintCallId();
    const fields = this.tools.find((tool) => tool.name === name)?.streamsFile;
    const file =
      fields &&
      new FileStream(fields, (path, delta) => this.emit({ type: 'file_streaming_chunk', callId, path, delta }));
    const call: PendingCall = { type: 'tool_call', callId, partId, name, file, streamed: false };
    this.content.push(call);
    this.openCalls.push(call);
    this.emit({ type: 'tool_call_start', callId, name });
    return call;
  }
}

function mergeMetadata(earlier: ProviderMetadata | undefined, later: ProviderMetadata): ProviderMetadata {
  const merged = { ...earlier };
  for (const [provider, values] of Object.entries(later)) merged[provider] = { ...merged[provider], ...values };
  return merged;
}

const ID_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** Nine letters and digits is the one form that every provider takes: Mistral allows no other. */
function mintCallId(): string {
  return Array.from({ length: 9 }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join('');
}
