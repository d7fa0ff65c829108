// npm run bench [-- name [its options]]. With no name it runs the usual ones.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { machine } from './report.mjs';

const USUAL = [
  'loop',
  'growth',
  'store',
  'cluster',
  'cache',
  'preview-start',
  'build',
  'output',
  'checkpoint',
  'checks',
];
const ALL = [...USUAL, 'backend', 'sites', 'soak', 'sizing', 'limits', 'docker-restore', 'verdicts', 'imports'];

const [chosen, ...options] = process.argv.slice(2);
if (chosen && !ALL.includes(chosen)) {
  console.error(`There is no benchmark "${chosen}". Use one of: ${ALL.join(', ')}.`);
  process.exit(2);
}

console.log(`# ${machine()}`);
for (const name of chosen ? [chosen] : USUAL) {
  const script = fileURLToPath(new URL(`${name}.mjs`, import.meta.url));
  if (spawnSync(process.execPath, ['--expose-gc', script, ...options], { stdio: 'inherit' }).status !== 0)
    process.exitCode = 1;
}
