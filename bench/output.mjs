// What the web template's kit adds to a first request, and how much of a first build is still the parts that every app has.
//   node bench/output.mjs [the folder of an app, as its first build left it…]
// With no folder, it takes the playground's samples. output/share.mjs has the rule.
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../packages/core/dist/testing.js';
import { measure, PARTS } from './output/share.mjs';
import { printTable, ratio, whole } from './report.mjs';

/** The engine's own estimate. */
const BYTES_PER_TOKEN = 3.5;
const SAMPLES = ['habits', 'shelf'].map((name) =>
  fileURLToPath(new URL(`../examples/playground/samples/${name}`, import.meta.url)),
);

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

const without = await firstRequest((path) => !path.startsWith('src/kit/'));
const withKit = await firstRequest(() => true);
printTable(`A first request, in tokens of ${BYTES_PER_TOKEN} bytes`, [
  ['Without the kit', 'With it', 'Growth', 'Ratio'],
  [whole(without), whole(withKit), whole(withKit - without), ratio(withKit, without)],
]);

const given = process.argv.slice(2).map((folder) => resolve(folder));
printTable("Shares of a first build's output", [
  ['App', 'Characters', ...PARTS, 'All of these', 'Their definitions alone'],
  ...(given.length > 0 ? given : SAMPLES).map((folder) => {
    const { output, parts, definitions } = measure(folder);
    if (output === 0) throw new Error(`${folder} has no code but the template's.`);
    const sizes = Object.values(parts);
    const shares = [...sizes, sizes.reduce((a, b) => a + b), definitions];
    return [basename(folder), whole(output), ...shares.map((size) => `${((100 * size) / output).toFixed(1)}%`)];
  }),
]);
if (given.length === 0) console.log('\nA model that knew the target and the rule wrote these samples.');
