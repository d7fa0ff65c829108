import { createHash } from 'node:crypto';
import type { ModelRequest } from '@buildloop/core';
import type { ModelFacts } from './model-facts.js';
import type { ModelOptions } from './options.js';

/** 128 bits in hex, which is within OpenAI's limit of 64 characters. */
const KEY_LENGTH = 32;

export const CACHE_MARK = { type: 'ephemeral' } as const;

/** Names a conversation by how it begins, which only a compaction changes. */
export function cacheKey({ system, messages }: ModelRequest): string {
  // Not the message's own JSON, whose key order may change in a store.
  const opening = messages[0]?.content.map((part) => ('text' in part ? part.text : 'data' in part ? part.data : ''));
  return createHash('sha256')
    .update(JSON.stringify([system, opening]))
    .digest('hex')
    .slice(0, KEY_LENGTH);
}

/** Writing to Claude's cache costs extra, and no later request begins as a summary's does. */
export function needsMarks({ purpose }: ModelRequest, { family }: ModelFacts, { cache = true }: ModelOptions): boolean {
  return cache && Boolean(family.needsCacheMarks) && purpose !== 'compaction';
}

/**
 * Marks where Claude is to cache: the system prompt, the end of this request, and the end of the one before, because it
 * looks back only some 20 blocks from a mark and a step may add more. That leaves the fourth mark to the caller.
 */
export function withMarks<Item extends { role: string }>(messages: Item[], mark: (message: Item) => Item): Item[] {
  const ends = [messages.findLastIndex(({ role }) => role === 'assistant') - 1, messages.length - 1];
  return messages.map((message, index) =>
    // A reply may end in thinking, which cannot carry a mark.
    message.role === 'system' || (message.role !== 'assistant' && ends.includes(index)) ? mark(message) : message,
  );
}
