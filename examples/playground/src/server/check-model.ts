// `npm run check-model`: whether the model that `npm start` would use, given the same options, works here.
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { browserCheck } from '@buildloop/browser-check';
import { checkModel } from '@buildloop/provider-adapters';
import { chooseModel } from './choose-model.js';
import { COMMON_FLAGS, commonOptions, MODEL_USAGE } from './common-options.js';

const USAGE = `Usage: npm run check-model -- [options]

Makes a few real calls, to see whether a model can build apps here. It uses ANTHROPIC_API_KEY, OPENAI_API_KEY or
GOOGLE_GENERATIVE_AI_API_KEY, or else the endpoint that you name.

${MODEL_USAGE}`;

const SIGNS = { pass: '✓', warn: '!', fail: '✗', skipped: '-' };

async function main(): Promise<boolean> {
  const { values } = parseArgs({ options: { ...COMMON_FLAGS, help: { type: 'boolean', short: 'h' } } });
  if (values.help) {
    console.log(USAGE);
    return true;
  }
  const model = chooseModel(commonOptions(values), process.env, console.warn);
  if (!model) throw new Error(`No model is configured.\n\n${USAGE}`);

  console.log(`Checking ${model.id}. This takes a minute or two.\n`);
  const { ok, checks, usage } = await checkModel(model, {
    // No browser starts, since no tool is run.
    tools: browserCheck().tools,
    // A message may quote the server.
    onCheck: ({ name, status, message }) =>
      console.log(`${SIGNS[status]} ${name.replace('_', ' ').padEnd(15)} ${stripVTControlCharacters(message)}`),
  });
  const limits = checks.some(({ status }) => status === 'warn') ? ', with the limits above' : '';
  const cost = usage.costUsd ? ` and $${usage.costUsd.toFixed(2)}` : '';
  console.log(`\n${model.id} ${ok ? `can build apps here${limits}` : 'cannot build apps here yet'}.`);
  console.log(`The check took ${(usage.inputTokens + usage.outputTokens).toLocaleString('en')} tokens${cost}.`);
  return ok;
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(code?.startsWith('ERR_PARSE_ARGS') ? `${message}\n\n${USAGE}` : message);
  process.exitCode = 1;
}
