import { BuildloopError, type ModelPart } from '@buildloop/core';
import { interrupted } from './failure.js';
import type { FinishPart } from './language-model.js';

type Reason = Extract<ModelPart, { type: 'finish' }>['reason'];

/** How OpenRouter, DeepSeek and vLLM end a reply that failed. The OpenAI-compatible package reports all as `other`. */
const RAW_FAILURES = ['error', 'insufficient_system_resource', 'abort'];

/** Why a whole reply ended. It throws for a reply that is not whole, so that none of its calls run. */
export function readFinishReason({ finishReason }: Pick<FinishPart, 'finishReason'>, id: string): Reason {
  const { unified, raw } = typeof finishReason === 'string' ? { unified: finishReason, raw: undefined } : finishReason;
  switch (unified) {
    case 'stop':
    case 'length':
      return unified;
    case 'tool-calls':
      return 'tool_calls';
    case 'content-filter':
      return 'content_filter';
    case 'interrupted':
      throw interrupted(id);
    case 'error':
      throw failedFinish(id, raw);
    default:
      // V2 and V3 have no `interrupted`: a stream that is cut keeps the `unknown` or `other` that it began with.
      if (!raw && finishReason !== 'other') throw interrupted(id);
      if (raw && RAW_FAILURES.includes(raw)) throw failedFinish(id, raw);
      // The provider did end the reply, with a word of its own such as `eos`.
      return 'stop';
  }
}

function failedFinish(id: string, raw = 'no reason given'): BuildloopError {
  return new BuildloopError('model_error', `${id} ended its reply with an error (${raw}). Try again.`, {
    retryable: true,
  });
}
