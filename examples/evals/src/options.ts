import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { EvalBudget } from '@buildloop/evals';
import {
  COMMON_FLAGS,
  type CommonOptions,
  commonOptions,
  fromCaller,
  MODEL_NAMES,
  MODEL_USAGE,
  type ModelNames,
  type ModelOptions,
  modelOptions,
} from '@buildloop/example-playground';

const OWN_CASES = fileURLToPath(new URL('../cases.jsonl', import.meta.url));
/** A timer holds about 24 days, and the engine waits five times this for a model that reasons. */
const MAX_STALL_SECONDS = 86_400;

export const USAGE: string = `Usage: npm run eval -- [cases.jsonl] [options]

Builds each case with each model, and has a judge try the app in a browser. With no file, it takes the twelve cases that
come with Buildloop. Run it again to resume. It uses ANTHROPIC_API_KEY, OPENAI_API_KEY or GOOGLE_GENERATIVE_AI_API_KEY,
or else the endpoint that you name.

  --case NAME           only this case. Repeat it for several
  --list                print the cases' names, and build nothing
  --out FOLDER          where the results go. Default eval-results
  --fresh               build again what that folder already has
  --budget DOLLARS      stop once the builders and the judge have spent this
  --budget-tokens N     the same in tokens, which needs no prices

The builders. Repeat --model to compare several.
${MODEL_USAGE}
  --instructions FILE   your own words for the end of the system prompt

The judge.
  --judge-model ID      default: the first model
  --judge-base-url URL  its own endpoint, with any key in JUDGE_API_KEY, or none for its provider's. Default: --base-url
  --judge-context-window N
  --judge-turns N       the most turns for one task. Default 12

  --stall-timeout SECONDS  how long any model may be silent
  --browser PATH        the Chromium or Chrome to use. Default: one that is found
  --isolation none      run generated code without bubblewrap, with your own rights
  --root FOLDER         where sandboxes and installed templates are kept. Default ~/.buildloop`;

const JUDGE_NAMES: ModelNames = {
  model: '--judge-model',
  baseURL: '--judge-base-url',
  contextWindow: '--judge-context-window',
  apiKey: 'JUDGE_API_KEY',
};

export interface Options extends Omit<CommonOptions, keyof ModelOptions> {
  file: string;
  names: string[];
  out: string;
  models: ModelOptions[];
  judge: ModelOptions & { names: ModelNames };
  instructionsFile?: string;
  budget: EvalBudget;
  maxJudgeTurns?: number;
  stallTimeoutMs?: number;
  fresh: boolean;
  list: boolean;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...COMMON_FLAGS,
      model: { type: 'string', multiple: true },
      case: { type: 'string', multiple: true },
      ...{ out: text, budget: text, 'budget-tokens': text, instructions: text, 'stall-timeout': text },
      ...{ 'judge-model': text, 'judge-base-url': text, 'judge-context-window': text, 'judge-turns': text },
      fresh: { type: 'boolean' },
      list: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const [file, another] = positionals;
  if (another) throw new Error(`Give one file of cases, not also "${another}". To pick cases, use --case.`);
  const { model: ids = [undefined], fresh = false, list = false, help = false } = values;
  const { model: _first, baseUrl, contextWindow, ...common } = commonOptions({ ...values, model: undefined });
  if (common.browser === 'none') throw new Error('The judge needs a browser, so --browser cannot be none.');

  const endpoint = values['judge-base-url'];
  const own = modelOptions(
    {
      model: values['judge-model'],
      'base-url': endpoint === 'none' ? undefined : endpoint,
      'context-window': values['judge-context-window'],
    },
    JUDGE_NAMES,
  );
  // A key goes only to the endpoint that it was given for.
  const shared = endpoint === undefined && {
    baseUrl,
    names: { ...JUDGE_NAMES, baseURL: MODEL_NAMES.baseURL, apiKey: MODEL_NAMES.apiKey },
  };
  const model = own.model ?? ids[0];
  const seconds = amount('stall-timeout', values['stall-timeout'], { most: MAX_STALL_SECONDS });
  return {
    ...{ ...common, fresh, list, help },
    file: file ? fromCaller(file) : OWN_CASES,
    names: values.case ?? [],
    out: fromCaller(values.out ?? 'eval-results'),
    models: [...new Set(ids)].map((id) => ({ model: id, baseUrl, contextWindow })),
    judge: {
      ...{ ...own, names: JUDGE_NAMES, ...shared, model },
      contextWindow: own.contextWindow ?? (ids.some((id) => id === model) ? contextWindow : undefined),
    },
    instructionsFile: values.instructions && fromCaller(values.instructions),
    budget: {
      usd: amount('budget', values.budget, { isWhole: false }),
      tokens: amount('budget-tokens', values['budget-tokens']),
    },
    maxJudgeTurns: amount('judge-turns', values['judge-turns']),
    stallTimeoutMs: seconds && seconds * 1_000,
  };
}

function amount(
  flag: string,
  text: string | undefined,
  { isWhole = true, most = Number.MAX_SAFE_INTEGER } = {},
): number | undefined {
  if (text === undefined) return undefined;
  const value = Number(text);
  if (!(isWhole ? /^\d+$/ : /^\d*\.?\d+$/).test(text) || value === 0)
    throw new Error(`--${flag} must be a ${isWhole ? 'whole ' : ''}number above 0, not "${text}".`);
  if (value > most) throw new Error(`--${flag} must be at most ${most}.`);
  return value;
}
