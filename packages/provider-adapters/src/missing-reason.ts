import { readErrorFacts } from './error-facts.js';
import type { StreamPart } from './language-model.js';

/**
 * Whether a raw chunk is the one that closes a Chat Completions stream: usage, and no choices. Usage beside a choice
 * proves nothing, since some servers count in every chunk. The packages drop `[DONE]`, so that cannot be seen.
 */
export function isClosingChunk(raw: unknown): boolean {
  const { choices, usage } = (raw ?? {}) as { choices?: unknown; usage?: unknown };
  return Array.isArray(choices) && choices.length === 0 && Boolean(usage);
}

/** Whether a part says only that the stream ended with no finish reason. Each package has its own way to say so. */
export function reportsMissingReason(part: StreamPart): boolean {
  if (part.type === 'error') {
    const { name, message } = readErrorFacts(part.error);
    return name === 'AI_InvalidResponseDataError' && message.includes('without a finish reason');
  }
  if (part.type !== 'finish') return false;
  const { finishReason: reason } = part;
  if (typeof reason === 'string') return reason === 'unknown';
  return !reason.raw && ['interrupted', 'error', 'other'].includes(reason.unified);
}
