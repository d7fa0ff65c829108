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

export interface ScriptedCall {
  name: string;
  /** An object is sent as JSON. A string is sent as it is, which is how to script malformed or cut-off input. */
  input?: Record<string, unknown> | string;
  /** The provider's id for the call. */
  id?: string;
  /** A silence between the start of the call and its input. */
  pauseMs?: number;
}

/** An empty reply is an empty step. */
export interface ScriptedReply {
  /** It is signed, and must come back unchanged or not at all. */
  thinking?: string;
  text?: string;
  calls?: ScriptedCall[];
  /** Default: `tool_calls` if there are calls, or else `stop`. With `none`, the stream just ends. */
  finish?: FinishReason | 'content_filter' | 'none';
  /**
   * Strikes after the content. With `stall` nothing more comes, and with `cut_off` the output limit cuts the last
   * call's input in half. The others are a provider's errors.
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
  /** The wait that the fault asks for. */
  retryAfterMs?: number;
  /** Thrown after the content, in place of the finish. */
  error?: Error;
  usage?: Partial<Usage>;
}

/** One model call. A function can look at the request, assert on it, or wait. */
export type ScriptedStep =
  ScriptedReply | ((request: ModelRequest, options: { signal: AbortSignal }) => ScriptedReply | Promise<ScriptedReply>);

export interface ScriptedModelOptions {
  /** Default `scripted`. */
  id?: string;
  /** Default 200,000. */
  contextWindow?: number;
  /** The size of each delta, in characters. Default 32. */
  chunkSize?: number;
  /** A pause before each delta. Default 0. */
  delayMs?: number;
  /** Answers every request for a summary. Without it, such a request takes the next step like any other. */
  summary?: ScriptedStep;
  /**
   * Whether to refuse what real providers refuse: an orphan call or result, a repeated or malformed id, a blank
   * block, a foreign or rebound signature, or a request over the window. A refusal takes no step. Default `true`.
   */
  strict?: boolean;
}

export interface ScriptedModel extends ModelProvider {
  /** A copy of each request that it got, in order. */
  readonly requests: ModelRequest[];
  /** Throws if a step was not used, a call came with no step left, a request was refused, or a step's function threw. */
  assertDone(): void;
}

/** A stand-in for a model, which streams the given steps in order. A call past the last step fails the run. */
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
