import { BuildloopError, type ModelPart, type ModelProvider, type ModelRequest } from '@buildloop/core';
import type { Family } from './families.js';
import type { ModelFacts } from './model-facts.js';
import type { ModelOptions } from './options.js';
import { portableRequest } from './portable-request.js';
import { checkPromptWasRead } from './truncation.js';

/** Sends one request. It ends with `finish` or throws: the signal's reason on abort, else a `BuildloopError`. */
export type Send = (model: ModelFacts, request: ModelRequest, signal: AbortSignal) => AsyncIterable<ModelPart>;

/** What to assume of a model instead, once its server has refused a request. */
interface Correction {
  fits(refusal: BuildloopError, model: ModelFacts, options: ModelOptions): boolean;
  facts: Family;
}

const CORRECTIONS: Correction[] = [
  {
    // A server that knows no marks has no set words for that.
    fits: (refusal, { api, family }, { cache = true }) =>
      api === 'chat' &&
      cache &&
      Boolean(family.needsCacheMarks) &&
      (isBadRequest(refusal) || refusal.message.includes('cache_control')),
    facts: { needsCacheMarks: false },
  },
  {
    // OpenAI gives summaries only to a verified organization.
    fits: (refusal, { api, family }) =>
      api !== 'chat' &&
      Boolean(family.hidesThinking) &&
      isBadRequest(refusal) &&
      /summar|display|thinking|thoughts/i.test(refusal.message),
    facts: { hidesThinking: undefined },
  },
  {
    // A local model's name need not show its family.
    fits: ({ message }, { family }) => !family.needsAlternatingRoles && /roles must alternate/i.test(message),
    facts: { needsAlternatingRoles: true },
  },
];

/**
 * What both adapters share. A request that is refused for something that the adapter chose is sent again without it,
 * and if the server takes that, so are all later ones.
 */
export function adapter(facts: ModelFacts, options: ModelOptions, send: Send): ModelProvider {
  let known = facts;

  async function* attempt(model: ModelFacts, request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelPart> {
    let isAccepted = false;
    const isCorrected = model !== known;
    try {
      for await (const part of send(model, portableRequest(request, model, options), signal)) {
        if (!isAccepted && isCorrected) known = model;
        isAccepted = true;
        if (part.type === 'finish' && options.requireWholePrompt !== false) checkPromptWasRead(request, part, model);
        yield part;
      }
    } catch (error) {
      const correction =
        !isAccepted && error instanceof BuildloopError && CORRECTIONS.find(({ fits }) => fits(error, model, options));
      if (!correction) throw error;
      yield* attempt({ ...model, family: { ...model.family, ...correction.facts } }, request, signal);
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
