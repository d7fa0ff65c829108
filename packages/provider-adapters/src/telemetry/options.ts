import type { TracerProvider } from '@opentelemetry/api';
import { z } from 'zod';
import { functionSchema } from '../check-input.js';

/** Options for `traceRuns()`. */
export interface TraceRunsOptions {
  /**
   * The OpenTelemetry tracer provider that creates the spans.
   *
   * @defaultValue The global tracer provider
   */
  tracerProvider?: TracerProvider;
  /**
   * Whether spans include prompts, replies, tool inputs, tool results and error messages.
   *
   * @defaultValue `false`
   */
  recordContent?: boolean;
}

export const optionsSchema: z.ZodType = z.strictObject({
  tracerProvider: z.object({ getTracer: functionSchema() }).optional(),
  recordContent: z.boolean().optional(),
});
