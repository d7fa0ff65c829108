import { describe, expect, it } from 'vitest';
import { openProject } from '../../../test/tool-harness.js';

describe('write_file', () => {
  it('creates a file in new folders, byte for byte', async () => {
    const project = await openProject();
    const [path, content] = ['my docs/año 1.md', '$& é 😀\r\nb\n'];
    expect(await project.ok('write_file', { path, content })).toBe(`Created ${path} (2 lines).`);
    expect(await project.text(path)).toBe(content);
  });

  it.each([
    ['\uFEFFa\r\n', 'b\nc\n', '\uFEFFb\r\nc\r\n'],
    ['\uFEFFa\n', '\uFEFFb\n', '\uFEFFb\n'],
    ['a\nb\nc\r\n', 'd\n', 'd\n'],
    ['a\n', '', ''],
  ])('rewrites %j in its own form', async (old, content, expected) => {
    const project = await openProject({ a: old });
    expect(await project.ok('write_file', { path: 'a', content })).toContain('Replaced a');
    expect(await project.text('a')).toBe(expected);
  });

  it('says why a write that differs only in endings changed nothing', async () => {
    const project = await openProject({ a: 'a\r\n' });
    expect(await project.ok('write_file', { path: 'a', content: 'a\n' })).toMatch(/already has.*line endings/);
  });

  it('refuses to replace code with a comment about it, and takes an honest short rewrite', async () => {
    const cart = Array.from({ length: 80 }, (_, at) => `<Row id={${at}} />\n`).join('');
    const project = await openProject({ 'Cart.tsx': cart });
    const short = (line: string) => ({
      path: 'Cart.tsx',
      content: `function Cart(p) {\n<>\n<Row />\n${line}\n</>\n}\n`,
    });

    expect(await project.refused('write_file', short('{/* ...other rows as before... */}'))).toContain('Use edit_file');
    expect(await project.text('Cart.tsx')).toBe(cart);
    await project.ok('write_file', short('const {a, ...rest} = p'));
    expect(await project.text('Cart.tsx')).toContain('...rest');
  });

  it.each([
    ['src', 'x', 'is a folder'],
    ['lib/', 'x', 'names a folder'],
    ['src/a.ts/b.ts', 'x', 'src/a.ts'],
    ['src\\b.ts', 'x', 'must have / between folders'],
    ['~/b.ts', 'x', 'relative to the project root'],
    ['nul.ts', 'a\0b', 'NUL'],
    ['huge.ts', 'é'.repeat(2_500_001), 'over 5000000 bytes'],
  ])('refuses to write %s', async (path, content, message) => {
    const project = await openProject({ 'src/a.ts': 'a' });
    expect(await project.refused('write_file', { path, content })).toContain(message);
    expect(await project.paths()).toEqual(['src/a.ts']);
  });
});

it('refuses content that is too large before it compares it with the old file', async () => {
  const project = await openProject({ 'a.ts': 'one\ntwo\nthree\nfour\n' });
  const content = '// ... rest of the file unchanged\n'.padEnd(5_000_001);
  expect(await project.refused('write_file', { path: 'a.ts', content })).toContain('over 5000000 bytes');
});

it('says so when it writes where nothing is saved', async () => {
  const project = await openProject({});
  expect(await project.ok('write_file', { path: 'node_modules/x/a.js', content: 'x' })).toContain('will be lost');
});
