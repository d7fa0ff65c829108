import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { repository } from '../../test/git.js';
import { DONE } from '../../test/loops.js';
import { projectId, prompt, stored, storedPaths } from '../../test/projects.js';
import { lastWords, scriptedBuilder } from '../../test/runs.js';
import { LIMITS } from '../files/blobs.js';

const json = JSON.stringify;
const VITE = json({ scripts: { dev: 'vite' }, devDependencies: { vite: '^5.4.1' } });
const UNIX = { os: 3 };

const zipOf = (files: Record<string, string | [string, object]>) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, file]) => [
        path,
        typeof file === 'string' ? Buffer.from(file) : [Buffer.from(file[0]), file[1]],
      ]),
    ),
  );

/** Changes each of a zip's directory records, and the header that it points to. */
function patched(zip: Uint8Array, patch: (bytes: Buffer, record: number, header: number) => void) {
  const bytes = Buffer.from(zip);
  for (let at = bytes.indexOf('PK\x01\x02'); at >= 0; at = bytes.indexOf('PK\x01\x02', at + 1))
    patch(bytes, at, bytes.readUInt32LE(at + 42));
  return bytes;
}
const withoutUtf8Flag = (zip: Uint8Array) => patched(zip, (bytes, record) => bytes.writeUInt16LE(0, record + 8));

async function imported(options: object) {
  const made = scriptedBuilder([DONE]);
  return { ...made, project: await made.builder.projects.create({ projectId, ...options }) };
}

async function refusal(options: object) {
  const { builder } = scriptedBuilder([]);
  const error = await builder.projects.create({ projectId, ...options }).catch((thrown) => thrown);
  expect(await builder.projects.list()).toEqual([]);
  return `${error.code}: ${error.message}`;
}

describe('a zip', () => {
  it("shaped like Finder's loses its folder and its clutter, and keeps modes, links and accents", async () => {
    const zip = zipOf({
      'my trays/package.json': VITE,
      [`my trays/${'café'.normalize('NFD')}.txt`]: 'a\r\nb\r\n',
      'my trays/run.sh': ['#!/bin/sh', { ...UNIX, attrs: 0o100755 << 16 }],
      'my trays/latest': ['run.sh', { ...UNIX, attrs: 0o120777 << 16 }],
      'my trays/.DS_Store': 'x',
      'my trays/.git/config': 'x',
      'my trays/node_modules/vite/package.json': '{}',
      '__MACOSX/my trays/._package.json': 'x',
    });
    const { builder } = await imported({ zip: withoutUtf8Flag(zip) });
    expect(await builder.files.list(projectId)).toMatchObject([
      { path: 'café.txt', mode: 0o644 },
      { path: 'latest', link: true },
      { path: 'package.json' },
      { path: 'run.sh', mode: 0o755 },
    ]);
    expect(await stored(builder, 'café.txt')).toBe('a\r\nb\r\n');
  });

  it("shaped like Windows' has its backslashes and its code page read", async () => {
    const zip = patched(zipOf({ 'package.json': `\uFEFF${VITE}`, 'src\\caf?.txt': 'x' }), (bytes, record) => {
      const at = bytes.indexOf('caf?', record);
      if (at >= 0) bytes[at + 3] = 0x82;
    });
    expect(await storedPaths((await imported({ zip })).builder)).toEqual(['package.json', 'src/café.txt']);
  });

  it('from git archive, as GitHub makes them, is imported', async () => {
    const { git } = await repository({ 'package.json': VITE, 'src/thé.js': 'x', link: { link: 'src' } });
    const path = join(await tempFolder(), 'main.zip');
    git('archive', '--prefix=trays-main/', '-o', path, 'HEAD');
    const { builder } = await imported({ zip: await readFile(path) });
    expect(await storedPaths(builder)).toEqual(['link', 'package.json', 'src/thé.js']);
  });

  const good = zipOf({ 'package.json': VITE });
  const claiming = (size: number) => patched(good, (bytes, record) => bytes.writeUInt32LE(size, record + 24));
  const many = Object.fromEntries(Array.from({ length: LIMITS.files + 1 }, (_, index) => [`${index}`, '']));
  it.each([
    ['a path above the project', () => zipOf({ '../a': '', 'package.json': VITE }), /^outside_project/],
    ['an absolute path', () => zipOf({ '/etc/a': '', 'package.json': VITE }), /^outside_project/],
    ['a drive', () => zipOf({ 'C:\\a': '', 'package.json': VITE }), /^outside_project/],
    ['a huge file', () => claiming(2 ** 31), /^too_large/],
    ['too many files', () => zipOf(many), /^too_large/],
    ['more bytes than it says', () => claiming(3), /^invalid_input: The zip cannot be read/],
    ['a wrong checksum', () => patched(good, (bytes, record) => bytes.writeUInt32LE(1, record + 16)), /is damaged/],
    ['a password', () => patched(good, (bytes, record) => bytes.writeUInt16LE(1, record + 8)), /password/],
    ['its end cut off', () => good.subarray(0, 60), /not a zip file, or it is incomplete/],
    ['no files', () => zipOf({}), /has no files/],
  ])('with %s is refused', async (_name, zip, words) => {
    expect(await refusal({ zip: zip() })).toMatch(words);
  });
});

