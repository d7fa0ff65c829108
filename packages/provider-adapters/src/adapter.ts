import { BuildloopError, type ModelPart, type ModelProvider, type ModelRequest } from '@buildloop/core';
import { needsMarks } from './caching.js';
import type { Family } from './families.js';
import type { ModelFacts } from './model-facts.js';
import type { ModelOptions } from './options.js';
import { portableRequest } from './portable-request.js';
import { checkPromptWasRead } from './truncation.js';
import { emitWarning } from './warnings.js';

/** Sends one request. It ends with `finish` or throws: the signal's reason on abort, else a `BuildloopError`. */
export type Send = (model: ModelFacts, request: ModelRequest, signal: AbortSignal) => AsyncIterable<ModelPart>;

/** What to assume of a model instead, once its server has refused a request. */
interface Correction {
  /** Whether the request held what this changes, and the refusal could be of that. */
  fits(refusal: BuildloopError, model: ModelFacts, isMarked: boolean): boolean;
  /** A refusal in other words may have been chance, so it takes two of those for the correction to last. */
  words: RegExp;
  facts: Family;
  warning: string;
}

const NO_SUMMARY = /summar|display|thinking|thoughts/i;
const ROLES = /roles must alternate/i;

const CORRECTIONS: Correction[] = [
  {
    // A server that knows no marks has no set words for that.
    fits: (refusal, { api }, isMarked) =>
      api === 'chat' && isMarked && (isBadRequest(refusal) || refusal.message.includes('cache_control')),
    words: /cache_control/,
    facts: { needsCacheMarks: false },
    warning: 'The server rejects cache_control, so prompts are not cached and each turn is billed in full.',
  },
  {
    // OpenAI gives summaries only to a verified organization.
    fits: (refusal, { api, family }) =>
      api !== 'chat' && Boolean(family.hidesThinking) && isBadRequest(refusal) && NO_SUMMARY.test(refusal.message),
    words: NO_SUMMARY,
    facts: { hidesThinking: undefined },
    warning: 'The provider refuses to summarize reasoning, so no reasoning is shown.',
  },
  {
    // A local model's name need not show its family.
    fits: ({ message }, { family }) => !family.needsAlternatingRoles && ROLES.test(message),
    words: ROLES,
    facts: { needsAlternatingRoles: true },
    warning:
      'The chat template needs alternating roles, so a short assistant message is inserted between tool results and a user message.',
  },
];

/**
 * What both adapters share. A request that is refused for something that the adapter chose is sent again without it,
 * and if the server takes that, so are later ones.
 */
export function adapter(facts: ModelFacts, options: ModelOptions, send: Send): ModelProvider {
  const { onWarning = emitWarning } = options;
  const suspected = new Set<Correction>();
  const lasting = new Set<Correction>();
  let known = facts;

  function learn(correction: Correction, { message }: BuildloopError): void {
    const isSure = correction.words.test(message) || suspected.has(correction);
    suspected.add(correction);
    if (!isSure || lasting.has(correction)) return;
    lasting.add(correction);
    known = corrected(known, correction);
    onWarning(`${facts.id}: ${correction.warning}`);
  }

  async function* attempt(
    model: ModelFacts,
    request: ModelRequest,
    signal: AbortSignal,
    onAccepted?: () => void,
  ): AsyncGenerator<ModelPart> {
    let isAccepted = false;
    const isMarked = needsMarks(request, model, options);
    try {
      for await (const part of send(model, portableRequest(request, model, options), signal)) {
        if (!isAccepted) onAccepted?.();
        isAccepted = true;
        if (part.type === 'finish' && options.requireWholePrompt !== false) checkPromptWasRead(request, part, model);
        yield part;
      }
    } catch (error) {
      if (isAccepted || !(error instanceof BuildloopError)) throw error;
      const correction = CORRECTIONS.find(({ fits }) => fits(error, model, isMarked));
      if (!correction) throw error;
      yield* attempt(corrected(model, correction), request, signal, () => learn(correction, error));
    }
  }

  const { id, provider, api, contextWindow, maxInputTokens, costOf } = facts;
  return {
    ...{ id, provider, contextWindow, costOf },
    ...(maxInputTokens && { maxInputTokens }),
    // Only these two say when reasoning or a call begins. Gemini and Ollama send each call whole.
    worksSilently: api !== 'messages' && api !== 'responses',
    stream: (request, { signal }) => attempt(known, request, signal),
  };
}

function isBadRequest({ code, reason, cause }: BuildloopError): boolean {
  return code === 'model_error' && !reason && [400, 422].includes(Object(cause).status);
}

function corrected(model: ModelFacts, { facts }: Correction): ModelFacts {
  return { ...model, family: { ...model.family, ...facts } };
}
