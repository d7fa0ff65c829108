import { z } from 'zod';
import { errorInfoSchema } from './errors.js';
import type { BuildEvent, RunOutcome } from './events.js';
import { textPartSchema, thinkingPartSchema, toolCallSchema, toolResultSchema } from './messages.js';
import { usageSchema } from './usage.js';

const text = z.string();
const seq = z.int().positive();

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });
const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  event(type, { seq, ...shape });

const outcome = {
  status: z.enum(['completed', 'max_turns', 'aborted', 'blocked', 'failed']),
  error: errorInfoSchema.optional(),
};
export const outcomeSchema: z.ZodType<RunOutcome> = z.object(outcome);

/** Checks an event that arrived as JSON. */
export const eventSchema: z.ZodType<BuildEvent> = z.union([
  z.discriminatedUnion('type', [
    entry('run_started', { runId: text, prompt: text, model: text.optional() }),
    entry('user_message', { prompt: text.optional(), briefing: text.optional() }),
    entry('step_finished', {
      model: text,
      content: z.array(z.union([textPartSchema, thinkingPartSchema, event('tool_call', { callId: text })])),
      finishReason: z.enum(['stop', 'tool_calls', 'length']),
      usage: usageSchema.optional(),
    }),
    entry('step_discarded', { model: text, error: errorInfoSchema.optional(), usage: usageSchema.optional() }),
    entry('preview_url', { url: text }),
    entry('preview_failed', { message: text, logTail: text }),
    entry('preview_stopped', {}),
    entry('abort_requested', { runId: text }),
    entry('run_finished', {
      runId: text,
      ...outcome,
      usage: usageSchema,
      changedFiles: z.array(text),
    }),
    event('text', { delta: text }),
    event('thinking', { delta: text }),
    event('tool_call_start', { callId: text, name: text }),
    event('file_streaming_chunk', { callId: text, path: text, delta: text }),
    event('tool_output', { callId: text, delta: text }),
    event('status', { phase: z.enum(['preparing', 'installing', 'starting_preview', 'calling_model']), message: text }),
  ]),
  toolCallSchema.and(z.object({ seq })),
  toolResultSchema.and(entry('tool_result', { fullOutput: text.optional() })),
]);
