/** How a model is spoken to. `messages` is Anthropic's API, on any cloud, and `converse` is Bedrock's own. */
export type Api = 'messages' | 'converse' | 'responses' | 'google' | 'gateway' | 'chat' | 'other';

/** By the AI SDK's name for a provider, which mostly ends with its API. The first match counts. */
const APIS: [provider: RegExp, api: Api][] = [
  [/\.messages$/, 'messages'],
  [/^amazon-bedrock$/, 'converse'],
  [/\.responses$/, 'responses'],
  [/^google\.(?:generative-ai|vertex\.chat)$/, 'google'],
  [/^gateway$/, 'gateway'],
  [/\.chat$/, 'chat'],
];

/** What is known of a family of models, wherever it is served. */
export interface Family {
  /** Its weights are not public, so behind any proxy it still has its vendor's window and price. */
  isVendorHosted?: boolean;
  /** The most that it writes in one reply, for an API that must be told. */
  maxOutputTokens?: number;
  /** The part of its window that is kept for output, which no input may use. */
  reservedOutputTokens?: number;
  /** `reasoning` becomes a share of its output limit, and not an effort. */
  hasThinkingBudget?: boolean;
  /** It reasons by default, and streams none of that unless it is asked for a summary. */
  hidesThinking?: 'anthropic' | 'openai' | 'google';
  /** It is cached only as far as a mark in the request. */
  needsCacheMarks?: boolean;
  /** It refuses a reply in the history that has no `reasoning_content`. */
  needsReasoning?: boolean;
  /** It refuses a call in the history that has no signature. */
  needsSignedCalls?: boolean;
  /** Its template refuses a user message straight after tool results. */
  needsAlternatingRoles?: boolean;
  /** The only call ids that it takes. Its own server may give others. */
  callIds?: RegExp;
  takesImagesInResults?: boolean;
}

/**
 * By a model's name, without its host's prefix. Anchored rows leave out open models that are named after a vendor's.
 * Every row that matches counts, and a later one wins.
 */
const FAMILIES: [id: RegExp, facts: Family][] = [
  [/^claude-/, { isVendorHosted: true, needsCacheMarks: true, maxOutputTokens: 128_000 }],
  [/^claude-[a-z]+-(?:[5-9]|\d\d)\b/, { hidesThinking: 'anthropic' }],
  [/^claude-opus-4(?![-.][6-9]\b)/, { maxOutputTokens: 32_000, hasThinkingBudget: true }],
  [/^claude-(?:\w+-4[-.]5|sonnet-4(?![-.][6-9]\b))/, { maxOutputTokens: 64_000, hasThinkingBudget: true }],
  [/^claude-(?:instant|v?2|3)\b/, { maxOutputTokens: undefined }],

  [/^(?:gpt-\d|o\d)/, { isVendorHosted: true }],
  [/^o\d/, { hidesThinking: 'openai' }],
  [/^gpt-[5-9](?!.*-chat)/, { hidesThinking: 'openai', reservedOutputTokens: 128_000 }],

  [/^gemini-/, { isVendorHosted: true }],
  [/^gemini-2\.5-(?:pro|flash(?!-lite))/, { hidesThinking: 'google' }],
  [/^gemini-(?:[3-9]|[a-z-]+-latest)/, { hidesThinking: 'google', needsSignedCalls: true }],
  [/^gemini-[3-9]/, { takesImagesInResults: true }],

  [/^grok-/, { isVendorHosted: true }],
  [/deepseek|kimi/, { needsReasoning: true }],
  [/gemma/, { needsAlternatingRoles: true }],
  [/(?:mi[sx]|codes|devs|magis|minis|pix)tral/, { needsAlternatingRoles: true, callIds: /^[A-Za-z0-9]{9}$/ }],
];

/** What Google documents for a call that Gemini did not sign. */
export const PLACEHOLDER_SIGNATURE = 'skip_thought_signature_validator';

export function apiOf(provider: string): Api {
  return APIS.find(([name]) => name.test(provider))?.[1] ?? 'other';
}

export function familyOf(provider: string, modelId: string): Family {
  // Mistral's own API treats every model alike, fine-tuned ones too.
  const id = provider.startsWith('mistral.') ? 'mistral' : modelId.toLowerCase();
  return Object.assign(
    {},
    ...FAMILIES.filter(([ids]) => ids.test(id) || ids.test(bareName(id))).map(([, facts]) => facts),
  );
}

/** Without what a host puts before it, as in `openai/`, `ft:`, `us.anthropic.` or `databricks-`. */
function bareName(modelId: string): string {
  return modelId.replace(/^(?:.*\/)?(?:[a-z-]+[.:])*(?:[a-z]+-(?=claude-))?/, '');
}
