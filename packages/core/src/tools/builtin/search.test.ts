import { describe, expect, it } from 'vitest';
import { openProject } from '../../../test/tool-harness.js';

describe('choosing files', () => {
  const names = ['README.md', 'app/[id].tsx', 'src/App.tsx', 'src/lib/a b.ts', 'src/theme.css', 'src/e\u0301.md'];
  const files = {
    ...Object.fromEntries([...names, 'dist/out.js', 'node_modules/p/i.js'].map((name) => [name, 'hit'])),
    '.gitignore': 'dist',
  };

  it.each([
    [{ path: 'src/lib/' }, ['src/lib/a b.ts']],
    [{ glob: '*.tsx' }, ['app/[id].tsx', 'src/App.tsx']],
    [{ glob: './src/**/*.{ts, css}' }, ['src/lib/a b.ts', 'src/theme.css']],
    [{ path: 'src', glob: 'lib/*.ts' }, ['src/lib/a b.ts']],
    [{ path: 'src', glob: 'src/*.css' }, ['src/theme.css']],
    [{ path: 'src', glob: '!*.{ts,tsx,md}' }, ['src/theme.css']],
    [{ path: 'src/App.tsx' }, ['src/App.tsx']],
    [{ path: 'src/App.tsx', glob: '*.tsx' }, ['src/App.tsx']],
    [{ glob: 'app/[id].tsx' }, ['app/[id].tsx']],
    [{ glob: '[A-B]*.tsx' }, ['src/App.tsx']],
    [{ glob: '\u00e9.*' }, ['src/e\u0301.md']],
    [{ path: 'dist' }, ['dist/out.js']],
    [{ path: 'node_modules/p', glob: '' }, ['node_modules/p/i.js']],
  ])('is the same for list_files and grep with %j', async (input, paths) => {
    const project = await openProject(files);
    expect(await project.ok('list_files', input)).toBe(paths.join('\n'));
    expect(await project.ok('grep', { ...input, pattern: 'hit' })).toBe(
      paths.map((path) => `${path}:1:hit`).join('\n'),
    );
  });

  it('matches a very deep path by its two ends', async () => {
    const deep = `src/${'a/'.repeat(500)}b.ts`;
    const project = await openProject({ [deep]: '', [`${deep}x`]: '' });
    expect(await project.ok('list_files', { glob: 'src/**/a/**/a/**/*.ts' })).toBe(deep);
  });

  it('says when nothing fits', async () => {
    const project = await openProject(files);
    expect(await project.ok('list_files', { glob: '*.js' })).toBe('No files found.');
    expect(await project.ok('grep', { path: 'src', pattern: 'miss' })).toBe('No matches in 4 files.');
  });

  it.each([
    [{ path: 'source' }, 'source does not exist'],
    [{ path: 'src/*.tsx' }, 'Give a pattern as glob'],
    [{ glob: '**/a/**/a/**/a/**/b' }, 'too many **: the limit is 3'],
    [{ glob: '{a,b}'.repeat(40) }, 'too many {} groups: the limit is 2'],
    [{ glob: '{a,b,c,d,e,f}'.repeat(2) }, 'too many alternatives: the limit is 32'],
  ])('refuses %j', async (input, message) => {
    const project = await openProject(files);
    expect(await project.refused('list_files', input)).toContain(message);
    expect(await project.refused('grep', { ...input, pattern: 'hit' })).toContain(message);
  });
});

describe('grep', () => {
  it.each([
    [{ pattern: '^first$' }, 'a:1:first'],
    [{ pattern: 'caf\u00e9$' }, 'a:2:Un caf\u00e9'],
    [{ pattern: 'UN CAF\u00c9', ignore_case: true }, 'a:2:Un caf\u00e9'],
    [{ pattern: String.raw`\bgo\(\d+\)|first` }, 'a:1:first\na:3:go(12)'],
    [{ pattern: '(a+)+$' }, 'No matches in 1 file.'],
  ])('runs %j on a file with a BOM, CRLF and separate accents', async (input, output) => {
    const project = await openProject({ a: `\uFEFFfirst\r\nUn cafe\u0301\r\ngo(12)\r\n${'a'.repeat(200)}!` });
    expect(await project.ok('grep', input)).toBe(output);
  });

  it.each(['go(', '(?<=a)b'])('says how to fix the pattern %s', async (pattern) => {
    const project = await openProject();
    expect(await project.refused('grep', { pattern })).toMatch(/Invalid pattern.*Lookaround.*backslash/);
  });

  it('shows the match in a very long line', async () => {
    const project = await openProject({ a: `${'😀'.repeat(50_000)}needle${'😀'.repeat(50_000)}` });
    expect(await project.ok('grep', { pattern: 'ne+dle' })).toMatch(/^a:1:…😀{50}needle😀{97}…$/u);
  });

  it('stops at its limit, and searches a lock file only when asked', async () => {
    const project = await openProject({ 'package-lock.json': 'react\n'.repeat(500), 'src/a.ts': 'react' });
    expect(await project.ok('grep', { pattern: 'react' })).toBe('src/a.ts:1:react');
    const lines = (await project.ok('grep', { pattern: 'react', path: 'package-lock.json' })).split('\n');
    expect([lines.length, lines[0]]).toEqual([201, 'package-lock.json:1:react']);
    expect(lines.at(-1)).toContain('Stopped at 200 matches');
  });

  it('names the files that it could not search', async () => {
    const project = await openProject({ 'a.png': Uint8Array.of(0x89, 0), b: 'x'.repeat(5_000_001), c: 'x' });
    expect(await project.ok('grep', { pattern: 'x' })).toMatch(/^c:1:x\n\[Not searched.*: a\.png, b\.\]$/);
  });
});
