import { mkdir } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { type ModelProvider, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { localDatabases } from '@buildloop/databases';
import { localSandbox } from '@buildloop/sandbox-local';
import { sqliteStore } from '@buildloop/store-sql';
import type { Setup } from '../api.js';
import { playgroundScript, SCRIPTED_SETUP } from '../script/playground-script.js';
import { accessKey } from './access-key.js';
import { claim, LEASE_MS } from './claim.js';
import type { Isolation } from './common-options.js';
import { INSTRUCTIONS, toolPolicy } from './house-rules.js';
import { listen } from './listen.js';
import { mountRoutes } from './routes.js';
import { secretFiles } from './secret-files.js';

const STARTERS: Setup['starters'] = [
  { prompt: 'A recipe box with a weekly meal plan', type: 'web' },
  { prompt: 'A booking site for a hair salon, with accounts', type: 'web' },
  { prompt: 'A landing page for a pottery studio', type: 'web' },
  { prompt: 'A workout log with rest timers', type: 'mobile' },
];

export interface PlaygroundOptions {
  /** Without one, a script plays its part. */
  model?: ModelProvider;
  root: string;
  port?: number;
  isolation: Isolation;
  /** More options for the orchestrator, such as `browser` and `gates`. */
  engine?: Partial<OrchestratorOptions>;
  onStatus(status: string): void;
  onError(error: unknown): void;
}

export interface Playground {
  /** It holds the access key. */
  url: string;
  /** Pauses the runs, which go on at the next start, and stops the sandboxes. */
  close(): Promise<void>;
}

export async function startPlayground(options: PlaygroundOptions): Promise<Playground> {
  const { model, root, isolation, engine, onStatus, onError } = options;
  const folder = join(root, 'playground');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const key = await accessKey(folder);

  // Two stores, since an engine resumes every cut-off run in its store with whichever model it has.
  const name = model ? 'projects' : 'scripted';
  const store = sqliteStore(join(folder, `${name}.db`));
  const server = createServer();
  let release: (() => Promise<void>) | undefined;
  try {
    release = await claim(store, `the playground in ${root}`, onStatus);
    const port = await listen(server, options.port);
    const builder = new Orchestrator({
      models: { default: model ?? playgroundScript() },
      sandbox: localSandbox({ root, isolation }),
      store,
      databases: localDatabases({ root: join(folder, 'databases') }),
      ...(await secretFiles(join(folder, `${name}-secrets`), store)),
      instructions: INSTRUCTIONS,
      toolPolicy: toolPolicy(isolation),
      warmPool: { web: 1 },
      leaseMs: LEASE_MS,
      onError,
      ...engine,
    });
    // The handler keeps a provider's own words from the page, and they say what to do.
    builder.on('run_finished', ({ status, error }, { projectId }) => {
      if (status === 'failed') onError(`A run of ${projectId} failed: ${error?.message}`);
    });
    const setup = model ? { model: model.id, scripted: false, starters: STARTERS, followUps: [] } : SCRIPTED_SETUP;
    const routes = mountRoutes(server, builder, { port, key, setup, onError });

    return {
      // A fragment is never sent, so the key stays out of logs and referrers.
      url: `http://127.0.0.1:${port}/#key=${key}`,
      async close() {
        server.close();
        await routes.close();
        server.closeAllConnections();
        await release?.();
        await builder.close();
      },
    };
  } catch (error) {
    server.close();
    await release?.();
    await store.close();
    throw error;
  }
}
