import { join } from 'node:path';
import { type Answer, configFromEnv, loadTemplate, Orchestrator, type Run } from '@buildloop/core';
import {
  chooseIsolation,
  chooseModel,
  claim,
  HABITS_PROMPT,
  LEASE_MS,
  playScript,
  writeHabits,
} from '@buildloop/example-playground';
import { chooseBrowser } from './choose-browser.js';
import { chooseSandbox, stopSandbox } from './choose-sandbox.js';
import { converse } from './converse.js';
import { openKeyboard } from './keyboard.js';
import { HOW_TO_CONNECT, type Options, parseOptions, USAGE } from './options.js';
import { openPreview, type Reopened, reopen } from './reopen.js';
import { latestProject, markLatest, newProjectId, SAMPLE_ID, starterIdOf, storeOf } from './saved-project.js';
import { Screen } from './screen.js';
import { projectTypeOf, saveSetup, setupOf } from './setup.js';

const screen = new Screen(process.stdout);
const keyboard = openKeyboard();

async function main(options: Options): Promise<void> {
  if (options.help) return screen.line(`${USAGE}\n\n${HOW_TO_CONNECT}`);
  const config = configFromEnv(process.env);
  const model = chooseModel(options, process.env, (warning) => screen.line(warning, 'yellow'));
  if (!model && (options.prompt || options.model || options.startNew)) {
    throw new Error(`No model is configured, so nothing was built.\n${HOW_TO_CONNECT}`);
  }
  // The script writes its sample for the web template, and for no other.
  const showsStarter = !model && (options.setup.type === 'mobile' || options.setup.template !== undefined);
  if (model) {
    screen.line(`Building with ${model.id}.`, 'bold');
  } else if (showsStarter) {
    screen.line(`No model is configured, so this shows the template as it is.\n\n${HOW_TO_CONNECT}\n`);
  } else {
    screen.line('No model is configured, so a script plays its part and writes a prepared sample app.', 'bold');
    screen.line(
      `It makes one mistake on purpose. The engine, its checks, the sandbox and Vite are real.\n\n${HOW_TO_CONNECT}\n`,
    );
  }

  const templateCache = join(options.root, 'git');
  const scripted = showsStarter
    ? { projectId: starterIdOf(await loadTemplate(projectTypeOf(options.setup), { templateCache })) }
    : { projectId: SAMPLE_ID, prompt: HABITS_PROMPT };
  const { projectId, prompt } = model ? await chooseProject(options) : scripted;
  const setup = await setupOf(options.root, projectId, options.setup);
  const type = projectTypeOf(setup);
  // A template from git is not this project's own code.
  const isOurs = !model && setup.template === undefined;
  const newSandbox = await chooseSandbox(setup, options, () =>
    chooseIsolation(
      isOurs,
      (line) => screen.line(line, isOurs ? 'dim' : 'yellow'),
      keyboard.interactive ? keyboard.ask : undefined,
    ),
  );
  const sandbox = newSandbox();
  if (model) await saveSetup(options.root, projectId, setup);
  const store = storeOf(options.root, projectId);
  const release = await claim(store, 'this project', (status) => screen.status(status, true));
  const builder = new Orchestrator({
    models: { default: model ?? playScript(writeHabits, { chunkSize: 48, delayMs: 5 }) },
    sandbox,
    browser: showsStarter ? undefined : chooseBrowser(options, screen),
    projectTypes: [type],
    templateCache,
    store,
    ...config,
    leaseMs: LEASE_MS,
    idleTimeoutMs: Number.POSITIVE_INFINITY,
  });

  async function send(text: string): Promise<Run> {
    const run = await builder.send({ projectId, prompt: text, type: type.name });
    if (model) await markLatest(options.root, projectId);
    return run;
  }

  async function begin(): Promise<Reopened> {
    if (showsStarter) {
      if (!(await builder.projects.get(projectId))) await builder.projects.create({ projectId, type: type.name });
      const url = await openPreview(builder, projectId, screen);
      if (!url) throw new Error('The template could not be shown.');
      return { url };
    }
    if (prompt === undefined || (!model && (await hasSample(builder)))) {
      screen.line(
        model
          ? 'Reopening your last project. For another, pass --new.\n'
          : 'Reopening the sample that the script began earlier.\n',
      );
      return reopen(builder, projectId, screen);
    }
    if (!model) screen.line(`> ${prompt}`);
    return { run: await send(prompt) };
  }

  let sandboxId: string | null | undefined;
  let closing: Promise<void> | undefined;
  function close(): Promise<void> {
    closing ??= Promise.all([store.getProject(projectId), release()])
      .then(([project]) => {
        sandboxId = project?.sandboxId;
      })
      .finally(() => builder.close());
    return closing;
  }

  try {
    const answer = (given: Answer): Promise<void> => builder.answer({ projectId, ...given });
    await converse({ scripted: !model, screen, keyboard, begin, send, answer, close });
  } finally {
    await close();
    if (sandboxId && (setup.sandbox ?? 'local') !== 'local') await stopSandbox(newSandbox(), sandboxId);
    else if (sandboxId && model)
      screen.line(`\nYour app's files are in ${join(options.root, 'projects', sandboxId, 'app')}`);
  }
}

/** A new project comes with its first prompt. */
async function chooseProject(options: Options): Promise<{ projectId: string; prompt?: string }> {
  const { type, template } = options.setup;
  const latest = !options.prompt && !options.startNew && !type && !template && (await latestProject(options.root));
  if (latest) return { projectId: latest };
  const prompt = options.prompt ?? (await keyboard.ask('What shall we build?\n> '));
  if (!prompt) throw new Error('Say what to build: npm start -- "a recipe box"');
  return { projectId: newProjectId(prompt), prompt };
}

/** Whether the sample is built or under way. One that failed is built again. */
async function hasSample(builder: Orchestrator): Promise<boolean> {
  if (!(await builder.projects.get(SAMPLE_ID))) return false;
  const last = (await builder.projects.history(SAMPLE_ID, { types: ['run_started', 'run_finished'] })).at(-1);
  return last?.type === 'run_finished' ? last.status === 'completed' : last !== undefined;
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
