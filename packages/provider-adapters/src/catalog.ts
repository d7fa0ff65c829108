import { calcPrice } from '@pydantic/genai-prices';
import type { Family } from './families.js';
import type { CountedUsage } from './usage.js';

/** What is published about a model. */
export interface Listing {
  contextWindow?: number;
  /** In US dollars. Rates can depend on the size of the input and on the time of the call. */
  cost(usage: CountedUsage): number | undefined;
}

interface Key {
  modelId: string;
  providerId?: string;
}

/** Looks a model up in the data that ships with `@pydantic/genai-prices`. It makes no request. */
export function findListing(provider: string, modelId: string, family: Family): Listing | undefined {
  for (const key of keysFor(provider, modelId, family)) {
    const found = calcPrice({}, key.modelId, { providerId: key.providerId });
    if (found) return { contextWindow: found.model.context_window, cost: (usage) => listedCost(key, usage) };
  }
  return undefined;
}

/** The most exact comes first. */
function keysFor(provider: string, modelId: string, { isVendorHosted }: Family): Key[] {
  // The AI SDK adds the API to a provider's name, as in `openai.responses`.
  const [host] = provider.split('.');
  const [vendor, name] = modelId.split('/');

  const keys: Key[] = [];
  if (host === 'gateway' && name) keys.push({ providerId: vendor, modelId: name });
  else if (host) keys.push({ providerId: host, modelId });
  // The name of an open model says nothing of the window or the price that a host gives it.
  if (isVendorHosted) keys.push({ modelId: modelId.replace(/^(?:.*\/|[a-z]+:)/, '') });
  return keys;
}

function listedCost({ modelId, providerId }: Key, usage: CountedUsage): number | undefined {
  const tokens = {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    ...(usage.hourCacheWriteTokens && { cache_write_1h_tokens: usage.hourCacheWriteTokens }),
  };
  return calcPrice(tokens, modelId, { providerId })?.total_price;
}
