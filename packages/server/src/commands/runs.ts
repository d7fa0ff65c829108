import { type BuildEvent, BuildloopError, type Orchestrator, type RunHandle } from '@buildloop/core';
import { z } from 'zod';
import type { Limits } from '../options.js';
import { type Command, command, projectId, seq } from './command.js';

const MAX_IMAGES = 8;

export function runCommands({ promptChars }: Limits): Command[] {
  const idempotencyKey = z.string().min(1).max(200).optional();
  const id = z.string().max(200);
  const message = z.object({
    projectId,
    prompt: z.string().min(1).max(promptChars),
    images: z.array(z.string()).max(MAX_IMAGES).optional().describe('PNG, JPEG, GIF or WebP, as base64 or data: URLs'),
    idempotencyKey,
  });
  const prompt = message.extend({
    mode: z.enum(['build', 'plan']).optional(),
    type: id.optional(),
    model: id.optional(),
  });
  const started = { json: z.object({ runId: z.string(), seq }) };

  return [
    command('send', {
      route: 'POST /send',
      summary: 'Starts a run, and creates the project if it is new. With queue, it waits for a run in progress',
      input: prompt.extend({ queue: z.boolean().optional() }),
      upload: 'json',
      output: started,
      run: async (input, { builder, actor }) => startOf(await builder.send({ ...input, actor })),
    }),
    command('send', {
      name: 'stream',
      route: 'POST /stream',
      summary: 'Starts a run and streams it to its end. With after or Last-Event-ID, it starts none and resumes',
      input: prompt.extend({
        after: seq.optional(),
        queue: z.literal(false, 'is for /send. Follow a queued run through /events').optional(),
      }),
      upload: 'json',
      output: { events: true },
      async run({ after, ...input }, { builder, actor, signal, allows }) {
        if (after === undefined) {
          const run = await builder.send({ ...input, actor });
          signal.addEventListener('abort', () => run.detach());
          return run;
        }
        // Any number could be given, so this reads more than the caller's own run.
        if (!(await allows('events', input.projectId))) throw new BuildloopError('forbidden', 'That is not allowed.');
        return restOfRun(builder, input.projectId, after, signal);
      },
    }),
    command('steer', {
      route: 'POST /steer',
      summary: "Gives the model a message at the run's next step. If there is no such step, it starts a run",
      input: message,
      upload: 'json',
      output: { json: z.object({ messageId: z.string() }) },
      run: (input, { builder, actor }) => builder.steer({ ...input, actor }),
    }),
    command('cancelMessage', {
      route: 'POST /cancel-message',
      summary: 'Takes back a steering message or a queued run, if it is still waiting',
      input: z.object({ projectId, messageId: id }),
      output: { json: z.object({ cancelled: z.boolean() }) },
      run: async (input, { builder }) => ({ cancelled: await builder.cancelMessage(input) }),
    }),
    command('approvePlan', {
      route: 'POST /approve-plan',
      summary: 'Starts a run that builds the plan that the latest run ended with',
      input: z.object({ projectId, planId: id, model: id.optional(), idempotencyKey }),
      output: started,
      run: async (input, { builder, actor }) => startOf(await builder.approvePlan({ ...input, actor })),
    }),
    command('decide', {
      route: 'POST /decide',
      summary: 'Allows or denies a call that waits for approval, and the run goes on',
      input: z.object({
        projectId,
        approvalId: id,
        decision: z.enum(['allow', 'deny']),
        reason: z.string().optional(),
      }),
      output: { json: z.object({}) },
      run: (input, { builder, actor }) => builder.decide({ ...input, actor }).then(() => ({})),
    }),
    command('events', {
      route: 'GET /events/:projectId',
      summary: "Streams a project's entries after a number, then all that follows. The project need not exist yet",
      input: z.object({ projectId, after: seq.default(0) }),
      output: { events: true },
      async run({ projectId, after }, { builder, signal }) {
        await assertReached(builder, projectId, after);
        return builder.events(projectId, { after, signal });
      },
    }),
    command('answer', {
      route: 'POST /answer',
      summary: 'Answers a question, and the run goes on',
      input: z.object({ projectId, questionId: id, answer: z.string().min(1) }),
      output: { json: z.object({}) },
      run: (input, { builder }) => builder.answer(input).then(() => ({})),
    }),
    command('abort', {
      route: 'POST /abort/:projectId',
      summary: 'Ends the run in progress, if there is one',
      input: z.object({ projectId }),
      output: { json: z.object({ aborted: z.boolean() }) },
      run: async ({ projectId }, { builder }) => ({ aborted: await builder.abort(projectId) }),
    }),
  ];
}

/** A run's first event is its `run_started` or its `message_queued`. */
async function startOf(run: RunHandle): Promise<{ runId: string; seq: number }> {
  try {
    for await (const event of run) if ('seq' in event) return { runId: run.id, seq: event.seq };
    const { code = 'internal', message = '' } = (await run.result).error ?? {};
    throw new BuildloopError(code, message);
  } finally {
    run.detach();
  }
}

/** A client that is ahead of the log has the events of a project that was deleted. */
async function assertReached(builder: Orchestrator, projectId: string, after: number): Promise<void> {
  if (after === 0 || after <= ((await builder.projects.get(projectId))?.seq ?? 0)) return;
  throw new BuildloopError('not_found', `after: the project has no entry ${after}. It may have been deleted.`);
}

/** What follows an entry, as far as the end of the run that it is in. */
async function restOfRun(
  builder: Orchestrator,
  projectId: string,
  after: number,
  signal: AbortSignal,
): Promise<AsyncIterable<BuildEvent>> {
  await assertReached(builder, projectId, after);
  const isRunning = Boolean((await builder.projects.get(projectId))?.activeRunId);
  const [next] = await builder.projects.history(projectId, { after, limit: 1, types: ['run_started', 'run_finished'] });
  const isInRun = next ? next.type === 'run_finished' : isRunning;
  return (async function* () {
    for await (const event of isInRun ? builder.events(projectId, { after, signal }) : []) {
      yield event;
      if (event.type === 'run_finished') return;
    }
  })();
}
