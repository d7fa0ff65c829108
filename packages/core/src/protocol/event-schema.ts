import { z } from 'zod';
import type { ErrorCode, FailureReason } from './errors.js';
import { type BuildEvent, type Compaction, type EntryBody, PHASES, type RunOutcome } from './events.js';
import {
  imagePartSchema,
  messageSchema,
  textPartSchema,
  thinkingPartSchema,
  toolCallSchema,
  toolResultSchema,
} from './messages.js';
import { selectionSchema } from './selection.js';
import type { Usage } from './usage.js';
import { FLOW_ACTIONS, type Verdict } from './verdict.js';

const text = z.string();
const seq = z.int().positive();
const at = z.number().optional();

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });
const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  event(type, { seq, at, ...shape });

// Any code passes, so that an older client can read a newer engine's events.
const errorInfoSchema = z.object({
  code: z.string() as z.ZodType<ErrorCode>,
  message: z.string(),
  reason: (z.string() as z.ZodType<FailureReason>).optional(),
  retryAfterMs: z.number().optional(),
  silentMs: z.number().optional(),
});

/** A zod schema that validates a `Usage` received as JSON. */
export const usageSchema: z.ZodType<Usage> = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  costUsd: z.number().optional(),
  estimated: z.literal(true).optional(),
  unpriced: z.literal(true).optional(),
});

const fileVersion = z.object({ hash: text, size: z.int(), mode: z.int(), link: z.literal(true).optional() });

const outcome = {
  status: z.enum(['completed', 'max_turns', 'aborted', 'blocked', 'failed']),
  error: errorInfoSchema.optional(),
};
export const outcomeSchema: z.ZodType<RunOutcome> = z.object(outcome);

const texts = z.array(text);
const verdict = {
  status: z.enum(['working', 'broken', 'unverified']),
  reasons: texts,
  warnings: texts,
  checkpointId: text,
  thumbnail: text.optional(),
  flows: z.array(z.object({ name: text, status: z.enum(['passed', 'failed', 'changed', 'removed']) })).optional(),
  evidence: z
    .object({
      checks: texts,
      routes: z.object({ opened: texts, notReached: texts }),
      controls: z.object({
        pressed: z.array(
          z.object({
            path: text,
            label: text,
            status: z.enum(['responded', 'at_rest', 'no_effect', 'failed', 'held']),
          }),
        ),
        notPressed: z.int(),
      }),
    })
    .optional(),
};
/** A zod schema that validates a `Verdict` received as JSON. */
export const verdictSchema: z.ZodType<Verdict> = z.object(verdict);
const flowStep = z.object({
  action: z.enum(FLOW_ACTIONS),
  target: text.optional(),
  role: text.optional(),
  nth: z.int().optional(),
  value: text.optional(),
});

const actor = z.object({ id: text }).optional();
const plan = { planId: text, text };
const prompt = {
  prompt: text,
  mode: z.literal('plan').optional(),
  selection: selectionSchema.optional(),
  model: text.optional(),
  actor,
  idempotencyKey: text.optional(),
};

const compaction = {
  history: z.array(messageSchema),
  tokensBefore: z.number(),
  tokensAfter: z.number(),
  summarized: z.boolean(),
};
export const compactionSchema: z.ZodType<Omit<Compaction, 'usage'>> = z.object(compaction);

