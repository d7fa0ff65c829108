import { z } from 'zod';
import { MAX_TIMER_MS } from '../async/abort.js';
import { ContextManager } from '../context/context-manager.js';
import { hasMethod } from '../protocol/has-method.js';
import { ToolRegistry, toolSetSchema } from '../tools/tool-registry.js';
import type { RunSettings } from './active-run.js';
import type { LoopSettings, RetryOptions } from './loop.js';
import { modelsSchema } from './models.js';
import { DEFAULT_MAX_SUBAGENT_TURNS } from './research.js';
import { DEFAULT_MAX_TURNS } from './stop-rules.js';

const delay = z.number().min(0).max(MAX_TIMER_MS);

/** Milliseconds that a timer can take, or `Infinity` for never. */
export const timeoutSchema: z.ZodType<number> = z.union([z.literal(Number.POSITIVE_INFINITY), delay], {
  error: `must be from 0 to ${MAX_TIMER_MS} ms, or Infinity`,
});

export const settingsSchema: z.ZodObject = z.object({
  models: modelsSchema,
  system: z.string().optional(),
  tools: toolSetSchema.optional(),
  context: hasMethod('fit', 'a ContextManager, or an object with a fit() method').optional(),
  maxTurns: z.int().min(1).optional(),
  maxSubagentTurns: z.int().min(1).optional(),
  stallTimeoutMs: timeoutSchema.refine((ms) => ms > 0, 'must be above 0. Use Infinity for no limit').optional(),
  questionTimeoutMs: timeoutSchema.optional(),
  retry: z
    .strictObject({ maxRetries: z.int().min(0), baseDelayMs: delay, maxDelayMs: delay })
    .partial()
    .optional(),
});

/** A run's own settings come before the loop's, and those before the defaults. */
export function withDefaults(loop: LoopSettings, run: Partial<LoopSettings>): RunSettings {
  const retry = (key: keyof RetryOptions): number | undefined => run.retry?.[key] ?? loop.retry?.[key];
  return {
    models: run.models ?? loop.models,
    system: run.system ?? loop.system ?? '',
    tools: run.tools ?? loop.tools ?? new ToolRegistry(),
    context: run.context ?? loop.context ?? new ContextManager(),
    maxTurns: run.maxTurns ?? loop.maxTurns ?? DEFAULT_MAX_TURNS,
    maxSubagentTurns: run.maxSubagentTurns ?? loop.maxSubagentTurns ?? DEFAULT_MAX_SUBAGENT_TURNS,
    stallTimeoutMs: run.stallTimeoutMs ?? loop.stallTimeoutMs,
    questionTimeoutMs: run.questionTimeoutMs ?? loop.questionTimeoutMs ?? Number.POSITIVE_INFINITY,
    retry: { maxRetries: retry('maxRetries'), baseDelayMs: retry('baseDelayMs'), maxDelayMs: retry('maxDelayMs') },
  };
}
