import type { Published } from '@buildloop/core';
import { z } from 'zod';
import { type Command, type Context, serve } from './command.js';

const publishedSchema = z.object({
  releaseId: z.string(),
  slug: z.string(),
  url: z.string().optional(),
  schemaAhead: z.array(z.string()),
  warnings: z.array(z.string()),
});

export const releaseCommands: Command[] = [
  serve('releases.publish', {
    summary:
      'Builds a checkpoint, tests the build and publishes it as the live site. Publishing continues if the client disconnects',
    gives: publishedSchema,
    async run({ projectId, ...options }, context) {
      const { builder, limits, actor } = context;
      limits.count(actor);
      return withUrl(await builder.releases.publish(projectId, { ...options, actor }), context);
    },
  }),
  serve('releases.list', {
    summary: 'Lists the stored releases, oldest first',
    gives: z.array(
      z.object({
        releaseId: z.string(),
        checkpointId: z.string(),
        slug: z.string(),
        createdAt: z.number(),
        isLive: z.boolean(),
        hasServer: z.boolean(),
      }),
    ),
    run: ({ projectId }, { builder }) => builder.releases.list(projectId),
  }),
  serve('releases.rollback', {
    summary: 'Makes a stored release the live site again, without rebuilding it',
    gives: publishedSchema,
    async run({ projectId, releaseId }, context) {
      const { builder, limits, actor } = context;
      limits.count(actor);
      return withUrl(await builder.releases.rollback(projectId, releaseId, { actor }), context);
    },
  }),
  serve('releases.unpublish', {
    summary: 'Takes the site offline, and keeps its slug, releases and data',
    run: ({ projectId }, { builder }) => builder.releases.unpublish(projectId),
  }),
  serve('releases.logs', {
    summary: "Returns the latest log lines from the published site's server",
    gives: z.array(z.object({ at: z.number(), releaseId: z.string(), text: z.string() })),
    run: ({ projectId }, { builder }) => builder.releases.logs(projectId),
  }),
  serve('releases.reportLogs', {
    summary: "Sends the end of the published site's log to the model with the next prompt",
    run({ projectId }, { builder, limits, actor }) {
      limits.count(actor);
      return builder.releases.reportLogs(projectId);
    },
  }),
];

function withUrl(published: Published, { settings: { sites } }: Context): z.output<typeof publishedSchema> {
  return { ...published, ...(sites && { url: sites.urlOf(published.slug) }) };
}
