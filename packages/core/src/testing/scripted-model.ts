import { z } from 'zod';
import { pause, untilAborted } from '../async/abort.js';
import type { ModelPart, ModelProvider, ModelRequest } from '../ports/model.js';
import { BuildloopError, checkInput, type ErrorCode } from '../protocol/errors.js';
import type { FinishReason } from '../protocol/events.js';
import type { ProviderMetadata } from '../protocol/messages.js';
import { noUsage, type Usage } from '../protocol/usage.js';
import { head, plural } from '../text/clip.js';
import { refusalOf, signature } from './strict-provider.js';

const ERRORS = {
  rate_limit: { code: 'rate_limited', retryable: true },
  overloaded: { code: 'model_unavailable', retryable: true },
  dropped: { code: 'stream_interrupted', retryable: true },
  overflow: { code: 'context_overflow', retryable: false },
  invalid_history: { code: 'invalid_history', retryable: false },
  image_rejected: { code: 'image_rejected', retryable: false },
  auth: { code: 'model_auth', retryable: false },
} as const satisfies Record<string, { code: ErrorCode; retryable: boolean }>;

/** A tool call in a scripted reply. */
export interface ScriptedCall {
  /** The name of the tool to call. */
  name: string;
  /**
   * The call's input. An object is sent as JSON. A string is sent unchanged, so you can script malformed or truncated
   * input.
   *
   * @defaultValue `{}`
   */
  input?: Record<string, unknown> | string;
  /**
   * The provider's id for the call.
   *
   * @defaultValue `call_` followed by the call's index in the reply
   */
  id?: string;
  /**
   * The delay between the start of the call and its input, in milliseconds.
   *
   * @defaultValue `0`
   */
  pauseMs?: number;
}

/** One reply of a scripted model. An empty object scripts an empty reply. */
export interface ScriptedReply {
  /**
   * The reply's reasoning text. The reasoning is signed, so later requests must include it unchanged or leave it out.
   */
  thinking?: string;
  /** The reply's text. */
  text?: string;
  /** The reply's tool calls. */
  calls?: ScriptedCall[];
  /**
   * The reply's finish reason. With `none`, the stream ends without a `finish` part.
   *
   * @defaultValue `'length'` with the fault `cut_off`, `'tool_calls'` if there are calls, and otherwise `'stop'`
   */
  finish?: FinishReason | 'content_filter' | 'none';
  /**
   * A failure to simulate after the reply's content. `stall` makes the stream hang. `cut_off` simulates the output
   * limit by cutting the last call's input in half. Each other value throws the matching provider error.
   */
  fault?:
    | 'stall'
    | 'cut_off'
    | 'rate_limit'
    | 'overloaded'
    | 'dropped'
    | 'overflow'
    | 'invalid_history'
    | 'image_rejected'
    | 'auth';
  /** The retry delay that the error from `fault` asks for, in milliseconds. */
  retryAfterMs?: number;
  /** An error to throw after the reply's content, instead of finishing. */
  error?: Error;
  /**
   * The usage to report for the reply. Omitted token counts are 0. Without `usage`, the engine estimates the tokens.
   */
  usage?: Partial<Usage>;
}

/**
 * The reply to one model call, or a function that returns the reply. A function can inspect the request, assert on it
 * or wait.
 */
export type ScriptedStep =
  ScriptedReply | ((request: ModelRequest, options: { signal: AbortSignal }) => ScriptedReply | Promise<ScriptedReply>);

/** Options for `scriptedModel()`. */
export interface ScriptedModelOptions {
  /**
   * The model's id.
   *
   * @defaultValue `'scripted'`
   */
  id?: string;
  /**
   * The model's context window, in tokens.
   *
   * @defaultValue `200_000`
   */
  contextWindow?: number;
  /**
   * The size of each streamed delta, in characters.
   *
   * @defaultValue `32`
   */
  chunkSize?: number;
  /**
   * The delay before each delta, in milliseconds.
   *
   * @defaultValue `0`
   */
  delayMs?: number;
  /**
   * The reply to every request for a compaction summary. Without this option, a summary request uses the script's next
   * step.
   */
  summary?: ScriptedStep;
  /**
   * Whether to reject the requests that real providers reject: a tool call without a result or a result without a call,
   * a repeated or malformed id, a blank block, a signature from another model or request, or a request that exceeds the
   * context window. A rejected request does not use up a step.
   *
   * @defaultValue `true`
   */
  strict?: boolean;
}

/** A fake model from `scriptedModel()`. */
export interface ScriptedModel extends ModelProvider {
  /** A copy of each request that the model has received, in order. */
  readonly requests: ModelRequest[];
  /**
   * Asserts that the script ran as written. Throws if a step was not used, a call arrived after the last step, a
   * request was rejected, or a step's function threw.
   */
  assertDone(): void;
}

