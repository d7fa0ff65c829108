import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { childController } from '../async/abort.js';
import { EventFeed } from '../log/event-feed.js';
import { asEngineJournal, closingEntries, tapped, transientJournal } from '../log/journal.js';
import { redactPrompt } from '../model/redact.js';
import { checkInput } from '../protocol/errors.js';
import { outcomeOfError, type Run, type RunOutcome } from '../protocol/events.js';
import { type ImagePart, messageSchema, promptSchema } from '../protocol/messages.js';
import { checkImages } from '../tools/check-image.js';
import type { ActiveRun } from './active-run.js';
import { Answers } from './answers.js';
import type { Loop, LoopResult, LoopRun, LoopRunOptions, LoopSettings, Parked, ProjectRunOptions } from './loop.js';
import { pickModel } from './models.js';
import { research } from './research.js';
import { settingsSchema, withDefaults } from './settings.js';
import { takeTurns } from './take-turns.js';

const ownSchema = settingsSchema.strict();
const runSchema = settingsSchema.partial().extend({ prompt: promptSchema, history: z.array(messageSchema).optional() });
const aloneSchema = runSchema
  .extend({ images: z.unknown(), briefing: z.string(), model: z.string(), signal: z.unknown() })
  .partial({ images: true, briefing: true, model: true, signal: true })
  .strict();

const isInProject = (options: unknown): boolean => 'journal' in Object(options);

/**
 * An agent that calls the model, runs the model's tool calls, and repeats until the model is done. You can use the loop
 * standalone, without a sandbox or a store. The loop keeps no state between runs.
 *
 * @example
 * ```ts
 * import { AgentLoop } from '@buildloop/core';
 *
 * const loop = new AgentLoop({ models, system: 'Answer briefly.' });
 * const { history } = await loop.run({ prompt: 'Name a fast-growing herb.' }).result;
 * await loop.run({ prompt: 'How much sun does it need?', history }).result;
 * ```
 */
export class AgentLoop implements Loop {
  private readonly settings: LoopSettings;

  /** Creates a loop. Throws `invalid_input` if an option is invalid or unknown. */
  constructor(settings: LoopSettings) {
    // A loop that delegates may build one from the options of its own run.
    checkInput('AgentLoop', isInProject(settings) ? settingsSchema : ownSchema, settings);
    this.settings = settings;
  }

  /** Executes a project's run until the run ends or parks. An `Orchestrator` calls this overload. */
  run(options: ProjectRunOptions): Run<RunOutcome | Parked>;
  /**
   * Starts a standalone run and returns it. Throws `invalid_input`, `unknown_model` or `too_large` if the options are
   * invalid. Later failures are not thrown: `result` resolves with the run's status and error.
   */
  run(options: LoopRunOptions): LoopRun;
  run(options: LoopRunOptions | ProjectRunOptions): Run<RunOutcome | Parked> & Pick<LoopRun, 'answer'> {
    checkInput('run()', isInProject(options) ? runSchema : aloneSchema, options);
    const settings = withDefaults(this.settings, options);
    pickModel(settings.models, options.model);
    const project = 'journal' in options ? options : undefined;
    const images = 'journal' in options ? [] : checkImages('run()', options.images);
    const source = 'journal' in options ? asEngineJournal(options.journal) : transientJournal(options.history);

    const { controller, release } = childController(options.signal);
    const feed = new EventFeed();
    const journal = tapped(source, (event) => feed.push(event));
    const run: ActiveRun = {
      ...settings,
      journal,
      signal: controller.signal,
      workspace: project?.workspace,
      beforeModelCall: project?.beforeModelCall,
      findProblems: project?.findProblems,
      notes: project?.notes,
      research: (task) => research(run, task),
    };

    const id = project?.journal.state.run.id ?? randomUUID();
    const answers = new Answers(journal);
    const running = project ? advance(run, options) : runAlone(id, run, { ...options, images }, answers);
    const result = running.finally(() => {
      release();
      feed.end();
    });
    return {
      id,
      result,
      abort: () => controller.abort(),
      answer: (answer) => answers.give(answer),
      [Symbol.asyncIterator]: () => feed.read(),
    };
  }
}

/** Goes on until the run ends or parks. It never rejects. */
async function advance(
  run: ActiveRun,
  { prompt, briefing }: Pick<LoopRunOptions, 'prompt' | 'briefing'>,
): Promise<RunOutcome | Parked> {
  try {
    if (!run.journal.state.run.prompted) await run.journal.record({ type: 'user_message', prompt, briefing });
    return await takeTurns(run);
  } catch (error) {
    if (run.signal.aborted) return { status: 'aborted' };
    const outcome = outcomeOfError(error);
    if (outcome.error.code === 'internal') outcome.error.message = redactPrompt(outcome.error.message, prompt);
    return outcome;
  }
}

/** With no orchestrator, the loop itself records the start and the finish, and waits for answers. */
async function runAlone(
  runId: string,
  run: ActiveRun,
  options: Omit<LoopRunOptions, 'images'> & { images: ImagePart[] },
  answers: Answers,
): Promise<LoopResult> {
  const { state, record } = run.journal;
  await record({ type: 'run_started', runId, prompt: options.prompt, model: options.model });
  if (options.images.length > 0) await record({ type: 'images_attached', messageId: runId, images: options.images });
  let outcome = await advance(run, options);
  while (outcome.status === 'parked') {
    // After an abort, the next advance ends the run.
    await answers.allGiven(run.signal).catch(() => {});
    outcome = await advance(run, options);
  }

  await record(...closingEntries(state, outcome));
  return { ...outcome, usage: state.run.usage, changedFiles: [], history: [...state.history] };
}
