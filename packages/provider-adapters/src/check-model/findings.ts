import type { BuildEvent, EventOf, ModelProvider } from '@buildloop/core';
import { LAST_NUMBER, TRIAL_MINUTES, type Trial } from './trials.js';

/** The outcome of one check of a model. */
export interface Finding {
  /**
   * The outcome. With `warn`, builds work, but are slower, cost more or lack a capability. With `fail`, builds do not
   * work. A check is `skipped` if the first check failed.
   */
  status: 'pass' | 'warn' | 'fail' | 'skipped';
  /** What the check observed and, for a problem, what to change. */
  message: string;
}

/** A whole reply may still take two reads. */
const LEAST_BURSTS = 3;
const LEAST_WINDOW = 32_768;
/** A model may drop a number or two. */
const LEAST_SHARE_WRITTEN = 0.95;

const pass = (message: string): Finding => ({ status: 'pass', message });
const warn = (message: string): Finding => ({ status: 'warn', message });
const fail = (message: string): Finding => ({ status: 'fail', message });
const TOO_SLOW = `The model had not finished after ${TRIAL_MINUTES} minutes. Use a faster model or machine.`;

const all = <Type extends BuildEvent['type']>({ events }: Trial, type: Type): EventOf<Type>[] =>
  events.filter((event): event is EventOf<Type> => event.type === type);
const refusalIn = (trial: Trial, code: string): string | undefined =>
  all(trial, 'step_discarded').find(({ error }) => error?.code === code)?.error?.message;
const lastText = (trial: Trial): string =>
  (all(trial, 'step_finished').at(-1)?.content ?? []).map((part) => (part.type === 'text' ? part.text : '')).join('');

export function toolList(trial: Trial, count: number): Finding {
  if (all(trial, 'step_finished').length === 0) return fail(trial.error?.message ?? TOO_SLOW);
  const results = all(trial, 'tool_result');
  if (results.some(({ isError }) => !isError))
    return pass(`The model accepted all ${count} tools, and called them correctly.`);
  const seen = results.length > 0 ? 'its calls were malformed' : 'it did not call any';
  return fail(
    `The model accepted all ${count} tools, but ${seen}. Use a model that supports tool calling, and enable tool calling on its server: --jinja for llama.cpp, or --enable-auto-tool-choice and --tool-call-parser for vLLM.`,
  );
}

export function parallelCalls(trial: Trial): Finding {
  const counts = all(trial, 'step_finished').map(
    ({ content }) => content.filter(({ type }) => type === 'tool_call').length,
  );
  return Math.max(...counts) > 1
    ? pass('The model made two tool calls in one reply.')
    : warn(
        'The model made only one tool call per reply, so a build takes many more turns. Enable parallel_tool_calls on its server, or use another model.',
      );
}

export function secondTurn(trial: Trial, codes: string[]): Finding {
  if (trial.error || trial.status === 'aborted') return fail(trial.error?.message ?? TOO_SLOW);
  if (!codes.every((code) => lastText(trial).includes(code))) {
    return fail(
      "The model did not repeat the tool results. Check that its server's chat template includes tool results.",
    );
  }
  const refusal = refusalIn(trial, 'invalid_history');
  if (refusal)
    return warn(
      `The model continued only after its reasoning was removed from the history, which costs a retry each turn. ${refusal}`,
    );
  const [first] = trial.history.filter((message) => message.role === 'assistant');
  const reasoned = first?.content.some((part) => part.type === 'thinking' || part.metadata);
  return pass(
    reasoned
      ? 'The model read the tool results, with its reasoning sent back.'
      : 'The model read the tool results. It had no reasoning to send back.',
  );
}

export function longFile(trial: Trial): Finding {
  if (trial.status === 'aborted') return warn(TOO_SLOW);
  if (trial.error) return fail(trial.error.message);
  const [step] = all(trial, 'step_finished');
  const tokens = step?.usage && !step.usage.estimated ? ` ${step.usage.outputTokens} tokens` : '';
  if (step?.finishReason === 'length') {
    return fail(
      `The reply was cut off${tokens && ` at${tokens}`}. Raise the model's output limit to 16,000 tokens or more, and raise its context window to match.`,
    );
  }
  const call = all(trial, 'tool_call').find(({ name }) => name === 'write_file');
  if (call?.inputError) return fail('The tool call was not valid JSON. Update the model server, or use another model.');
  const written = new Set(String(call?.input.content).match(/\d+/g)).size;
  return written >= LAST_NUMBER * LEAST_SHARE_WRITTEN
    ? pass(`The model wrote a whole file${tokens && ` of${tokens}`} in one call.`)
    : warn(
        `The model wrote ${written} of ${LAST_NUMBER} numbers, so it may cut real files short too. Use a stronger model.`,
      );
}

export function streaming(trials: Trial[]): Finding {
  return trials.some(({ bursts }) => bursts >= LEAST_BURSTS)
    ? pass('Replies are streamed as the model writes them.')
    : warn(
        'Each reply arrived all at once, so users see nothing until it ends. Turn off buffering in any proxy in front of the model server.',
      );
}

export function image(trial: Trial): Finding {
  const blind =
    'The model cannot check screenshots or follow an attached design. For those tasks, use a model with vision.';
  if (refusalIn(trial, 'image_rejected')) return warn(`The image was rejected. ${blind}`);
  if (trial.error || trial.status === 'aborted') return warn(trial.error?.message ?? TOO_SLOW);
  const saw = [/yellow|gold/i, /blue/i].every((colour) => colour.test(lastText(trial)));
  return saw
    ? pass('The model named the colours in an image.')
    : warn(`The image was accepted, but the reply did not describe it. ${blind}`);
}

export function contextWindow({ contextWindow: tokens }: ModelProvider): Finding {
  return tokens >= LEAST_WINDOW
    ? pass(`The context window is assumed to be ${tokens} tokens.`)
    : warn(
        `The context window of ${tokens} tokens holds little of an app, so the model will often lose earlier context. Use ${LEAST_WINDOW} tokens or more.`,
      );
}

export function usage(trials: Trial[], model: ModelProvider): Finding {
  const counts = trials.flatMap((trial) => all(trial, 'step_finished')).map((step) => step.usage);
  if (counts.some((count) => !count || count.estimated)) {
    return warn(
      'The model reported no token counts, so costs and compaction use estimates. Have its provider or server include usage in streams.',
    );
  }
  return counts.every((count) => count && (count.costUsd ?? model.costOf?.(count)) !== undefined)
    ? pass('The model reports token counts, and its price is known.')
    : pass('The model reports token counts. Its price is not known, so runs show no cost.');
}

export function cache(trials: Trial[]): Finding {
  const read = Math.max(...trials.flatMap((trial) => all(trial, 'usage')).map(({ usage }) => usage.cacheReadTokens));
  return read > 0
    ? pass(`The model read ${read} tokens from its prompt cache.`)
    : warn(
        'The model reported no cache hit, so each turn may be billed for the whole conversation. Turn on prompt caching in its gateway or server.',
      );
}