/**
 * Creates a fake model for tests, which streams the given replies in order. A model call after the last reply fails the
 * run.
 *
 * @example
 * ```ts
 * import { AgentLoop } from '@buildloop/core';
 * import { scriptedModel } from '@buildloop/core/testing';
 *
 * const model = scriptedModel([{ text: 'Hello.' }]);
 * await new AgentLoop({ models: { default: model } }).run({ prompt: 'Say hello.' }).result;
 * model.assertDone();
 * ```
 */
export function scriptedModel(steps: ScriptedStep[], options: ScriptedModelOptions = {}): ScriptedModel {
  const { id = 'scripted', contextWindow = 200_000, chunkSize = 32, delayMs = 0, summary, strict = true } = options;
  checkInput('scriptedModel()', z.object({ chunkSize: z.int().min(1) }), { chunkSize });
  const requests: ModelRequest[] = [];
  const failures: unknown[] = [];
  let used = 0;

  async function replyTo(request: ModelRequest, signal: AbortSignal): Promise<ScriptedReply> {
    requests.push(structuredClone(request));
    try {
      const refusal = strict && refusalOf(request, model);
      if (refusal) throw refusal;
      const step = (request.purpose === 'compaction' && summary) || steps[used++];
      if (step) return typeof step === 'function' ? await step(request, { signal }) : step;
      throw new BuildloopError('model_error', `The script has ${plural(steps.length, 'step')}, but got call ${used}.`);
    } catch (error) {
      if (!signal.aborted) failures.push(error);
      throw error;
    }
  }

  const model: ScriptedModel = {
    id,
    contextWindow,
    requests,
    async *stream(request, { signal }) {
      const reply = await replyTo(request, signal);
      const metadata = reply.thinking ? signature(id, reply.thinking, request) : undefined;
      for (const part of partsOf(reply, chunkSize, metadata)) {
        const waitMs = typeof part === 'number' ? part : delayMs;
        // With no pause at all, the engine would join the deltas.
        await (waitMs > 0 ? pause(waitMs, signal) : new Promise(process.nextTick));
        if (typeof part !== 'number') yield part;
      }
      yield* await ending(reply, id, signal);
    },
    assertDone() {
      if (failures.length > 0) throw failures[0];
      if (used < steps.length) throw new Error(`The script has ${plural(steps.length, 'step')}, but only ${used} ran.`);
    },
  };
  return model;
}

/** A number stands for a pause. */
function* partsOf(reply: ScriptedReply, chunkSize: number, metadata?: ProviderMetadata): Generator<ModelPart | number> {
  const { thinking = '', text = '', calls = [], fault } = reply;
  for (const delta of chunks(thinking, chunkSize)) yield { type: 'thinking', delta };
  if (metadata) yield { type: 'thinking', delta: '', metadata };
  for (const delta of chunks(text, chunkSize)) yield { type: 'text', delta };
  for (const [index, { name, input = {}, id = `call_${index}`, pauseMs = 0 }] of calls.entries()) {
    const whole = typeof input === 'string' ? input : JSON.stringify(input);
    const json = fault === 'cut_off' && index === calls.length - 1 ? head(whole, whole.length >> 1) : whole;
    yield { type: 'tool_input_start', id, name };
    yield pauseMs;
    for (const delta of chunks(json, chunkSize)) yield { type: 'tool_input_delta', id, delta };
    yield { type: 'tool_call', id, name, input: json };
  }
}

async function ending(reply: ScriptedReply, modelId: string, signal: AbortSignal): Promise<ModelPart[]> {
  const { calls, usage, error, fault, retryAfterMs } = reply;
  if (error) throw error;
  if (fault === 'stall') return untilAborted(new Promise(() => {}), signal);
  if (fault && fault !== 'cut_off') {
    const { code, retryable } = ERRORS[fault];
    throw new BuildloopError(code, `${modelId} failed with the scripted fault ${fault}.`, { retryable, retryAfterMs });
  }
  const reason = reply.finish ?? (fault ? 'length' : calls?.length ? 'tool_calls' : 'stop');
  return reason === 'none' ? [] : [{ type: 'finish', reason, usage: usage && { ...noUsage(), ...usage } }];
}

function* chunks(text: string, size: number): Generator<string> {
  for (let at = 0; at < text.length; ) {
    // An emoji that does not fit goes whole.
    const chunk = head(text.slice(at, at + size + 1), size) || text.slice(at, at + 2);
    at += chunk.length;
    yield chunk;
  }
}
