import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { ModelFacts } from './model-facts.js';
import { optionsOf, thinkingField } from './provider-options.js';

/** What Anthropic's package sends for a model that it does not know, and what Bedrock allows if it is sent nothing. */
const FALLBACK_LIMIT = 4096;
/** The share of a model's maximum that the packages make of `reasoning`. */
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

/** Gives a call an output limit where its API needs one, and lowers any limit to the room that is left in the window. */
export function withinRoom(
  call: LanguageModelV4CallOptions,
  model: ModelFacts,
  outputRoom: number = Number.POSITIVE_INFINITY,
): LanguageModelV4CallOptions {
  const room = Math.max(1, Math.floor(outputRoom));
  const { api, family } = model;
  if (api === 'messages' || (family.maxOutputTokens && (api === 'gateway' || api === 'converse'))) {
    return forClaude(call, model, room);
  }
  return call.maxOutputTokens ? { ...call, maxOutputTokens: Math.min(call.maxOutputTokens, room) } : call;
}

/** The packages add the thinking budget to the limit, so the two must fit together. */
function forClaude(call: LanguageModelV4CallOptions, model: ModelFacts, room: number): LanguageModelV4CallOptions {
  const maximum = model.family.maxOutputTokens;
  const limit = call.maxOutputTokens ?? maximum ?? FALLBACK_LIMIT;
  const wanted = thinkingBudget(call, model);
  // Anthropic's package fills in the maximum and keeps to it. Bedrock's does neither.
  if (model.api !== 'converse' && limit + wanted <= room) return call;

  const total = Math.min(room, maximum ?? room);
  // A changed budget misses the cache, so it is kept for as long as it leaves room for an answer.
  const fitted = wanted + MIN_BUDGET <= total ? wanted : Math.min(wanted, Math.floor(total / 2));
  const budgetTokens = fitted < MIN_BUDGET ? 0 : fitted;
  const clamped = { ...call, maxOutputTokens: Math.min(limit, total - budgetTokens) };
  if (budgetTokens === wanted) return clamped;

  const [name, own] = optionsOf('anthropic', call.providerOptions ?? {}, model);
  const thinking = budgetTokens ? { type: 'enabled', budgetTokens } : { type: 'disabled' };
  return {
    ...clamped,
    providerOptions: { ...call.providerOptions, [name]: { ...own, [thinkingField(model)]: thinking } },
  };
}

function thinkingBudget({ providerOptions = {}, reasoning }: LanguageModelV4CallOptions, model: ModelFacts): number {
  const [, own] = optionsOf('anthropic', providerOptions, model);
  const thinking = own[thinkingField(model)] as { type?: string; budgetTokens?: number } | undefined;
  if (thinking?.type) return thinking.type === 'enabled' ? (thinking.budgetTokens ?? MIN_BUDGET) : 0;
  const { maxOutputTokens, hasThinkingBudget = !maxOutputTokens } = model.family;
  const share = reasoning && !own.effort && hasThinkingBudget && BUDGET_SHARES[reasoning];
  return share ? Math.max(MIN_BUDGET, Math.round((maxOutputTokens ?? FALLBACK_LIMIT) * share)) : 0;
}
