import type { TracerProvider } from '@opentelemetry/api';
import { z } from 'zod';
import { functionSchema } from '../check-input.js';

export interface TraceRunsOptions {
  /** Default: the global one. */
  tracerProvider?: TracerProvider;
  /** Adds prompts, replies, tools' inputs and results, and the text of errors. Default: `false`. */
  recordContent?: boolean;
}

export const optionsSchema: z.ZodType = z.strictObject({
  tracerProvider: z.object({ getTracer: functionSchema() }).optional(),
  recordContent: z.boolean().optional(),
});
