// What the web template's kit adds to a first request, and how much of a first build is still the parts that every app has.
//   node bench/output.mjs [the folder of an app, as its first build left it…]
// With no folder, it takes the playground's samples, before the kit and now. output/share.mjs has the rule.
import { execFileSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../packages/core/dist/testing.js';
import { filesIn, measure, PARTS, RULE } from './output/share.mjs';
import { printTable, ratio, whole } from './report.mjs';

/** The engine's own estimate. */
const BYTES_PER_TOKEN = 3.5;
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SAMPLES = ['habits', 'shelf'].map((name) => `examples/playground/samples/${name}`);
const BEFORE_THE_KIT = '66687e8';
const TARGETS = { share: 0.08, growth: 800 };

/** The tokens of a new project's first request, to a scripted model. */
async function firstRequest(keeps) {
  const model = scriptedModel([{ text: 'Done.' }]);
  const builder = new Orchestrator({ models: { default: model }, sandbox: memorySandbox(), checks: false });
  try {
    await builder.projects.create({ projectId: 'template' });
    const files = {};
    for (const { path } of await builder.files.list('template'))
      if (keeps(path)) files[path] = await builder.files.read('template', path);
    await builder.projects.create({ projectId: 'app', files });
    await (await builder.send({ projectId: 'app', prompt: 'A habit tracker with streaks' })).result;
  } finally {
    await builder.close();
  }
  const [{ system, tools, messages }] = model.requests;
  const texts = messages.flatMap(({ content }) => content.map(({ text }) => text));
  return Buffer.byteLength(system + JSON.stringify(tools) + texts.join('')) / BYTES_PER_TOKEN;
}

const met = (isMet) => (isMet ? 'yes' : 'NO');
const without = await firstRequest((path) => !path.startsWith('src/kit/'));
const withKit = await firstRequest(() => true);
printTable(`A first request, in tokens of ${BYTES_PER_TOKEN} bytes`, [
  ['Without the kit', 'With it', 'Ratio', 'Growth', `At most ${TARGETS.growth}`],
  [
    whole(without),
    whole(withKit),
    ratio(withKit, without),
    whole(withKit - without),
    met(withKit - without <= TARGETS.growth),
  ],
]);

/** Nothing, in a clone that lacks the commit. */
function filesAt(commit, folder) {
  const git = (...args) => execFileSync('git', args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' });
  try {
    const paths = git('ls-tree', '-rz', '--name-only', `${commit}:${folder}`).split('\0').filter(Boolean);
    return paths.map((path) => [path, git('show', `${commit}:${folder}/${path}`)]);
  } catch {
    console.log(`\nGit cannot give ${folder} at ${commit}, so that row is left out.`);
    return undefined;
  }
}

function rowOf([name, files]) {
  const { output, parts, definitions, fields } = measure(files);
  if (output === 0) throw new Error(`${name} has no code but the template's.`);
  const percent = (size) => `${((100 * size) / output).toFixed(1)}%`;
  const sum = Object.values(parts).reduce((a, b) => a + b);
  const shares = [...Object.values(parts), sum].map(percent);
  return [name, whole(output), ...shares, met(sum / output < TARGETS.share), percent(definitions), percent(fields)];
}

const given = process.argv.slice(2).map((folder) => [basename(resolve(folder)), filesIn(folder)]);
const samples = () =>
  SAMPLES.flatMap((folder) => [
    [`${basename(folder)}, before`, filesAt(BEFORE_THE_KIT, folder)],
    [`${basename(folder)}, now`, filesIn(resolve(ROOT, folder))],
  ]).filter(([, files]) => files);
printTable("Shares of a first build's output", [
  [
    'App',
    'Characters',
    ...PARTS,
    'All of these',
    `Under ${100 * TARGETS.share}%`,
    'Their definitions alone',
    'Fields, besides',
  ],
  ...(given.length > 0 ? given : samples()).map(rowOf),
]);
console.log(`\n${RULE}`);
if (given.length === 0) console.log('\nA model that knew the target and the rule wrote these samples.');
