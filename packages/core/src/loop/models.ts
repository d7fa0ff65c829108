import { z } from 'zod';
import type { RunState } from '../log/run-state.js';
import type { ModelProvider, Models } from '../ports/model.js';
import { BuildloopError } from '../protocol/errors.js';
import { hasMethod } from '../protocol/has-method.js';

const modelSchema = hasMethod<ModelProvider>('stream', 'a ModelProvider. Wrap an AI SDK model in fromAiSdk()').refine(
  ({ id, contextWindow }) => typeof id === 'string' && contextWindow > 0,
  'must have an id and a contextWindow',
);

export const modelsSchema: z.ZodType<Models> = z
  .strictObject({ default: modelSchema, fallback: modelSchema.optional(), available: z.array(modelSchema).optional() })
  .refine((models) => !models.fallback || models.fallback.id !== models.default?.id, {
    path: ['fallback'],
    message: 'has the same id as the default model. Set a different `id` option on the fallback',
  });

/** The models that have not failed in this run. */
export function healthyModels(models: Models, failed: string[] = []): ModelProvider[] {
  const all = [models.default, ...(models.fallback ? [models.fallback] : []), ...(models.available ?? [])];
  return all.filter(({ id }) => !failed.includes(id));
}

/** The model with this id, or the default one. */
export function pickModel(models: Models, id: string | undefined): ModelProvider {
  const all = healthyModels(models);
  const model = id === undefined ? models.default : all.find((candidate) => candidate.id === id);
  if (model) return model;
  throw new BuildloopError(
    'unknown_model',
    `There is no model "${id}". Use one of: ${all.map((m) => m.id).join(', ')}.`,
  );
}

export function presentModel(models: Models, run: RunState): ModelProvider {
  return healthyModels(models).find(({ id }) => id === run.switchedTo) ?? pickModel(models, run.model);
}

/** The fallback, or else the model that the run was routed away from. Nothing, if the caller picked the failed one. */
export function failoverTargets(models: Models, run: RunState, failed: ModelProvider): ModelProvider[] {
  // A fitter that has gone back to a failed model would do so again.
  if (failed.id === run.model || run.failedModels.includes(failed.id)) return [];
  const excluded = [...run.failedModels, failed.id];
  return [models.fallback ?? [], pickModel(models, run.model)].flat().filter(({ id }) => !excluded.includes(id));
}
