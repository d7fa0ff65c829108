import fc from 'fast-check';
import { expect, it } from 'vitest';
import { projectId, stored } from '../../test/projects.js';
import { scriptedBuilder } from '../../test/runs.js';
import { withTextChanged } from './edit-text.js';

const change = async (source: string, from: string, to: string, column = 1) =>
  (await withTextChanged(source, { path: 'a.tsx', line: 1, column }, { from, to })).changed;

it.each([
  ['<h1>Tea</h1>', 'Tea', 'Café ☕', '<h1>Café ☕</h1>'],
  ['<p>\r\n  Tea\r\n  time\r\n</p>', 'Tea time', 'Lunch', '<p>\r\n  Lunch\r\n</p>'],
  ['<p>Tea &amp; cake</p>', 'Tea & cake', 'Fish & chips', '<p>Fish & chips</p>'],
  ['<p>Total:&nbsp;<b /></p>', 'Total:\u00a0', 'Sum:\u00a0', '<p>Sum:&nbsp;<b /></p>'],
  ['<p>Cups: {cups}</p>', 'Cups: ', 'Mugs:', '<p>Mugs: {cups}</p>'],
  ['<p>Tea</p>', 'Tea', '{alert(1)}</p>&lt;', '<p>{"{alert(1)}</p>&lt;"}</p>'],
  ["<b>{isOpen ? 'Close' : 'Open'}</b>", 'Open', 'Show', "<b>{isOpen ? 'Close' : 'Show'}</b>"],
  ["<b>{'Open'}</b>", 'Open', "Let's go", '<b>{"Let\'s go"}</b>'],
  ['<Card id="Tea" title="Tea" />', 'Tea', 'Coffee', '<Card id="Tea" title="Coffee" />'],
  ['<Card title="Tea" />', 'Tea', 'A "good" one', '<Card title={"A \\"good\\" one"} />'],
])('changes the text of %j', async (source, from, to, expected) => {
  expect(await change(source, from, to)).toBe(expected);
});

it.each([
  ['comes from code', '<p>{name}</p>'],
  ['is there twice', "<p>{a ? 'Tea' : b && 'Tea'}</p>"],
  ['is a child’s', '<p><b>Tea</b></p>'],
  ['is not shown', '<p title="Tea">{name}</p>'],
  ['has moved', '\n<p>Tea</p>'],
  ['is in a file that does not parse', '<p>Tea</b>'],
])('leaves a text alone that %s', async (_why, source) => {
  expect(await change(source, 'Tea', 'Coffee')).toBeUndefined();
});

it('goes by the column where a line has two elements', async () => {
  expect(await change('<p><b>Tea</b><b>Tea</b></p>', 'Tea', 'Milk', 14)).toBe('<p><b>Tea</b><b>Milk</b></p>');
});

it('whatever is typed is the text of the same element, and can be changed back', async () => {
  const typed = fc
    .string({ unit: fc.constantFrom(...'a é{}<>&;#"\'\\`$/😀'), minLength: 1 })
    .filter((text) => text.trim() !== '');
  const sources = fc.constantFrom('<p>Tea</p>', "<p>{'Tea'}</p>", '<Card title="Tea" />');
  const property = fc.asyncProperty(sources, typed, async (source, text) => {
    const back = await change(await change(source, 'Tea', text), text, 'Tea');
    expect(back.replace(/[{}'"]/g, '')).toBe(source.replace(/[{}'"]/g, ''));
  });
  await fc.assert(property, { seed: 23, numRuns: 300 });
});

it('files.editText() finds the text where a component is used, keeps a BOM, and changes no other kind of file', async () => {
  const { builder } = scriptedBuilder([]);
  const files = {
    'src/Button.tsx': '<button>{children}</button>',
    'src/ma page.tsx': '\uFEFF\r\n<Button>Pour</Button>',
    'a.md': '<p>Pour</p>',
  };
  await builder.projects.create({ projectId, files });
  const usedAt = [{ path: 'src/ma page.tsx', line: 2 }];
  const edit = (selection, to = 'Brew') => builder.files.editText(projectId, { selection, from: 'Pour', to });

  await expect(edit({ path: 'a.md', line: 1 })).rejects.toMatchObject({ code: 'not_editable' });
  await expect(edit({ path: '../a.tsx', line: 1 })).rejects.toMatchObject({ code: 'invalid_input' });
  await expect(edit({ usedAt }, ' ')).rejects.toThrow('must not be blank');
  expect(await edit({ path: 'src/Button.tsx', line: 1, usedAt })).toMatchObject({ path: 'src/ma page.tsx' });
  expect(await stored(builder, 'src/ma page.tsx')).toBe('\uFEFF\r\n<Button>Brew</Button>');
  expect((await builder.checkpoints.list(projectId)).at(-1).reason).toBe('edit');
});

it.each([
  ['<a>{props.name}</a>', '<Nav icon="Home" name="Home" />', '<Nav icon="Home" name="Start" />'],
  ['<a {...rest} />', '<Nav icon="Home">Home</Nav>', '<Nav icon="Home">Start</Nav>'],
  ['<a>{item.label}</a>', '<Nav item={HOME} icon="Home" label="Home" />', undefined],
])('follows %s to the prop that it shows, and to no other', async (inner, usage, expected) => {
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({ projectId, files: { 'src/Nav.tsx': inner, 'src/App.tsx': usage } });
  const selection = { path: 'src/Nav.tsx', line: 1, usedAt: [{ path: 'src/App.tsx', line: 1 }] };
  const editing = builder.files.editText(projectId, { selection, from: 'Home', to: 'Start' });
  await (expected ? editing : expect(editing).rejects.toMatchObject({ code: 'not_editable' }));
  expect(await stored(builder, 'src/App.tsx')).toBe(expected ?? usage);
});

it('changes nothing if the file has changed since the pick, where a twin may now be', async () => {
  const { builder } = scriptedBuilder([]);
  const twins = '<>\n<b>Remove</b>\n<b>Remove</b>\n</>';
  await builder.projects.create({ projectId, files: { 'src/App.tsx': twins } });
  const [{ checkpointId: base }] = await builder.checkpoints.list(projectId);
  await builder.files.write(projectId, 'src/App.tsx', `\n${twins}`);
  const edit = { selection: { path: 'src/App.tsx', line: 3 }, from: 'Remove', to: 'Drop', base };
  await expect(builder.files.editText(projectId, edit)).rejects.toMatchObject({ code: 'conflict' });
});
