import type { LanguageModelV4Usage } from '@ai-sdk/provider';
import type { Usage } from '@buildloop/core';
import type { FinishPart, V2Finish } from './language-model.js';
import type { Price } from './options.js';

type Reported = { [Side in 'inputTokens' | 'outputTokens']?: Partial<LanguageModelV4Usage[Side]> };
type Counts = Partial<Record<'input' | 'output' | 'cacheRead' | 'cacheWrite', number>>;

/** With the part of the cache writes that is kept for an hour, which Anthropic prices apart. */
export type CountedUsage = Usage & { hourCacheWriteTokens?: number };

/** A reply's tokens, or nothing if the provider did not report them. */
export function readUsage(finish: FinishPart): CountedUsage | undefined {
  const usage = isV2(finish) ? plausible(v2Counts(finish)) : usageOf(finish.usage);
  // Each vendor's own report: Anthropic's, and then Bedrock's.
  const raw = Object(finish.providerMetadata?.anthropic?.usage ?? Object(finish.usage).raw);
  const hourly = [raw.cacheDetails].flat().find((detail) => detail?.ttl === '1h');
  return withHourWrites(usage, raw.cache_creation?.ephemeral_1h_input_tokens ?? hourly?.inputTokens);
}

export function withHourWrites(usage: Usage | undefined, reported: unknown): CountedUsage | undefined {
  const tokens = Math.min(count(reported) ?? 0, usage?.cacheWriteTokens ?? 0);
  return usage && tokens > 0 ? { ...usage, hourCacheWriteTokens: tokens } : usage;
}

export function usageOf(reported: Reported | undefined): Usage | undefined {
  return plausible(countsOf(reported));
}

function plausible({ input, output, cacheRead = 0, cacheWrite = 0 }: Counts): Usage | undefined {
  // No request is empty: zero is what a server sends when it does not count.
  if (!input || output === undefined) return undefined;
  const cached = cacheRead + cacheWrite;
  return {
    // A total that is smaller than its part has left the part out.
    inputTokens: input < cached ? input + cached : input,
    outputTokens: output,
    cacheReadTokens: cacheRead,
    cacheWriteTokens: cacheWrite,
  };
}

/** In US dollars. */
export function costAt(price: Price, usage: CountedUsage): number {
  const { input, output, cacheRead = input, cacheWrite = input, hourCacheWrite = cacheWrite } = price;
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, hourCacheWriteTokens: hourly = 0 } = usage;
  const written = (cacheWriteTokens - hourly) * cacheWrite + hourly * hourCacheWrite;
  const uncached = inputTokens - cacheReadTokens - cacheWriteTokens;
  return (uncached * input + cacheReadTokens * cacheRead + written + outputTokens * output) / 1e6;
}

const isV2 = (finish: FinishPart): finish is V2Finish => typeof finish.finishReason === 'string';

const count = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;

function countsOf(usage: Reported | undefined): Counts {
  const output = count(usage?.outputTokens?.total);
  const reasoning = count(usage?.outputTokens?.reasoning) ?? 0;
  return {
    input: count(usage?.inputTokens?.total),
    // xAI's Chat Completions count reasoning apart from the output.
    output: output !== undefined && output < reasoning ? output + reasoning : output,
    cacheRead: count(usage?.inputTokens?.cacheRead),
    cacheWrite: count(usage?.inputTokens?.cacheWrite),
  };
}

/** V2 passes on each vendor's own way of counting. */
function v2Counts({ usage, providerMetadata }: V2Finish): Counts {
  const input = count(usage?.inputTokens);
  const output = count(usage?.outputTokens);
  if (input === undefined || output === undefined) return {};
  const reasoning = count(usage?.reasoningTokens) ?? 0;
  const cacheRead = count(usage?.cachedInputTokens) ?? 0;
  const anthropic = providerMetadata?.anthropic;
  const cacheWrite = count(anthropic?.cacheCreationInputTokens) ?? 0;
  return {
    // Anthropic leaves the cache out of its input.
    input: anthropic ? input + cacheRead + cacheWrite : input,
    // The total shows whether reasoning was counted apart from the output.
    output: usage?.totalTokens === input + output + reasoning ? output + reasoning : output,
    cacheRead,
    cacheWrite,
  };
}
