import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import { type AiSdkModel, isClaude } from './language-model.js';

/** The limits that Anthropic's package sends by itself. A model object does not reveal them. The first match counts. */
const CLAUDE_MAXIMA: [id: RegExp, tokens: number | undefined][] = [
  [/claude-(?:instant|v?2|3)\b/, undefined],
  [/claude-(?:\w+-4[-.]5|sonnet-4(?![-.][6-9]\b))/, 64_000],
  [/claude-opus-4(?![-.][6-9]\b)/, 32_000],
  [/claude-/, 128_000],
];
/** What it sends for any other model. */
const OTHER_DEFAULT = 4096;
/** Models with this maximum think adaptively. For the others, `reasoning` becomes a share of their maximum. */
const ADAPTIVE_MAXIMUM = 128_000;
const BUDGET_SHARES: Record<string, number> = {
  minimal: 0.02,
  low: 0.1,
  medium: 0.3,
  high: 0.6,
  xhigh: 0.9,
  max: 0.95,
};
/** The least thinking budget that Anthropic takes. */
const MIN_BUDGET = 1024;

/** Lowers a call's output limit to the room that is left in the window. It never raises one. */
export function withinRoom(
  call: LanguageModelV4CallOptions,
  model: AiSdkModel,
  outputRoom: number = Number.POSITIVE_INFINITY,
): LanguageModelV4CallOptions {
  const room = Math.max(1, Math.floor(outputRoom));
  // The Messages API needs a limit, so one is always filled in.
  if (model.provider.endsWith('.messages') || (model.provider === 'gateway' && isClaude(model))) {
    return forAnthropic(call, model.modelId, room);
  }
  return call.maxOutputTokens ? { ...call, maxOutputTokens: Math.min(call.maxOutputTokens, room) } : call;
}

/** Anthropic's package adds the thinking budget to the limit, so the two must fit together. */
function forAnthropic(call: LanguageModelV4CallOptions, modelId: string, room: number): LanguageModelV4CallOptions {
  const maximum = CLAUDE_MAXIMA.find(([id]) => id.test(modelId))?.[1];
  const limit = call.maxOutputTokens ?? maximum ?? OTHER_DEFAULT;
  const wanted = thinkingBudget(call, maximum ?? OTHER_DEFAULT);
  if (limit + wanted <= room) return call;

  const total = Math.min(room, maximum ?? room);
  // A changed budget misses the cache, so it is kept for as long as it leaves room for an answer.
  const fitted = wanted + MIN_BUDGET <= total ? wanted : Math.min(wanted, Math.floor(total / 2));
  const budgetTokens = fitted < MIN_BUDGET ? 0 : fitted;
  const clamped = { ...call, maxOutputTokens: Math.min(limit, total - budgetTokens) };
  if (budgetTokens === wanted) return clamped;

  const thinking = budgetTokens ? { type: 'enabled', budgetTokens } : { type: 'disabled' };
  const anthropic = { ...call.providerOptions?.anthropic, thinking };
  return { ...clamped, providerOptions: { ...call.providerOptions, anthropic } };
}

function thinkingBudget({ providerOptions, reasoning }: LanguageModelV4CallOptions, maximum: number): number {
  const own = providerOptions?.anthropic;
  const thinking = own?.thinking as { type?: string; budgetTokens?: number } | undefined;
  if (thinking) return thinking.type === 'enabled' ? (thinking.budgetTokens ?? MIN_BUDGET) : 0;
  const share = reasoning && !own?.effort && maximum < ADAPTIVE_MAXIMUM && BUDGET_SHARES[reasoning];
  return share ? Math.max(MIN_BUDGET, Math.round(maximum * share)) : 0;
}