describe('an import', () => {
  it.each([
    [{ 'a/package.json': VITE, 'b/package.json': VITE }, 'It has 2 apps: a, b'],
    [{ 'requirements.txt': 'flask' }, 'looks like a Python project'],
    [{ 'package.json': json({ scripts: { dev: 'tsc --watch' } }) }, 'no dev or start script'],
    [{ 'package.json': '{ "scripts": ' }, 'package.json is not a valid JSON object'],
    [{ 'package.json': json({ scripts: { start: 'react-native start' } }) }, 'without Expo'],
    [{ 'package.json': VITE, 'deno.lock': '{}' }, 'Its package manager is deno'],
  ])('of %j is refused with the cause', async (files, cause) => {
    const said = await refusal({ zip: zipOf(files) });
    expect([said.split(':')[0], said]).toEqual(['unsupported_project', expect.stringContaining(cause)]);
  });

  it('runs the app that is named, and tells the model where it is', async () => {
    const { builder, model } = await imported({ files: { 'a/package.json': VITE, 'b/package.json': VITE }, app: 'b' });
    await prompt(builder);
    expect(lastWords(model.requests[0])).toMatch(/The app is in b\/.*<file path="b\/package.json">/s);
  });

  it.each([
    { start: 'babel-node server.js' },
    { dev: 'tsc-watch --onSuccess "node dist/a.js"' },
    { dev: 'esbuild a.js --servedir=www' },
    { dev: 'tsc -w', start: 'node server.js' },
  ])('with the scripts %j is taken', async (scripts) => {
    const { builder } = await imported({ files: { 'package.json': json({ scripts }) } });
    expect(await storedPaths(builder)).toEqual(['package.json']);
  });

  it('is not made of files for the template that have an inner package.json', async () => {
    const { builder } = await imported({ files: { 'src/App.tsx': 'x', 'src/lib/package.json': '{}' } });
    expect(await storedPaths(builder)).toEqual(expect.arrayContaining(['index.html', 'src/lib/package.json']));
  });

  it('takes an app with its own lock file for no member of the workspace around it', async () => {
    const files = { 'package.json': '{}', 'pnpm-workspace.yaml': '', 'site/package.json': VITE, 'site/yarn.lock': '' };
    const { builder, model } = await imported({ files });
    await prompt(builder);
    expect(lastWords(model.requests[0])).toMatch(/The app is in site\/\. .*manager is yarn/s);
  });

  it('of an Expo app is a mobile project', async () => {
    const dependencies = { expo: '~54.0.0', 'react-dom': '19', 'react-native-web': '0.21' };
    const { project } = await imported({ files: { 'package.json': json({ dependencies }) } });
    expect(project.type).toBe('mobile');
  });

  it("is described to the model from its own files, and not from the template's", async () => {
    const dependencies = { react: '^18.3.1', tailwindcss: '^3.4.1', '@supabase/supabase-js': '^2' };
    const { builder, model } = await imported({
      files: {
        'trays-main/package.json': json({ ...JSON.parse(VITE), dependencies }),
        'trays-main/index.html': '',
        'trays-main/pnpm-lock.yaml': '',
      },
    });
    await prompt(builder);
    const told = model.requests[0].system + lastWords(model.requests[0]);
    for (const truth of [
      'Vite 5, React 18, Tailwind CSS 3',
      'It uses Supabase',
      'is pnpm',
      '<file path="package.json">',
    ])
      expect(told).toContain(truth);
    expect(told).not.toMatch(/React 19|Tailwind (?:CSS )?4|no backend|theme\.css|localStorage/);
  });
});
