import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { childController, untilAborted } from '../async/abort.js';
import { type ContextFitter, ContextManager } from '../context/context-manager.js';
import { EventFeed } from '../log/event-feed.js';
import { closingEntries, type Journal, transientJournal } from '../log/journal.js';
import type { ModelProvider } from '../ports/model.js';
import type { Workspace } from '../ports/workspace.js';
import { checkInput, toErrorInfo } from '../protocol/errors.js';
import type { Run, RunOutcome } from '../protocol/events.js';
import { messageSchema, promptSchema } from '../protocol/messages.js';
import { ToolRegistry, type ToolSet, toolSetSchema } from '../tools/tool-registry.js';
import type { Loop, LoopResult, LoopRunOptions, LoopSettings } from './loop.js';
import { modelsSchema, pickModel } from './models.js';
import { runCalls } from './run-calls.js';
import { streamStep } from './step.js';
import { DEFAULT_MAX_TURNS, outcomeOf } from './stop-rules.js';

const CARRY_ON = 'Your reply reached the output limit. Carry on from where it stopped.';

const settingsSchema = z.object({
  models: modelsSchema,
  system: z.string().optional(),
  tools: toolSetSchema.optional(),
  maxTurns: z.int().min(1).optional(),
});
const runSchema = settingsSchema.partial().extend({ prompt: promptSchema, history: z.array(messageSchema).optional() });

/** All that one run works with. */
interface ActiveRun {
  journal: Journal;
  signal: AbortSignal;
  model: ModelProvider;
  system: string;
  tools: ToolSet;
  context: ContextFitter;
  maxTurns: number;
  workspace?: Workspace;
}

/** One agent with one flat history: it calls the model, runs its tool calls, and repeats. It holds no per-run state. */
export class AgentLoop implements Loop {
  private readonly settings: LoopSettings;

  constructor(settings: LoopSettings) {
    checkInput('AgentLoop', settingsSchema, settings);
    this.settings = settings;
  }

  /** Starts a run. It throws on bad input, and every later ending is a value of `result`. */
  run(options: LoopRunOptions): Run<LoopResult> {
    checkInput('run()', runSchema, options);
    const { settings } = this;
    const model = pickModel(options.models ?? settings.models, options.model);
    const { controller, release } = childController(options.signal);
    const feed = new EventFeed();
    const run: ActiveRun = {
      journal: tee(options.journal ?? transientJournal(options.history), feed),
      signal: controller.signal,
      model,
      system: options.system ?? settings.system ?? '',
      tools: options.tools ?? settings.tools ?? new ToolRegistry(),
      context: options.context ?? settings.context ?? new ContextManager(),
      maxTurns: options.maxTurns ?? settings.maxTurns ?? DEFAULT_MAX_TURNS,
      workspace: options.workspace,
    };

    const id = options.journal?.state.run.id ?? randomUUID();
    const result = runToEnd(id, run, options).finally(() => {
      release();
      feed.end();
    });
    return { id, result, abort: () => controller.abort(), [Symbol.asyncIterator]: () => feed.read() };
  }
}

async function takeTurns(run: ActiveRun): Promise<RunOutcome> {
  const { journal, signal, model, system, tools, context, workspace } = run;
  const { state, record, emit } = journal;
  while (true) {
    if (state.run.openCalls.length > 0) {
      await record(...(await runCalls(tools, state.run.openCalls, { signal, emit, workspace })));
    }

    const outcome = outcomeOf(state.run, run);
    if (outcome) return outcome;
    if (state.run.stopped === 'length') await record({ type: 'user_message', briefing: CARRY_ON });

    const request = await untilAborted(context.fit({ journal, system, tools: tools.specs(), model, signal }), signal);
    const step = await streamStep(request, { signal, emit });
    await record(...step.entries);
    if (step.failure) return { status: 'failed', error: step.failure };
  }
}

async function runToEnd(runId: string, run: ActiveRun, options: LoopRunOptions): Promise<LoopResult> {
  const { journal, signal } = run;
  const { prompt, briefing, model } = options;
  const standsAlone = !options.journal;

  let outcome: RunOutcome;
  try {
    if (standsAlone) await journal.record({ type: 'run_started', runId, prompt, model });
    await journal.record({ type: 'user_message', prompt, briefing });
    outcome = await takeTurns(run);
  } catch (error) {
    outcome = signal.aborted ? { status: 'aborted' } : { status: 'failed', error: toErrorInfo(error) };
  }

  const result = { ...outcome, usage: journal.state.run.usage, changedFiles: [] };
  if (standsAlone) await journal.record(...closingEntries(journal.state, result));
  return { ...result, history: [...journal.state.history] };
}

/** A journal that also feeds the run's own iterators. */
function tee(journal: Journal, feed: EventFeed): Journal {
  return {
    state: journal.state,
    async record(...bodies) {
      const entries = await journal.record(...bodies);
      for (const entry of entries) feed.push(entry);
      return entries;
    },
    emit(delta) {
      journal.emit(delta);
      feed.push(delta);
    },
  };
}
