import { z } from 'zod';
import type { ModelProvider, Models } from '../ports/model.js';
import { BuildloopError } from '../protocol/errors.js';

const modelSchema = z.custom<ModelProvider>(
  (model) => typeof (model as ModelProvider | undefined)?.stream === 'function',
  'must be a ModelProvider. Wrap an AI SDK model in fromAiSdk()',
);

export const modelsSchema: z.ZodType<Models> = z.object({
  default: modelSchema,
  fallback: modelSchema.optional(),
  available: z.array(modelSchema).optional(),
});

/** The model with this id, or the default one. */
export function pickModel(models: Models, id: string | undefined): ModelProvider {
  if (id === undefined) return models.default;
  const all = [models.default, ...(models.fallback ? [models.fallback] : []), ...(models.available ?? [])];
  const model = all.find((candidate) => candidate.id === id);
  if (model) return model;
  throw new BuildloopError(
    'unknown_model',
    `There is no model "${id}". Use one of: ${all.map((m) => m.id).join(', ')}.`,
  );
}
