import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { ModelPart, ProviderMetadata } from '@buildloop/core';
import type { StreamPart } from './language-model.js';

interface OpenCall {
  /** Whether its deltas are pieces of the JSON text of a call that is ours to run. */
  streams: boolean;
  providerExecuted?: boolean;
  metadata?: ProviderMetadata;
}

/** Translates the text, reasoning and tool calls of one reply. */
export class ContentParts {
  /** How many blocks have ended under each id. Some providers use an id again, and the blocks must stay apart. */
  private readonly ended = new Map<string, number>();
  private readonly calls = new Map<string, OpenCall>();

  /** Gives nothing for a part that the engine has no use for, or that a later release of the AI SDK adds. */
  translate(part: StreamPart): ModelPart | undefined {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        return this.block('text', part);
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        return this.block('thinking', part);
      case 'tool-input-start': {
        const { id, toolName: name, providerExecuted, inputEncoding } = part;
        const streams = !providerExecuted && inputEncoding !== 'text';
        this.calls.set(id, { streams, providerExecuted, metadata: merged(undefined, part.providerMetadata) });
        return providerExecuted ? undefined : { type: 'tool_input_start', id, name };
      }
      case 'tool-input-delta':
      case 'tool-input-end': {
        const call = this.calls.get(part.id);
        if (call) call.metadata = merged(call.metadata, part.providerMetadata);
        if (!call?.streams || part.type === 'tool-input-end' || !part.delta) return undefined;
        return { type: 'tool_input_delta', id: part.id, delta: part.delta };
      }
      case 'tool-call': {
        const { toolCallId: id, toolName: name, input } = part;
        const call = this.calls.get(id);
        this.calls.delete(id);
        if (part.providerExecuted || call?.providerExecuted) return undefined;
        const metadata = merged(call?.metadata, part.providerMetadata);
        return { type: 'tool_call', id, ...(id && { providerCallId: id }), name, input, ...(metadata && { metadata }) };
      }
      default:
        return undefined;
    }
  }

  private block(
    type: 'text' | 'thinking',
    part: { type: string; id: string; delta?: string; providerMetadata?: SharedV4ProviderMetadata },
  ): ModelPart | undefined {
    const key = `${type}:${part.id}`;
    const earlier = this.ended.get(key) ?? 0;
    if (part.type.endsWith('-end')) this.ended.set(key, earlier + 1);
    const { delta = '' } = part;
    const metadata = merged(undefined, part.providerMetadata);
    // A block may be all metadata, as encrypted reasoning is, or be open for minutes before it has anything.
    if (!delta && !metadata && part.type !== 'reasoning-start') return undefined;
    return { type, id: `${part.id}:${earlier}`, delta, ...(metadata && { metadata }) };
  }
}

/** Later values win. The result is plain JSON, so a key that a later part leaves `undefined` erases nothing. */
function merged(earlier?: ProviderMetadata, later?: SharedV4ProviderMetadata): ProviderMetadata | undefined {
  if (!later) return earlier;
  const all = { ...earlier };
  const plain: ProviderMetadata = JSON.parse(JSON.stringify(later));
  for (const [provider, values] of Object.entries(plain)) all[provider] = { ...all[provider], ...values };
  return all;
}
