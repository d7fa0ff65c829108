import { createInterface } from 'node:readline/promises';
import { browserCheck, findChromium } from '@buildloop/browser-check';
import { type AppBrowser, configFromEnv } from '@buildloop/core';
import open from 'open';
import { chooseIsolation } from './choose-isolation.js';
import { chooseModel } from './choose-model.js';
import { type Options, parseOptions, USAGE } from './options.js';
import { startPlayground } from './playground.js';

const HOW_TO_CONNECT = `To build with a real model, set one of ANTHROPIC_API_KEY, OPENAI_API_KEY and GOOGLE_GENERATIVE_AI_API_KEY,
or name an OpenAI-compatible endpoint: npm start -- --base-url http://localhost:11434/v1 --model qwen3-coder`;

async function main(options: Options): Promise<void> {
  if (options.help) return console.log(`${USAGE}\n\n${HOW_TO_CONNECT}`);
  const config = configFromEnv(process.env);
  const model = chooseModel(options, process.env, console.warn);
  if (model) console.log(`Building with ${model.id}.`);
  else if (options.model) throw new Error(`No provider is configured for ${options.model}.\n${HOW_TO_CONNECT}`);
  else console.log(`No model is configured, so a script plays its part.\n${HOW_TO_CONNECT}`);

  let lastStatus = '';
  const playground = await startPlayground({
    model,
    root: options.root,
    port: options.port,
    isolation:
      options.isolation ?? (await chooseIsolation(!model, console.warn, process.stdin.isTTY ? ask : undefined)),
    engine: { ...config, browser: chooseBrowser(options) },
    onStatus(status) {
      if (status !== lastStatus) console.log(`${status}…`);
      lastStatus = status;
    },
    onError: console.error,
  });

  // The listeners stay, since Ctrl+C arrives twice: from the terminal, and again from npm.
  const stopped = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  console.log(`\nThe playground is running at ${playground.url}\nCtrl+C stops it.`);
  // If no browser opens, the address above is enough.
  if (options.open && process.stdout.isTTY) open(playground.url).catch(() => {});

  await stopped;
  await playground.close();
  console.log('\nStopped. Your projects are saved, and a build that was under way goes on at the next start.');
}

function chooseBrowser({ browser }: Options): AppBrowser | undefined {
  if (browser === 'none') return undefined;
  const executablePath = browser ?? findChromium();
  if (executablePath) return browserCheck({ executablePath });
  console.warn('No Chromium or Chrome was found, so the checks cannot run the page. See --browser.');
  return undefined;
}

async function ask(question: string): Promise<string> {
  const reader = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
  return reader.question(question).finally(() => reader.close());
}

try {
  await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(code?.startsWith('ERR_PARSE_ARGS') ? `${message}\n\n${USAGE}` : message);
  process.exitCode = 1;
}
