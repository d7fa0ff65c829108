import { z } from 'zod';
import { BuildloopError, checkInput } from '../protocol/errors.js';

/** Text for the end of the system prompt. A function must give a project the same text each time, or its cache is lost. */
export type Instructions =
  string | ((project: { projectId: string; type: string }) => string | undefined | Promise<string | undefined>);

export const instructionsTextSchema: z.ZodType<string | undefined> = z
  .string()
  .max(100_000, 'must be at most 100,000 characters')
  .optional();

export async function instructionsFor(
  source: Instructions | undefined,
  project: { projectId: string; type: string },
): Promise<string | undefined> {
  if (typeof source !== 'function') return source;
  const given = await (async () => source(project))().catch((cause: unknown) => {
    // Its words may be about the host's own systems, and a run's error is shown and stored.
    const message = "The host's instructions could not be fetched. Try again.";
    throw new BuildloopError('internal', message, { retryable: true, cause });
  });
  return checkInput("the instructions option's result", instructionsTextSchema, given ?? undefined);
}
