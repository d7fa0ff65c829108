/** The tokens and cost of one model call, or the total for several calls. */
export interface Usage {
  /** The number of input tokens, including cached tokens. */
  inputTokens: number;
  /** The number of output tokens, including reasoning tokens. */
  outputTokens: number;
  /** The number of input tokens that were read from the provider's prompt cache. */
  cacheReadTokens: number;
  /** The number of input tokens that were written to the provider's prompt cache. */
  cacheWriteTokens: number;
  /** The cost in US dollars. Absent if no price is known. */
  costUsd?: number;
  /** Set if the provider reported no usage for a call, so the engine estimated that call's tokens. */
  estimated?: true;
  /** Set if a model had no known price, so `costUsd` does not include that model's tokens. */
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
