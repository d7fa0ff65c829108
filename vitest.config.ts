import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`packages/${path}/index.ts`, import.meta.url));

export default defineConfig({
  resolve: {
    // sandbox-kit is taken as built, since its build bundles the guest.
    alias: {
      '@buildloop/browser-check': source('browser-check/src'),
      '@buildloop/core/client': source('core/src/client'),
      '@buildloop/core/testing': source('core/src/testing'),
      '@buildloop/core': source('core/src'),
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
    include: ['{packages,examples}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    reporters: ['default', './test/support/totals-reporter.ts'],
    // Generous, because no test measures time, and some start real servers on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
