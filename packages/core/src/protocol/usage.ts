/** Tokens and cost, of one model call or of a whole run. */
export interface Usage {
  /** All input, the cached part included. */
  inputTokens: number;
  /** All output, reasoning included. */
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** In US dollars. Absent when no price is known. */
  costUsd?: number;
  /** Set when the provider reported no usage for a call, so that its tokens are the engine's estimate. */
  estimated?: true;
  /** Set when a model had no price, so that `costUsd` leaves its tokens out. */
  unpriced?: true;
}

export function noUsage(): Usage {
  return { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
}

export function addUsage(a: Usage, b: Usage): Usage {
  const priced = a.costUsd !== undefined || b.costUsd !== undefined;
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    ...(priced && { costUsd: (a.costUsd ?? 0) + (b.costUsd ?? 0) }),
    ...((a.estimated || b.estimated) && { estimated: true }),
    ...((a.unpriced || b.unpriced) && { unpriced: true }),
  };
}
