import type { LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { BuildloopError } from '@buildloop/core';

/**
 * A language model from AI SDK 6 or 7, such as `anthropic('claude-sonnet-5-5')`. The type is structural, so the model
 * can be built against any copy of `@ai-sdk/provider`.
 */
export interface AiSdkModel {
  /** The version of the AI SDK's language model specification that the model implements. */
  readonly specificationVersion: 'v2' | 'v3' | 'v4';
  /** The name of the provider, such as `anthropic.messages`. */
  readonly provider: string;
  /** The provider's id for the model. */
  readonly modelId: string;
  /** Starts one streaming call to the model. */
  doStream(options: never): PromiseLike<{ stream: unknown }>;
}

/** How V2 ends a reply: with a bare reason, and with flat usage. */
export interface V2Finish {
  type: 'finish';
  finishReason: string;
  usage?: Partial<
    Record<'inputTokens' | 'outputTokens' | 'totalTokens' | 'reasoningTokens' | 'cachedInputTokens', number>
  >;
  providerMetadata?: Record<string, Record<string, unknown>>;
}

export type StreamPart = LanguageModelV4StreamPart | V2Finish;
export type FinishPart = Extract<StreamPart, { type: 'finish' }>;

/** A model as it is called. The three versions differ only in files, `reasoning`, their finish and their warnings. */
export interface LanguageModel extends AiSdkModel {
  doStream(options: LanguageModelV4CallOptions): PromiseLike<{ stream: ReadableStream<StreamPart> }>;
}

const VERSIONS: unknown[] = ['v2', 'v3', 'v4'];

/** Throws `invalid_input` unless `value` is a model that can be called. */
export function asLanguageModel(value: unknown): LanguageModel {
  const problem = problemWith(value);
  if (!problem) return value as LanguageModel;
  throw new BuildloopError(
    'invalid_input',
    `fromAiSdk takes a language model, such as anthropic('claude-sonnet-5-5'), or a gateway id, such as ` +
      `'anthropic/claude-sonnet-5.5'. It got ${problem}.`,
  );
}

function problemWith(value: unknown): string | undefined {
  if (typeof value === 'function') return 'a function. If that is a provider, call it with a model id';
  if (value === undefined || value === null) return String(value);
  if (typeof value === 'string') return 'a string that names no model';
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (value instanceof Promise) return 'a promise. Await it first';

  const { specificationVersion: version, provider, modelId, doStream } = value as Partial<AiSdkModel>;
  if (typeof doStream !== 'function' || typeof provider !== 'string' || typeof modelId !== 'string') {
    return 'an object that is not a language model';
  }
  if (VERSIONS.includes(version)) return undefined;
  return `a model of specification ${version}, but needs v2, v3 or v4. Use its provider package for AI SDK 6 or 7`;
}

interface Provider {
  languageModel(id: string): unknown;
}

/** The provider that the program has chosen for ids, in place of the gateway. */
export function defaultProvider(): Provider | undefined {
  return (globalThis as { AI_SDK_DEFAULT_PROVIDER?: Provider }).AI_SDK_DEFAULT_PROVIDER;
}

/** Resolves an id as the AI SDK does. The gateway's package is loaded only if it is needed. */
export async function resolveModel(id: string): Promise<LanguageModel> {
  const provider: Provider = defaultProvider() ?? (await import('@ai-sdk/gateway')).gateway;
  return asLanguageModel(provider.languageModel(id));
}
