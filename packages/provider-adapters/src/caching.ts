import { createHash } from 'node:crypto';
import type { LanguageModelV4Prompt, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { ModelRequest } from '@buildloop/core';

/** 128 bits in hex, which is within OpenAI's limit of 64 characters. */
const KEY_LENGTH = 32;

/** Names a conversation by how it begins, which only a compaction changes. */
export function cacheKey({ system, messages }: ModelRequest): string {
  // Not the message's own JSON, whose key order may change in a store.
  const opening = messages[0]?.content.map((part) => ('text' in part ? part.text : 'data' in part ? part.data : ''));
  return createHash('sha256')
    .update(JSON.stringify([system, opening]))
    .digest('hex')
    .slice(0, KEY_LENGTH);
}

/**
 * Marks where Anthropic is to cache: the system prompt, the end of this request, and the end of the one before, because
 * it looks back only some 20 blocks from a mark and a step may add more. That leaves the fourth mark to the caller.
 */
export function withBreakpoints(
  prompt: LanguageModelV4Prompt,
  options: SharedV4ProviderOptions,
): LanguageModelV4Prompt {
  // A mark may not outlive one before it, so ours take the lifetime of the caller's.
  const cacheControl = options.anthropic?.cacheControl ?? { type: 'ephemeral' };
  const ends = [prompt.findLastIndex(({ role }) => role === 'assistant') - 1, prompt.length - 1];
  return prompt.map((message, index) => {
    // A reply may end in thinking, which cannot carry a mark.
    const marked = message.role === 'system' || (message.role !== 'assistant' && ends.includes(index));
    return marked ? { ...message, providerOptions: { anthropic: { cacheControl } } } : message;
  });
}
