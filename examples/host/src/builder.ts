import { anthropic } from '@ai-sdk/anthropic';
import { browserCheck, findChromium } from '@buildloop/browser-check';
import { Orchestrator } from '@buildloop/core';
import { postgresDatabases } from '@buildloop/databases';
import { fromAiSdk } from '@buildloop/provider-adapters';
import { redisBus, redisQueue } from '@buildloop/queue-redis';
import { dockerSandbox } from '@buildloop/sandbox-docker';
import { e2bSandbox } from '@buildloop/sandbox-e2b';
import { localSandbox } from '@buildloop/sandbox-local';
import { postgresStore } from '@buildloop/store-sql';
import type { Config } from './config.js';

export const BUILDER_VARIABLES = [
  'DATABASE_URL',
  'APPS_DATABASE_URL',
  'REDIS_URL',
  'MODEL',
  'SANDBOX',
  'SANDBOX_ROOT',
  'DOCKER_PUBLISH_ON',
] as const;

/** API nodes and workers share this, since they must agree on models, sandboxes, databases and project types. Gates go here too. */
export function createBuilder(
  config: Pick<Config, (typeof BUILDER_VARIABLES)[number]>,
  { concurrency }: { concurrency: number },
): Orchestrator {
  const onError = console.error;
  // A worker checks previews with it, and an API node tries each build before it is published.
  const executablePath = findChromium();
  if (!executablePath) console.warn('No Chromium was found, so no page will be run in any check.');
  const sandboxes = {
    docker: () => dockerSandbox({ publishOn: config.DOCKER_PUBLISH_ON }),
    e2b: () => e2bSandbox({ privatePreviews: true }),
    local: () => localSandbox({ root: config.SANDBOX_ROOT }),
  };
  return new Orchestrator({
    models: { default: fromAiSdk(anthropic(config.MODEL)) },
    sandbox: sandboxes[config.SANDBOX](),
    store: postgresStore(config.DATABASE_URL),
    databases: postgresDatabases(config.APPS_DATABASE_URL ?? config.DATABASE_URL),
    queue: redisQueue(config.REDIS_URL, { concurrency, onError }),
    bus: redisBus(config.REDIS_URL, { onError }),
    browser: executablePath ? browserCheck({ executablePath }) : undefined,
    onError,
  });
}
