import type { Usage } from '@buildloop/core';
import { findListing } from './catalog.js';
import { type Api, apiOf, type Family, familyOf } from './families.js';
import type { ModelOptions, SettingNames } from './options.js';
import { type CountedUsage, costAt } from './usage.js';
import { emitWarning } from './warnings.js';

/** The smallest window among current hosted models. Too small a guess wastes room, and too large a one fails runs. */
const DEFAULT_CONTEXT_WINDOW = 128_000;

/** What advice may name. `inCode` is for a reader who can also change any option. */
export type Settings = SettingNames & { inCode?: true };

/** All that is known of one model before it is called. */
export interface ModelFacts {
  id: string;
  provider: string;
  modelId: string;
  api: Api;
  family: Family;
  contextWindow: number;
  maxInputTokens?: number;
  costOf(usage: CountedUsage): number | undefined;
  settings: Settings;
}

/** A model's window and price are as its host states them, or else as they are listed. */
export function modelFacts(provider: string, modelId: string, options: ModelOptions, names: SettingNames): ModelFacts {
  const { id = modelId, price, onWarning = emitWarning } = options;
  const settings: Settings = options.settingNames ?? {
    ...names,
    contextWindow: 'the contextWindow option',
    inCode: true,
  };
  const family = familyOf(provider, modelId);
  const listing = findListing(provider, modelId, family);
  const contextWindow = options.contextWindow ?? listing?.contextWindow;
  if (!contextWindow) {
    const advice = settings.contextWindow ? ` Set it with ${settings.contextWindow}.` : '';
    onWarning(`The context window of ${id} is not known, so ${DEFAULT_CONTEXT_WINDOW} tokens is assumed.${advice}`);
  }
  return {
    ...{ id, provider, modelId, family, settings },
    api: apiOf(provider),
    contextWindow: contextWindow || DEFAULT_CONTEXT_WINDOW,
    maxInputTokens: inputCap(listing?.contextWindow ?? contextWindow, family),
    costOf: (usage) => (price ? costAt(price, usage) : listing?.cost(usage)),
  };
}

/** The smaller models of a family, whose windows could not spare that much, reserve nothing. */
function inputCap(window: number | undefined, { reservedOutputTokens: reserved }: Family): number | undefined {
  return window && reserved && window > reserved * 3 ? window - reserved : undefined;
}

export function priced(counted: CountedUsage, { costOf }: ModelFacts): Usage {
  const { hourCacheWriteTokens: _inCost, ...usage } = counted;
  const costUsd = costOf(counted);
  return costUsd === undefined ? usage : { ...usage, costUsd };
}
