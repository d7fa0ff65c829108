// `npm run eval`
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { browserCheck, findChromium } from '@buildloop/browser-check';
import { configFromEnv, type ModelProvider } from '@buildloop/core';
import { localDatabases } from '@buildloop/databases';
import { describeRow, describeTotal, type EvalCase, type EvalProgress, evaluate, parseCases } from '@buildloop/evals';
import { chooseIsolation, chooseModel, type ModelNames, type ModelOptions } from '@buildloop/example-playground';
import { localSandbox } from '@buildloop/sandbox-local';
import { type Options, parseOptions, USAGE } from './options.js';
import { ResultsFolder } from './results-folder.js';

const EXIT = { done: 0, unfinished: 1, judge: 1, budget: 2, aborted: 130 };

async function main(options: Options): Promise<number> {
  if (options.help) return print(USAGE);
  const cases = pick(parseCases(await readText(options.file), options.file), options.names);
  if (options.list) return print(cases.map(({ name }) => name).join('\n'));

  const models = options.models.map((each) => modelOf(each));
  const judge = modelOf(options.judge, options.judge.names);
  const instructions = options.instructionsFile && (await readText(options.instructionsFile)).trim();
  const executablePath = options.browser ?? findChromium();
  if (!executablePath) throw new Error('The judge needs Chromium or Chrome, and none was found. See --browser.');
  const browser = browserCheck({ executablePath });
  const isolation = options.isolation ?? (await chooseIsolation(false, console.warn));
  const folder = new ResultsFolder(options.out);
  const previous = await folder.open(
    console.warn,
    (row) => options.fresh && cases.some(({ name }) => name === row.case) && models.some(({ id }) => id === row.model),
  );

  const stopping = new AbortController();
  // The listeners stay, since Ctrl+C arrives twice: from the terminal, and again from npm.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  stopping.signal.onabort = () => print('\nStopping…');

  const databases = await mkdtemp(join(tmpdir(), 'buildloop-eval-'));
  const { budget, maxJudgeTurns, stallTimeoutMs } = options;
  const result = await evaluate({
    ...configFromEnv(process.env),
    ...{ cases, models, judge, browser, budget, maxJudgeTurns, stallTimeoutMs },
    instructions: instructions || undefined,
    sandbox: localSandbox({ root: options.root, isolation }),
    databases: localDatabases({ root: databases }),
    previous,
    // Two endpoints may serve different models under one name.
    variant: JSON.stringify([options.models[0]?.baseUrl, options.judge.baseUrl]),
    signal: stopping.signal,
    async onProgress(progress) {
      if (progress.type === 'row' && !progress.isReused) await folder.saveBuild(progress.row, progress.source);
      print(lineOn(progress));
    },
    onError: console.error,
  }).finally(() => rm(databases, { recursive: true, force: true }));

  await folder.saveResult(result);
  print(`\n${result.totals.map(describeTotal).join('\n\n')}\n\nWrote ${folder.page} and ${folder.json}.`);
  const ending = result.stopped ?? (result.rows.some(({ fault }) => fault) ? 'unfinished' : 'done');
  if (ending === 'judge') print('Stopped, since the judge failed on two builds in a row.');
  const again = options.fresh ? 'again without --fresh' : 'again';
  if (ending === 'budget') print(`Stopped at the budget. To go on, run it ${again}, with a larger one.`);
  else if (ending !== 'done') print(`Some builds are not finished. To go on, run the same command ${again}.`);
  return EXIT[ending];
}

function pick(cases: EvalCase[], names: string[]): EvalCase[] {
  const unknown = names.find((name) => !cases.some((each) => each.name === name));
  if (unknown !== undefined)
    throw new Error(`No case is named "${unknown}". There are: ${cases.map(({ name }) => name).join(', ')}.`);
  return names.length > 0 ? cases.filter(({ name }) => names.includes(name)) : cases;
}

function modelOf(options: ModelOptions, names?: ModelNames): ModelProvider {
  const model = chooseModel(options, process.env, console.warn, names);
  if (!model) throw new Error(`No provider is configured${options.model ? ` for ${options.model}` : ''}.\n\n${USAGE}`);
  return model;
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read ${path} (${code === 'ENOENT' ? 'there is no such file' : code}).`);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text. Save it in that encoding.`);
  }
}

function lineOn(progress: EvalProgress): string {
  const heading = `\n[${progress.index}/${progress.total}] ${progress.case}, with ${progress.model}`;
  switch (progress.type) {
    case 'preparing':
      return heading;
    case 'prompt':
      return `  Building: prompt ${progress.prompt} of ${progress.prompts}`;
    case 'turn':
      return `    Turn ${progress.turn}: ${[...new Set(progress.tools)].join(', ') || 'a reply'}`;
    case 'judging':
      return `  Judging: task ${progress.task} of ${progress.tasks}`;
    case 'judged':
      return `    ${progress.result.status.replace('_', ' ')}: ${progress.result.reason.replace(/\s+/g, ' ')}`;
    case 'row':
      return `${progress.isReused ? `${heading}: kept from an earlier run\n` : ''}${describeRow(progress.row).replace(/^/gm, '  ')}`;
  }
}

/** A judge's reason may quote the app, which must not be able to steer the terminal. */
function print(text: string): number {
  console.log(text.replace(/[^\P{Cc}\n]/gu, ''));
  return EXIT.done;
}

try {
  process.exitCode = await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(code?.startsWith('ERR_PARSE_ARGS') ? `${message}\n\n${USAGE}` : message);
  process.exitCode = 1;
}
