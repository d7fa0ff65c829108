import { type BuildEvent, BuildloopError, type Orchestrator, type RunHandle, type SendOptions } from '@buildloop/core';
import { z } from 'zod';
import type { Limits } from '../options.js';
import { type Command, serve } from './command.js';
import { FIELDS } from './fields.js';

export function runCommands({ promptChars }: Limits): Command[] {
  const prompt = z.string().min(1).max(promptChars);
  const started = z.object({ runId: z.string(), seq: FIELDS.after });
  // `send` with its events, for callers with no client. The client sends and then follows, so it has no such method.
  const stream = serve('send', {
    summary:
      'Starts a run and streams its events until the run ends. With `after` or `Last-Event-ID`, resumes the stream instead of starting a run',
    fields: {
      prompt,
      after: FIELDS.after.optional(),
      queue: z
        .literal(false, 'is not supported by /stream. Queue the run with /send, and follow it with /events')
        .optional(),
    },
    async run({ after, ...input }, { builder, actor, limits, signal, allows }) {
      if (after === undefined)
        return limits.run(actor, input.projectId, () => newRun(builder, { ...input, actor }, signal));
      // Any number could be given, so this reads more than the caller's own run.
      if (!(await allows('events', input.projectId))) throw new BuildloopError('forbidden', 'That is not allowed.');
      return restOfRun(builder, input.projectId, after, signal);
    },
  });

  return [
    serve('send', {
      summary:
        'Starts a run and responds immediately. Creates the project if it does not exist. With `queue`, the new run waits for the run in progress',
      fields: { prompt },
      gives: started,
      run: (input, { builder, actor, limits }) =>
        limits.run(actor, input.projectId, () => builder.send({ ...input, actor }).then(startOf)),
    }),
    { ...stream, name: 'stream', route: 'POST /stream', output: { events: true } },
    serve('steer', {
      summary:
        "Sends the model a message at the run's next step. If there is no next step, the message starts a new run",
      fields: { prompt },
      gives: z.object({ messageId: z.string() }),
      run: (input, { builder, actor, limits }) =>
        limits.run(actor, input.projectId, () => builder.steer({ ...input, actor })),
    }),
    serve('cancelMessage', {
      summary: 'Cancels a steering message or a queued run that is still waiting',
      gives: z.boolean(),
      run: (input, { builder }) => builder.cancelMessage(input),
    }),
    serve('resumeQueue', {
      summary: 'Resumes a queue that a failed run has paused, by starting the next waiting message',
      gives: z.boolean(),
      run: ({ projectId }, { builder, actor, limits }) =>
        limits.run(actor, projectId, () => builder.resumeQueue(projectId)),
    }),
    serve('approvePlan', {
      summary: 'Approves the plan from the latest run, and starts a run that builds it',
      gives: started,
      run: (input, { builder, actor, limits }) =>
        limits.run(actor, input.projectId, () => builder.approvePlan({ ...input, actor }).then(startOf)),
    }),
    serve('decide', {
      summary: 'Allows or denies a tool call that is waiting for approval, so that the run continues',
      run: (input, { builder, actor }) => builder.decide({ ...input, actor }),
    }),
    serve('events', {
      summary:
        "Streams a project's stored entries with a `seq` above `after`, then its live events. The stream stays open, and the project does not have to exist yet",
      fields: { after: FIELDS.after.default(0) },
      async run({ projectId, after, lastRun }, { builder, signal }) {
        await assertReached(builder, projectId, after);
        if (lastRun) await assertHasRun(builder, projectId, lastRun);
        return builder.events(projectId, { after, signal });
      },
    }),
    serve('answer', {
      summary: 'Answers a question from the model, so that the run continues',
      run: (input, { builder }) => builder.answer(input),
    }),
    serve('abort', {
      summary: 'Aborts the run in progress, if there is one',
      gives: z.boolean(),
      run: ({ projectId }, { builder }) => builder.abort(projectId),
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

/** Starts a run and gives its events from the log, since a run's handle would hold them all for a client that stalls. */
async function newRun(
  builder: Orchestrator,
  options: SendOptions,
  signal: AbortSignal,
): Promise<AsyncIterable<BuildEvent>> {
  const { projectId } = options;
  const after = (await builder.projects.get(projectId))?.seq ?? 0;
  const events = builder.events(projectId, { after, signal });
  // This subscribes before the run starts, so that no delta is missed.
  const first = events.next();
  first.catch(() => {});
  const { runId, seq } = await startOf(await builder.send(options));
  return (async function* () {
    // An idempotency key may have given a run that started earlier.
    const source = seq > after ? events : builder.events(projectId, { after: seq - 1, signal });
    let hasStarted = false;
    for (let next = await (source === events ? first : source.next()); !next.done; next = await source.next()) {
      const event = next.value;
      hasStarted ||= event.type === 'run_started' && event.runId === runId;
      if (hasStarted || ('messageId' in event && event.messageId === runId)) yield event;
      if (hasStarted ? event.type === 'run_finished' : event.type === 'message_dropped' && event.messageId === runId)
        return;
    }
  })();
}

/** A client that is ahead of the log has the events of a project that was deleted. */
async function assertReached(builder: Orchestrator, projectId: string, after: number): Promise<void> {
  if (after === 0 || after <= ((await builder.projects.get(projectId))?.seq ?? 0)) return;
  throw new BuildloopError('not_found', `after: the project has no entry ${after}. It may have been deleted.`);
}

/** A project with the same id may have grown as long a log, but it has other runs. */
async function assertHasRun(builder: Orchestrator, projectId: string, lastRun: string): Promise<void> {
  const [entry] = await builder.projects.history(projectId, { after: Number.parseInt(lastRun, 10) - 1, limit: 1 });
  if (entry?.type === 'run_started' && `${entry.seq}:${entry.runId}` === lastRun) return;
  throw new BuildloopError(
    'not_found',
    'lastRun: the project has no such run. It has been deleted, and its id used again.',
  );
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
