import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { configFromEnv, memoryStore, Orchestrator } from '@buildloop/core';
import { localSandbox } from '@buildloop/sandbox-local';
import { chooseIsolation } from './choose-isolation.js';
import { chooseModel, HOW_TO_CONNECT } from './choose-model.js';
import { converse } from './converse.js';
import { openKeyboard } from './keyboard.js';
import { type Options, parseOptions, USAGE } from './options.js';
import { SAMPLE_PROMPT, sampleScript } from './sample-script.js';
import { Screen } from './screen.js';

const screen = new Screen(process.stdout);
const keyboard = openKeyboard();

async function main(options: Options): Promise<void> {
  if (options.help) return screen.line(`${USAGE}\n\n${HOW_TO_CONNECT}`);
  const config = configFromEnv(process.env);
  const model = chooseModel(options, process.env, (warning) =>
    screen.line(warning.replace('fromAiSdk(model, { contextWindow })', '--context-window'), 'yellow'),
  );
  if (!model && (options.prompt || options.model)) {
    throw new Error(`No model is configured, so nothing was built.\n${HOW_TO_CONNECT}`);
  }
  if (model) {
    screen.line(`Building with ${model.id}.`, 'bold');
  } else {
    screen.line('No model is configured, so a script plays its part and writes a prepared sample app.', 'bold');
    screen.line(`The engine, the sandbox and Vite are real.\n\n${HOW_TO_CONNECT}\n\n> ${SAMPLE_PROMPT}`);
  }

  const isolation = options.isolation ?? (await chooseIsolation(!model, screen, keyboard));
  const first = model ? (options.prompt ?? (await keyboard.ask('What shall we build?\n> '))) : SAMPLE_PROMPT;
  if (!first) throw new Error('Say what to build: npm start -- "a recipe box"');

  const projectId = first
    .slice(0, 40)
    .toWellFormed()
    .replace(/\p{Cc}/gu, ' ');
  const store = memoryStore();
  const builder = new Orchestrator({
    models: { default: model ?? sampleScript() },
    sandbox: localSandbox({ root: options.root, isolation }),
    store,
    ...config,
    idleTimeoutMs: Number.POSITIVE_INFINITY,
  });

  try {
    await converse({
      first,
      scripted: !model,
      screen,
      keyboard,
      send: (prompt) => builder.send({ projectId, prompt }),
      answer: (answer) => builder.answer({ projectId, ...answer }),
    });
  } finally {
    const sandboxId = (await store.getProject(projectId))?.sandboxId;
    await builder.close();
    const folder = sandboxId && join(options.root, 'projects', sandboxId);
    if (folder && model) screen.line(`\nYour app's files are in ${join(folder, 'app')}`);
    if (folder && !model) await rm(folder, { recursive: true });
  }
}

try {
  await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  new Screen(process.stderr).line(code?.startsWith('ERR_PARSE_ARGS') ? `${message}\n\n${USAGE}` : message);
  process.exitCode = 1;
} finally {
  keyboard.close();
}
