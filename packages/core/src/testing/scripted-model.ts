import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { ModelPart, ModelProvider, ModelRequest } from '../ports/model.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { FinishReason } from '../protocol/events.js';
import { noUsage, type Usage } from '../protocol/usage.js';
import { head, plural } from '../text/clip.js';

export interface ScriptedCall {
  name: string;
  /** An object is sent as JSON. A string is sent as it is, which is how to script malformed or cut-off input. */
  input?: Record<string, unknown> | string;
  /** The provider's id for the call. */
  id?: string;
}

export interface ScriptedReply {
  thinking?: string;
  text?: string;
  calls?: ScriptedCall[];
  /** Default: `tool_calls` if there are calls, or else `stop`. With `none`, the stream just ends. */
  finish?: FinishReason | 'content_filter' | 'none';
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
}

export interface ScriptedModel extends ModelProvider {
  /** A copy of each request that it got, in order. */
  readonly requests: ModelRequest[];
  /** Throws if a step was not used, a call came with no step left, or a step's function threw. */
  assertDone(): void;
}

/** A stand-in for a model, which streams the given steps in order. A call past the last step fails the run. */
export function scriptedModel(steps: ScriptedStep[], options: ScriptedModelOptions = {}): ScriptedModel {
  const { id = 'scripted', contextWindow = 200_000, chunkSize = 32, delayMs = 0 } = options;
  checkInput('scriptedModel()', z.object({ chunkSize: z.int().min(1) }), { chunkSize });
  const requests: ModelRequest[] = [];
  const failures: unknown[] = [];

  async function replyTo(request: ModelRequest, signal: AbortSignal): Promise<ScriptedReply> {
    const number = requests.push(structuredClone(request));
    const step = steps[number - 1];
    try {
      if (step) return typeof step === 'function' ? await step(request, { signal }) : step;
      throw new BuildloopError(
        'model_error',
        `The script has ${plural(steps.length, 'step')}, but got call ${number}.`,
      );
    } catch (error) {
      if (!signal.aborted) failures.push(error);
      throw error;
    }
  }

  return {
    id,
    contextWindow,
    requests,
    async *stream(request, { signal }) {
      const reply = await replyTo(request, signal);
      for (const part of partsOf(reply, chunkSize)) {
        if (delayMs > 0) await sleep(delayMs, undefined, { signal });
        yield part;
      }
      if (reply.error) throw reply.error;
      const { calls, usage, finish: reason = calls?.length ? 'tool_calls' : 'stop' } = reply;
      if (reason !== 'none') yield { type: 'finish', reason, usage: usage && { ...noUsage(), ...usage } };
    },
    assertDone() {
      if (failures.length > 0) throw failures[0];
      if (requests.length < steps.length) {
        throw new Error(`The script has ${plural(steps.length, 'step')}, but only ${requests.length} ran.`);
      }
    },
  };
}

function* partsOf({ thinking = '', text = '', calls = [] }: ScriptedReply, chunkSize: number): Generator<ModelPart> {
  for (const delta of chunks(thinking, chunkSize)) yield { type: 'thinking', delta };
  for (const delta of chunks(text, chunkSize)) yield { type: 'text', delta };
  for (const [index, { name, input = {}, id = `call_${index}` }] of calls.entries()) {
    const json = typeof input === 'string' ? input : JSON.stringify(input);
    yield { type: 'tool_input_start', id, name };
    for (const delta of chunks(json, chunkSize)) yield { type: 'tool_input_delta', id, delta };
    yield { type: 'tool_call', id, name, input: json };
  }
}

function* chunks(text: string, size: number): Generator<string> {
  for (let at = 0; at < text.length; ) {
    // An emoji that does not fit goes whole.
    const chunk = head(text.slice(at, at + size + 1), size) || text.slice(at, at + 2);
    at += chunk.length;
    yield chunk;
  }
}
