import type { EventOf, Usage } from '@buildloop/core';
import { type Attributes, SpanKind } from '@opentelemetry/api';
import { finishReasonOf } from './content.js';
import { providerName } from './provider-name.js';
import type { Failure, TimedSpan } from './timed-span.js';

/** What is known of a model call before its `usage` entry, which every call has, and which completes it. */
export interface ModelCall {
  start: number;
  firstChunk?: number;
  attributes?: Attributes;
  failure?: Failure;
}

export function endOfStep(
  event: EventOf<'step_finished' | 'step_discarded'>,
  recordContent = false,
): Partial<ModelCall> {
  if (event.type === 'step_finished') {
    return { attributes: { 'gen_ai.response.finish_reasons': [finishReasonOf(event.finishReason)] } };
  }
  const { error } = event;
  return {
    attributes: { 'buildloop.step.discarded': true },
    failure: error && { type: error.code, message: recordContent ? error.message : undefined },
  };
}

export function modelSpan(
  { start, firstChunk, attributes, failure }: ModelCall,
  { model, provider, purpose, usage }: EventOf<'usage'>,
  end: number,
): TimedSpan {
  return {
    name: `chat ${model}`,
    kind: SpanKind.CLIENT,
    start,
    end,
    failure,
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': providerName(provider),
      'gen_ai.request.model': model,
      'gen_ai.request.stream': true,
      'gen_ai.response.time_to_first_chunk': firstChunk && (firstChunk - start) / 1000,
      'buildloop.purpose': purpose,
      ...usageAttributes(usage),
      ...attributes,
    },
  };
}

function usageAttributes(usage: Usage): Attributes {
  return {
    'gen_ai.usage.input_tokens': usage.inputTokens,
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
    'gen_ai.usage.cache_write.input_tokens': usage.cacheWriteTokens,
    'buildloop.usage.cost_usd': usage.costUsd,
    'buildloop.usage.estimated': usage.estimated,
  };
}
