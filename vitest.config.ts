import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { SlowFirst } from './test/support/slow-first.js';

const source = (path: string): string => fileURLToPath(new URL(`packages/${path}/index.ts`, import.meta.url));

const fromRoot = (path: string): string => join(fileURLToPath(new URL('.', import.meta.url)), path);
const inside = (folder: string, recursive = false): string[] =>
  readdirSync(fromRoot(folder), { recursive, encoding: 'utf8' }).map((name) => join(folder, name));

const dockerSuites = ['test', ...[...inside('packages'), ...inside('examples')].map((folder) => join(folder, 'src'))]
  .filter((folder) => existsSync(fromRoot(folder)))
  .flatMap((folder) => inside(folder, true))
  .filter((path) => path.endsWith('.test.ts') && readFileSync(fromRoot(path), 'utf8').includes('useDocker('));

export default defineConfig({
  resolve: {
    // sandbox-kit is taken as built, since its build bundles the guest.
    alias: {
      '@buildloop/browser-check': source('browser-check/src'),
      '@buildloop/core/client': source('core/src/client'),
      '@buildloop/core/testing': source('core/src/testing'),
      '@buildloop/core': source('core/src'),
      '@buildloop/provider-adapters/chat': source('provider-adapters/src/chat'),
      '@buildloop/provider-adapters/mcp': source('provider-adapters/src/mcp'),
      '@buildloop/provider-adapters/telemetry': source('provider-adapters/src/telemetry'),
      '@buildloop/provider-adapters/tools': source('provider-adapters/src/tools'),
      '@buildloop/provider-adapters': source('provider-adapters/src'),
      '@buildloop/queue-redis': source('queue-redis/src'),
      '@buildloop/sandbox-docker': source('sandbox-docker/src'),
      '@buildloop/sandbox-e2b': source('sandbox-e2b/src'),
      '@buildloop/sandbox-local': source('sandbox-local/src'),
      '@buildloop/server': source('server/src'),
      '@buildloop/store-sql': source('store-sql/src'),
    },
  },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['{packages,examples}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: dockerSuites,
          // One more than the cores, since a suite spends part of its time waiting for a page or a server.
          maxWorkers: availableParallelism() + 1,
        },
      },
      {
        extends: true,
        // Each runs alone, after the rest: a new Docker network makes every Chromium on the machine drop requests.
        test: { name: 'docker', include: dockerSuites, maxWorkers: 1, sequence: { groupOrder: 1 } },
      },
    ],
    sequence: { sequencer: SlowFirst },
    reporters: ['default', './test/support/totals-reporter.ts'],
    // Generous, because no test measures time, and some start real servers on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
