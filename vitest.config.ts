import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { programs } from './programs.js';
import { ENTRIES, ROOT } from './scripts/packages.mjs';
import { SKIPPED } from './test/support/needs.js';
import { SlowFirst } from './test/support/slow-first.js';

const fromRoot = (path: string): string => join(ROOT, path);
const inside = (folder: string, recursive = false): string[] =>
  readdirSync(fromRoot(folder), { recursive, encoding: 'utf8' }).map((name) => join(folder, name));

const suites = ['test', ...[...inside('packages'), ...inside('examples')].map((folder) => join(folder, 'src'))]
  .filter((folder) => existsSync(fromRoot(folder)))
  .flatMap((folder) => inside(folder, true))
  .filter((path) => path.endsWith('.test.ts'));
const mentions = (path: string, pattern: RegExp): boolean => pattern.test(readFileSync(fromRoot(path), 'utf8'));

const BROWSER = /chromiumPath|executablePath|hasChromium|openPage|chat-page|startExample/;
const browserSuites = suites.filter((path) => mentions(path, BROWSER) && !mentions(path, /useDocker\(/));
// Loading core takes longer than most of its suites, so those that leave their process alone share one.
const sharingSuites = suites
  .filter((path) => /^packages\/(?:core|server)\//.test(path) && !browserSuites.includes(path))
  .filter((path) => !mentions(path, /vi\.(?:mock|doMock|useFakeTimers)\(|\bprocess\./));

// More workers than cores, since a suite spends part of its time waiting for a page, a server or the Docker engine.
const first = { maxWorkers: availableParallelism() + 1 };
// Docker's suites are among these: a new Docker network makes every Chromium on the machine drop requests.
const afterBrowsers = { maxWorkers: availableParallelism() + 2, sequence: { groupOrder: 1 } };

export default defineConfig({
  define: programs(),
  resolve: {
    // sandbox-kit is taken as built, since its build bundles the guest.
    alias: ENTRIES.map(({ specifier, source }) => ({ find: new RegExp(`^${specifier}$`), replacement: source })),
  },
  test: {
    projects: [
      { extends: true, test: { name: 'browser', include: browserSuites, ...first } },
      { extends: true, test: { name: 'sharing', include: sharingSuites, isolate: false, ...afterBrowsers } },
      {
        extends: true,
        test: { name: 'main', include: suites, exclude: [...browserSuites, ...sharingSuites], ...afterBrowsers },
      },
    ],
    sequence: { sequencer: SlowFirst },
    reporters: ['default', './test/support/totals-reporter.ts'],
    // The reporter gives these once, at the end.
    onConsoleLog: (text) => !text.startsWith(SKIPPED),
    // Generous, because no test measures time, and some start real servers on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
