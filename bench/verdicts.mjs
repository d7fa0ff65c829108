// Counts the wrong verdicts on a set of broken and healthy apps, on a quiet machine and then with every core busy.
// npm run bench -- verdicts [--only quiet|busy] [--match words] [--verbose]
import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { browserCheck } from '../packages/browser-check/dist/index.js';
import { Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { checkBubblewrap, localSandbox } from '../packages/sandbox-local/dist/index.js';
import { printTable } from './report.mjs';
import { BROKEN } from './verdicts/broken.mjs';
import { HEALTHY } from './verdicts/healthy.mjs';
import { judge, wordsOf } from './verdicts/judge.mjs';

const {
  only,
  match = '',
  verbose,
} = parseArgs({
  options: { only: { type: 'string' }, match: { type: 'string' }, verbose: { type: 'boolean' } },
}).values;
const chosen = (apps) => apps.filter(({ name, type = 'web' }) => new RegExp(match).test(`${type}: ${name}`));

/** It ends with this process, when its input closes. */
const SPIN =
  'process.stdin.on("close", process.exit).resume(); (function spin() { for (const end = Date.now() + 200; Date.now() < end; ); setImmediate(spin); })()';

const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const isolation = await checkBubblewrap().then(
  () => 'bubblewrap',
  () => 'none',
);
const builder = new Orchestrator({
  models: { default: scriptedModel([]) },
  sandbox: localSandbox({ root, isolation }),
  browser: browserCheck(),
  onError: (error) => console.error(error),
});

/** Gives how many apps got each status, and prints each verdict that is not the best one. */
async function count(apps, isRight) {
  const counts = { working: 0, unverified: 0, broken: 0 };
  for (const app of chosen(apps)) {
    const start = performance.now();
    const verdict = await judge(builder, app);
    counts[verdict.status]++;
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    if (verbose || !isRight(verdict, app))
      console.log(
        `${isRight(verdict, app) ? '' : 'UNEXPECTED '}${app.name}: ${verdict.status}, ${seconds} s\n${wordsOf(verdict).replace(/^/gm, '    ')}`,
      );
  }
  return counts;
}

const rows = [
  [
    'Machine',
    'Broken apps',
    'called `working`',
    'called `unverified`',
    'Healthy apps',
    'called `broken`',
    'called `unverified`',
  ],
];
try {
  for (const machine of only ? [only] : ['quiet', 'busy']) {
    const spinners = Array.from({ length: machine === 'busy' ? availableParallelism() : 0 }, () =>
      spawn(process.execPath, ['-e', SPIN]),
    );
    try {
      const broken = await count(
        BROKEN,
        (verdict, { says }) => verdict.status !== 'working' && says.test(wordsOf(verdict)),
      );
      const healthy = await count(HEALTHY, ({ status }) => status === 'working');
      rows.push([
        machine,
        chosen(BROKEN).length,
        broken.working,
        broken.unverified,
        chosen(HEALTHY).length,
        healthy.broken,
        healthy.unverified,
      ]);
      if (broken.working + healthy.broken > 0) process.exitCode = 1;
    } finally {
      for (const spinner of spinners) spinner.kill();
    }
  }
  printTable('Verdicts', rows);
} finally {
  await builder.close();
  await rm(root, { recursive: true, force: true });
}
