import type { ModelProvider, Usage } from '@buildloop/core';
import { findListing } from './catalog.js';
import type { ModelOptions } from './options.js';
import { costAt } from './usage.js';
import { emitWarning } from './warnings.js';

/** The smallest window among current hosted models. Too small a guess wastes room, and too large a one fails runs. */
const DEFAULT_CONTEXT_WINDOW = 128_000;

export type ModelFacts = Required<Omit<ModelProvider, 'stream'>>;

/** A model's name, window and price: as its host states them, or else as they are listed. */
export function modelFacts(provider: string, modelId: string, options: ModelOptions): ModelFacts {
  const { id = modelId, price, onWarning = emitWarning } = options;
  const listing = findListing(provider, modelId);
  const contextWindow = options.contextWindow ?? listing?.contextWindow;
  if (!contextWindow) {
    onWarning(
      `The context window of ${id} is not known, so ${DEFAULT_CONTEXT_WINDOW} tokens is assumed. ` +
        'State it with the contextWindow option.',
    );
  }
  return {
    id,
    provider,
    contextWindow: contextWindow || DEFAULT_CONTEXT_WINDOW,
    costOf: (usage) => (price ? costAt(price, usage) : listing?.cost(usage)),
  };
}

export function priced(usage: Usage, { costOf }: ModelFacts): Usage {
  const costUsd = costOf(usage);
  return costUsd === undefined ? usage : { ...usage, costUsd };
}
