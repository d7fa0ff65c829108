import type { Usage } from '@buildloop/core';
import { calcPrice } from '@pydantic/genai-prices';

/** What is published about a model. */
export interface Listing {
  contextWindow?: number;
  /** In US dollars. Rates can depend on the size of the input and on the time of the call. */
  cost(usage: Usage): number | undefined;
}

interface Key {
  modelId: string;
  providerId?: string;
}

/**
 * Families whose weights are not public, so that behind any proxy they are still the vendor's own. The name of an
 * open model says nothing of the window or the price that a host gives it.
 */
const VENDOR_HOSTED = /(?:^|[/:])((?:claude-|gemini-|grok-|gpt-\d|o\d)[^/]*)$/;

/** Looks a model up in the data that ships with `@pydantic/genai-prices`. It makes no request. */
export function findListing(provider: string, modelId: string): Listing | undefined {
  for (const key of keysFor(provider, modelId)) {
    const found = calcPrice({}, key.modelId, { providerId: key.providerId });
    if (found) return { contextWindow: found.model.context_window, cost: (usage) => listedCost(key, usage) };
  }
  return undefined;
}

/** The most exact comes first. */
function keysFor(provider: string, modelId: string): Key[] {
  // The AI SDK adds the API to a provider's name, as in `openai.responses`.
  const [host] = provider.split('.');
  const [vendor, name] = modelId.split('/');
  const vendorHosted = VENDOR_HOSTED.exec(modelId)?.[1];

  const keys: Key[] = [];
  if (host === 'gateway' && name) keys.push({ providerId: vendor, modelId: name });
  else if (host) keys.push({ providerId: host, modelId });
  if (vendorHosted) keys.push({ modelId: vendorHosted });
  return keys;
}

function listedCost({ modelId, providerId }: Key, usage: Usage): number | undefined {
  const tokens = {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
  };
  return calcPrice(tokens, modelId, { providerId })?.total_price;
}
