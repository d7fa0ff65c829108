// Installs and builds whatever is out of date, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRIES, ROOT } from './packages.mjs';

process.chdir(ROOT);

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Buildloop needs Node 20.19 or later. This is Node ${process.versions.node}.`);
  process.exit(1);
}

const projects = ['packages', 'examples']
  .flatMap((group) => readdirSync(group).map((name) => join(group, name)))
  .filter((project) => existsSync(join(project, 'tsup.config.ts')));
const inEachProject = (name) => projects.map((project) => join(project, name));

const PAGE = join('examples', 'playground', 'src', 'page');

// Declarations are most of the build's time. Running needs none, but the slow tests pack and check them.
const withTypes = !process.argv.includes('--no-types') || process.env.BUILDLOOP_CI || process.env.BUILDLOOP_SLOW;

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return path.endsWith('.test.ts') ? [] : [path];
  return readdirSync(path)
    .map((name) => join(path, name))
    .filter((child) => child !== PAGE) // It has a step of its own.
    .flatMap(filesUnder);
}

/** Runs pnpm with `args` unless the outputs exist and the inputs are as they were at its last success. */
function step({ label, args, inputs, outputs, force = false }) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = join('node_modules', `.setup-${label.toLowerCase().replaceAll(' ', '-')}`);
  if (!force && [stamp, ...outputs].every(existsSync) && readFileSync(stamp, 'utf8') === digest) return;

  console.error(`${label}…`);
  const { status, stdout, stderr } = spawnSync(`npm run --silent pnpm -- ${args}`, { shell: true, encoding: 'utf8' });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\n${label} failed.`);
    process.exit(1);
  }
  writeFileSync(stamp, digest);
}

step({
  label: 'Installing',
  args: 'install --frozen-lockfile',
  inputs: ['pnpm-lock.yaml', 'package.json', ...inEachProject('package.json')],
  outputs: inEachProject('node_modules'),
});
step({
  label: 'Building',
  args: `--recursive exec tsup${withTypes ? '' : ' --no-dts'}`,
  inputs: [
    'pnpm-lock.yaml',
    'tsup.base.ts',
    'programs.ts',
    ...inEachProject('tsup.config.ts'),
    ...inEachProject('src'),
  ],
  outputs: [...inEachProject('dist'), ...(withTypes ? ENTRIES.map(({ types }) => types) : [])],
  force: process.argv.includes('--force'),
});
step({
  label: 'Building the playground',
  args: '--filter @buildloop/example-playground exec vite build',
  inputs: [PAGE, 'examples/playground/vite.config.ts'],
  // The step before empties dist, so a change to the client builds the page again too.
  outputs: ['examples/playground/dist/page/index.html'],
});
