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
 * Options for an `Orchestrator` or an `AgentLoop`, from `AGENT_MAX_TURNS_PER_REQUEST` and `CONTEXT_AUTO_UPGRADE`.
 * A variable that is unset or empty sets nothing, and a bad one throws `invalid_input` with its name.
 *
 * @param context The other options of the `ContextManager`, if you have any.
 * @example new Orchestrator({ models, sandbox, ...configFromEnv(process.env) })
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
