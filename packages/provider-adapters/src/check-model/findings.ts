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
const TOO_SLOW = `It had not finished after ${TRIAL_MINUTES} minutes. Use a faster model or machine.`;

const all = <Type extends BuildEvent['type']>({ events }: Trial, type: Type): EventOf<Type>[] =>
  events.filter((event): event is EventOf<Type> => event.type === type);
const refusalIn = (trial: Trial, code: string): string | undefined =>
  all(trial, 'step_discarded').find(({ error }) => error?.code === code)?.error?.message;
const lastText = (trial: Trial): string =>
  (all(trial, 'step_finished').at(-1)?.content ?? []).map((part) => (part.type === 'text' ? part.text : '')).join('');

export function toolList(trial: Trial, count: number): Finding {
  if (all(trial, 'step_finished').length === 0) return fail(trial.error?.message ?? TOO_SLOW);
  const results = all(trial, 'tool_result');
  if (results.some(({ isError }) => !isError)) return pass(`It took all ${count} tools, and called them correctly.`);
  const seen = results.length > 0 ? 'its calls were malformed' : 'it called none';
  return fail(
    `It took all ${count} tools, but ${seen}. Use a model that is made for tools, and turn them on in its server: --jinja for llama.cpp, or --enable-auto-tool-choice and --tool-call-parser for vLLM.`,
  );
}

export function parallelCalls(trial: Trial): Finding {
  const counts = all(trial, 'step_finished').map(
    ({ content }) => content.filter(({ type }) => type === 'tool_call').length,
  );
  return Math.max(...counts) > 1
    ? pass('It made two calls in one reply.')
    : warn(
        'It made one call in a reply, so a build takes many more turns. Turn on parallel_tool_calls in its server, or use another model.',
      );
}

export function secondTurn(trial: Trial, codes: string[]): Finding {
  if (trial.error || trial.status === 'aborted') return fail(trial.error?.message ?? TOO_SLOW);
  if (!codes.every((code) => lastText(trial).includes(code))) {
    return fail("It did not repeat what the tools gave it. Check that its server's chat template shows tool results.");
  }
  const refusal = refusalIn(trial, 'invalid_history');
  if (refusal)
    return warn(`It went on only once its reasoning was left out, which costs a retry each turn. ${refusal}`);
  const [first] = trial.history.filter((message) => message.role === 'assistant');
  const reasoned = first?.content.some((part) => part.type === 'thinking' || part.metadata);
  return pass(
    reasoned
      ? 'It read the results, with its reasoning sent back.'
      : 'It read the results. It had no reasoning to send back.',
  );
}

export function longFile(trial: Trial): Finding {
  if (trial.status === 'aborted') return warn(TOO_SLOW);
  if (trial.error) return fail(trial.error.message);
  const [step] = all(trial, 'step_finished');
  const tokens = step?.usage && !step.usage.estimated ? ` ${step.usage.outputTokens} tokens` : '';
  if (step?.finishReason === 'length') {
    return fail(
      `Its reply was cut${tokens && ` at${tokens}`}. Raise its output limit to 16,000 tokens or more, and its window with it.`,
    );
  }
  const call = all(trial, 'tool_call').find(({ name }) => name === 'write_file');
  if (call?.inputError) return fail('Its call was not valid JSON. Update its server, or use another model.');
  const written = new Set(String(call?.input.content).match(/\d+/g)).size;
  return written >= LAST_NUMBER * LEAST_SHARE_WRITTEN
    ? pass(`It wrote a whole file${tokens && ` of${tokens}`} in one call.`)
    : warn(`It wrote ${written} of ${LAST_NUMBER} numbers, so it may cut real files short too. Use a stronger model.`);
}

export function streaming(trials: Trial[]): Finding {
  return trials.some(({ bursts }) => bursts >= LEAST_BURSTS)
    ? pass('Its replies arrive as they are written.')
    : warn(
        'Each reply arrived all at once, so users see nothing until it ends. Turn off buffering in any proxy before it.',
      );
}

export function image(trial: Trial): Finding {
  const blind = 'It cannot check screenshots or follow an attached design. Use a model with vision for those.';
  if (refusalIn(trial, 'image_rejected')) return warn(`It refused an image. ${blind}`);
  if (trial.error || trial.status === 'aborted') return warn(trial.error?.message ?? TOO_SLOW);
  const saw = [/yellow|gold/i, /blue/i].every((colour) => colour.test(lastText(trial)));
  return saw
    ? pass('It named the colours in an image.')
    : warn(`It took an image, but did not say what was in it. ${blind}`);
}

export function contextWindow({ contextWindow: tokens }: ModelProvider): Finding {
  return tokens >= LEAST_WINDOW
    ? pass(`Its window is taken to be ${tokens} tokens.`)
    : warn(
        `Its window of ${tokens} tokens holds little of an app, so it will keep forgetting. Give it ${LEAST_WINDOW} or more.`,
      );
}

export function usage(trials: Trial[], model: ModelProvider): Finding {
  const counts = trials.flatMap((trial) => all(trial, 'step_finished')).map((step) => step.usage);
  if (counts.some((count) => !count || count.estimated)) {
    return warn(
      'It reported no token counts, so costs and compaction go by estimates. Have its provider or server include usage in streams.',
    );
  }
  return counts.every((count) => count && (count.costUsd ?? model.costOf?.(count)) !== undefined)
    ? pass('It reports its tokens, and its price is known.')
    : pass('It reports its tokens. Its price is not known, so runs show no cost.');
}

export function cache(trials: Trial[]): Finding {
  const read = Math.max(...trials.flatMap((trial) => all(trial, 'usage')).map(({ usage }) => usage.cacheReadTokens));
  return read > 0
    ? pass(`It read ${read} tokens from its cache.`)
    : warn(
        'It reported no cache hit, so each turn may pay for the whole conversation. Turn on prompt caching in its gateway or server.',
      );
}
