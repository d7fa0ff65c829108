import { expect, it } from 'vitest';
import { placeholdersCheck } from './placeholders-check.js';

/** The lines on which the check objects. */
async function linesIn(source: string, { path = 'src/App.tsx', prompt = 'A shop', before = {} } = {}) {
  const readMany = async (paths) =>
    paths.map((each) => (each === path ? { kind: 'file', bytes: Buffer.from(source) } : { kind: 'missing' }));
  const problems = await placeholdersCheck.run({
    workspace: { files: { readMany } },
    changedFiles: [...new Set([path, ...Object.keys(before)])],
    prompts: [prompt],
    before: async (each) => before[each] && Buffer.from(before[each]),
  });
  return problems.map(({ line }) => line);
}

it.each([
  'const a = <p>Lorem ipsum dolor</p>;',
  "const a = [{ body: 'lorem ipsum' }];",
  'const a = `Lorem Ipsum`;',
  'const a = <h1>Your text here</h1>;',
  'const a = <h1>[Your company name here]</h1>;',
  'const a = <p>Product description goes here.</p>;',
  'const a = <p>TODO</p>;',
  'const a = <p>TODO: opening hours</p>;',
  "const a = <Card text='TODO: add a chart' />;",
  'const a = <input placeholder="Name" title="Lorem ipsum" />;',
  'const a = <p className="placeholder">Lorem ipsum</p>;',
  "const a = <p>It's fine, see http://a.example // Lorem ipsum</p>;",
])('objects to %s', async (line) => {
  expect(await linesIn(`\uFEFFimport x from 'x';\r\n${line}\r\n`)).toEqual([2]);
});

it.each([
  'const a = <input placeholder="Your text here" />;',
  "const a = <input placeholder={long ? 'Lorem ipsum' : 'Your text here'} />;",
  "const field = { placeholder: 'Your title here' };",
  'const a = <label>Paste your text here</label>;',
  'const a = <p>Your notes will appear here</p>;',
  '// TODO: add a chart\n/* Lorem ipsum */',
  'const a = <p>{/* TODO: add a chart */}Open</p>;',
  "const status = 'TODO'; const colours = { TODO: 'red' };",
  'const a = <h1>Todo list</h1>;',
  'const a = <p><b>TODO</b><b>In progress</b></p>;',
  'const a = <p>Todos los días<b>TODO INCLUIDO</b></p>;',
  "console.warn('TODO: remove this'); throw new Error('TODO: implement');",
])('lets be %s', async (source) => {
  expect(await linesIn(source)).toEqual([]);
});

it('reads only the text of a page', async () => {
  const html =
    '<!-- TODO: add x -->\n<input\n placeholder="Your text here">\n<style>/* lorem ipsum */</style><b>A</b><p>Your text here</p>';
  expect(await linesIn(html, { path: 'index.html' })).toEqual([4]);
});

it.each([
  ['the user asked for it', { prompt: 'A lorem ipsum generator' }],
  ['it is in a test', { path: 'src/App.test.tsx' }],
  ['it was there before', { before: { 'src/App.tsx': '\n\n<p>Lorem ipsum</p>' } }],
  ['it was moved from another file', { before: { 'src/Old.tsx': '<p>Lorem ipsum</p>' } }],
])('lets lorem ipsum be if %s', async (_, options) => {
  expect(await linesIn('<p>Lorem ipsum</p>', options)).toEqual([]);
});

it('in a to-do app, objects only to a note for the developer', async () => {
  expect(await linesIn('<p>TODO\n<b>TODO: add filters</b></p>', { prompt: 'A to-do list' })).toEqual([2]);
});
