import { z } from 'zod';
import { checkInput } from '../protocol/errors.js';
import { ContextManager, type ContextManagerOptions } from './context-manager.js';

const envSchema = z.object({
  AGENT_MAX_TURNS_PER_REQUEST: z
    .string()
    .regex(/^0*[1-9]\d{0,8}$/, 'must be a whole number above 0, such as 15')
    .transform(Number)
    .optional(),
  CONTEXT_AUTO_UPGRADE: z.stringbool('must be true or false').optional(),
});

/**
 * Returns options for an `Orchestrator` or an `AgentLoop` from two environment variables. `AGENT_MAX_TURNS_PER_REQUEST`
 * sets `maxTurns`, and `CONTEXT_AUTO_UPGRADE` sets the context manager's `autoUpgrade`. An unset or empty variable is
 * ignored. An invalid value throws `invalid_input` with the variable's name.
 *
 * @param env - The environment variables, usually `process.env`.
 * @param context - Other options for the `ContextManager` that this function creates.
 *
 * @example
 * ```ts
 * import { configFromEnv, Orchestrator } from '@buildloop/core';
 *
 * const builder = new Orchestrator({ models, sandbox, ...configFromEnv(process.env) });
 * ```
 */
export function configFromEnv(
  env: Record<string, string | undefined>,
  context?: ContextManagerOptions,
): { maxTurns?: number; context?: ContextManager } {
  const values = Object.fromEntries(Object.keys(envSchema.shape).map((name) => [name, env[name]?.trim() || undefined]));
  const { AGENT_MAX_TURNS_PER_REQUEST: maxTurns, CONTEXT_AUTO_UPGRADE: autoUpgrade = context?.autoUpgrade } =
    checkInput('configFromEnv()', envSchema, values);
  return {
    ...(maxTurns && { maxTurns }),
    ...((context || autoUpgrade !== undefined) && { context: new ContextManager({ ...context, autoUpgrade }) }),
  };
}