/** A zod schema that validates a `BuildEvent` received as JSON. */
export const eventSchema: z.ZodType<BuildEvent> = z.union([
  z.discriminatedUnion('type', [
    entry('run_started', { runId: text, planId: text.optional(), ...prompt }),
    entry('message_queued', { messageId: text, delivery: z.enum(['next_step', 'next_run']), ...prompt }),
    entry('message_dropped', { messageId: text, reason: z.enum(['cancelled', 'aborted', 'too_large']) }),
    entry('queue_paused', {}),
    entry('images_attached', { messageId: text, images: z.array(imagePartSchema) }),
    entry('user_message', { prompt: text.optional(), briefing: text.optional(), messageId: text.optional() }),
    entry('step_finished', {
      model: text,
      content: z.array(z.union([textPartSchema, thinkingPartSchema, event('tool_call', { callId: text })])),
      finishReason: z.enum(['stop', 'tool_calls', 'length']),
      usage: usageSchema.optional(),
      contextWindow: z.number().optional(),
      prefix: text.optional(),
    }),
    entry('step_discarded', { model: text, error: errorInfoSchema.optional() }),
    entry('model_switched', { from: text, to: text, reason: z.enum(['context', 'failover']) }),
    entry('context_compacted', compaction),
    entry('question', {
      questionId: text,
      callId: text,
      question: text,
      options: z.array(text).optional(),
      secret: text.optional(),
      expiresAt: z.number().optional(),
    }),
    entry('question_answered', { questionId: text, answer: text }),
    entry('question_expired', { questionId: text }),
    entry('approval_requested', {
      approvalId: text,
      callId: text,
      name: text,
      input: z.record(text, z.unknown()),
      reason: text.optional(),
      expiresAt: z.number().optional(),
    }),
    entry('approval_decided', {
      approvalId: text,
      decision: z.enum(['allow', 'deny']),
      reason: text.optional(),
      actor,
    }),
    entry('approval_expired', { approvalId: text }),
    entry('plan', plan),
    entry('run_parked', {}),
    entry('run_resumed', { runId: z.string(), crashed: z.boolean() }),
    entry('calls_released', {}),
    entry('usage', {
      usageId: text,
      model: text,
      provider: text.optional(),
      purpose: z.enum(['building', 'self_repair', 'compaction', 'research', 'lost']),
      usage: usageSchema,
      runId: text.optional(),
      actor,
      chargeable: z.literal(true).optional(),
    }),
    entry('usage_charged', { usageId: text }),
    entry('charge_failed', { usageId: text }),
    entry('research_step', {
      callId: text,
      index: z.int(),
      entries: z.array(z.looseObject({ type: text })) as z.ZodType as z.ZodType<EntryBody[]>,
    }),
    entry('check_failed', { name: text, output: text, errorKey: text, warned: z.array(text).optional() }),
    entry('app_tried', { name: text.optional(), steps: z.array(flowStep), failedAt: z.int().optional() }),
    entry('verdict', verdict),
    entry('checkpoint', {
      checkpointId: text,
      reason: z.enum(['created', 'step', 'edit', 'revert', 'install']),
      changes: z.array(z.object({ path: text, file: fileVersion.nullable(), byApp: z.literal(true).optional() })),
      skipped: z.array(z.object({ path: text, reason: text })).optional(),
      revertedTo: text.optional(),
      pulled: z.literal(true).optional(),
    }),
    entry('git_synced', {
      how: z.enum(['import', 'push', 'pull']),
      url: text,
      branch: text.optional(),
      commit: text,
      tree: text,
      upTo: text.optional(),
      conflicts: texts.optional(),
    }),
    entry('project_updated', { title: text.optional(), metadata: z.record(text, z.unknown()).optional() }),
    entry('project_forked', { from: text, history: z.array(messageSchema), unseen: z.array(text) }),
    entry('preview_url', { url: text }),
    entry('preview_failed', { message: text, logTail: text }),
    entry('preview_stopped', {}),
    entry('preview_key_rotated', { url: text.optional() }),
    entry('preview_errors', { messages: texts, page: text.optional() }),
    entry('preview_recovered', { page: text }),
    entry('release_published', {
      releaseId: text,
      checkpointId: text,
      slug: text,
      createdAt: z.number(),
      pages: text,
      server: text.optional(),
      actor,
      url: text.optional(),
    }),
    entry('release_restored', { releaseId: text, checkpointId: text, actor }),
    entry('site_unpublished', {}),
    entry('publish_failed', { checkpointId: text, message: text, onLiveData: z.literal(true).optional() }),
    entry('site_logs_reported', { log: text }),
    entry('abort_requested', { runId: text }),
    entry('run_finished', {
      runId: text,
      ...outcome,
      usage: usageSchema,
      changedFiles: z.array(text),
      verdict: verdictSchema.optional(),
      plan: z.object(plan).optional(),
    }),
    event('text', { delta: text }),
    event('thinking', { delta: text }),
    event('tool_call_start', { callId: text, name: text }),
    event('file_streaming_chunk', { callId: text, path: text, delta: text }),
    event('tool_output', { callId: text, delta: text }),
    event('subagent_progress', { callId: text, index: z.int(), message: text }),
    event('status', { phase: z.enum(PHASES), message: text }),
  ]),
  toolCallSchema.and(z.object({ seq, at, spelledOut: z.array(text).optional() })),
  toolResultSchema.and(
    entry('tool_result', {
      fullOutput: text.optional(),
      target: text.optional(),
      wrote: z.literal(true).optional(),
      shown: z
        .object({ path: text, part: z.object({ from: z.number(), to: z.number(), total: z.number() }).optional() })
        .optional(),
      errorKey: text.optional(),
      denied: z.literal(true).optional(),
      ran: z.object({ from: z.number(), to: z.number() }).optional(),
    }),
  ),
]);
