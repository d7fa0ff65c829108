import { randomUUID } from 'node:crypto';
import { type ActorLimits, BuildloopError, type Orchestrator, type RunHandle, type SendOptions } from '@buildloop/core';
import type { Permit } from './access.js';
import { approvalOver, JoinedRun, type Segment } from './joined-run.js';
import type { Asked, Decisions, Prompt } from './read-request.js';

/** Does what the page asked, as far as the host allows. Gives nothing if there is no run to show. */
export async function openSegment(
  builder: Orchestrator,
  asked: Asked,
  permit: Permit,
  limits: ActorLimits,
): Promise<Segment | undefined> {
  // Every response shows a run, and even a refusal tells of the project's state.
  await permit('events', asked.projectId);
  if (asked.kind === 'prompt') return openForPrompt(builder, asked, permit, limits);
  if (asked.kind === 'stop') {
    await permit('abort', asked.projectId);
    return void (await builder.abort(asked.projectId));
  }
  if (asked.kind === 'decisions') return openForDecisions(builder, asked, permit);
  return withActiveRun(builder, asked.projectId, async (joined) => joined.latestMessage());
}

/** Gives the active run to `use`, or nothing if there is none. The handle is let go unless a segment comes of it. */
async function withActiveRun(
  builder: Orchestrator,
  projectId: string,
  use: (joined: JoinedRun) => Promise<Segment | undefined>,
): Promise<Segment | undefined> {
  const run = await builder.activeRun(projectId);
  if (!run) return undefined;
  let segment: Segment | undefined;
  try {
    const joined = new JoinedRun(builder, projectId, run);
    await joined.catchUp();
    segment = await use(joined);
    return segment;
  } finally {
    if (!segment) run.detach();
  }
}

/** A user's message answers the open questions if there are any, and otherwise starts a run. */
async function openForPrompt(
  builder: Orchestrator,
  asked: Prompt,
  permit: Permit,
  limits: ActorLimits,
): Promise<Segment> {
  const { projectId, prompt, images, isRepeat, digest, type, model, mode, queue, planId } = asked;
  let waiting: Pick<SendOptions, 'idempotencyKey' | 'mode'> | undefined;
  const continued = await withActiveRun(builder, projectId, async (joined) => {
    // "Retry" after a broken connection, while the run has gone on.
    const earlier = isRepeat ? joined.opening(digest) : undefined;
    if (earlier?.type === 'message_queued') waiting = { idempotencyKey: earlier.idempotencyKey, mode: earlier.mode };
    else if (earlier || (isRepeat && joined.lastWords === prompt)) return joined.latestMessage();
    if (waiting || queue) return undefined;
    const { questions, approvals } = joined.waits;
    // Even before an answer, which begins a new message: the page can decide an approval only in the one that asked.
    if (approvals.size > 0) {
      throw new BuildloopError('busy', 'A tool call is waiting for your approval. Allow or deny it first.');
    }
    if (questions.size === 0 || planId !== undefined) return undefined;
    if (images.length > 0) throw new BuildloopError('invalid_input', 'An answer cannot have images. Send only text.');
    await permit('answer', projectId);
    // A key answers one request alone. As the answer to an ordinary question, it would be stored.
    const forSecret = [...questions.values()].find(({ secret }) => secret);
    for (const questionId of forSecret ? [forSecret.questionId] : questions.keys())
      await builder.answer({ projectId, questionId, answer: prompt });
    await joined.catchUp();
    return joined.latestMessage();
  });
  if (continued) return continued;

  const actor = await permit(planId === undefined ? 'send' : 'approvePlan', projectId);
  // Not the digest alone, since "retry" after the run has ended must start another.
  const idempotencyKey = `${digest}:${randomUUID()}`;
  const start = (): Promise<RunHandle> =>
    planId === undefined
      ? builder.send({ projectId, actor, model, type, mode, queue, prompt, images, idempotencyKey, ...waiting })
      : builder.approvePlan({ projectId, actor, model, planId, idempotencyKey });
  const run = await limits.run(actor, projectId, start).catch((error: unknown) => {
    // The engine's words for this are for developers. Those for a full queue suit the page as they are.
    const isQueued = queue && planId === undefined;
    if (isQueued || !(error instanceof BuildloopError && error.code === 'busy')) throw error;
    throw new BuildloopError('busy', 'The app is still being worked on. Try again when that is done.');
  });
  return { run, messageId: run.id, after: 0, head: 0 };
}

/** An approval that has expired, or was decided in another tab, is left as it is, and the stream shows what came of it. */
async function openForDecisions(
  builder: Orchestrator,
  { projectId, decisions }: Decisions,
  permit: Permit,
): Promise<Segment> {
  const actor = await permit('decide', projectId);
  const segment = await withActiveRun(builder, projectId, async (joined) => {
    for (const decision of decisions.filter(({ approvalId }) => joined.waits.approvals.has(approvalId))) {
      await builder.decide({ projectId, actor, ...decision }).catch((error: unknown) => {
        if (!(error instanceof BuildloopError && error.code === 'approval_closed')) throw error;
      });
    }
    await joined.catchUp();
    return joined.afterApprovals(decisions.map(({ approvalId }) => approvalId));
  });
  if (!segment) throw approvalOver();
  return segment;
}
