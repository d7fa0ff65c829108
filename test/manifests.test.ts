import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ENTRIES, PACKAGES, ROOT } from '../scripts/packages.mjs';

const root = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

it('the package buildloop offers each entry point of the others', () => {
  const expected = ENTRIES.map(({ id, bundled }) => [
    bundled.replace('buildloop', '.'),
    { types: `./bundle/dist/${id}.d.ts`, default: `./bundle/dist/${id}.js` },
  ]);
  expect(root.exports).toEqual({
    ...Object.fromEntries(expected),
    './react/styles.css': { types: './bundle/react-styles.d.ts', default: './bundle/dist/react-styles.css' },
    './package.json': './package.json',
  });
});

it('the package buildloop needs what the others need, in the same ranges, and its peers are optional', () => {
  const needs = ({ dependencies, peerDependencies }) =>
    Object.entries({ ...dependencies, ...peerDependencies })
      .filter(([name]) => !PACKAGES.some(({ manifest }) => manifest.name === name))
      .map((pair) => pair.join('@'));
  expect(new Set(needs(root))).toEqual(new Set(PACKAGES.flatMap(({ manifest }) => needs(manifest))));
  for (const name of Object.keys(root.peerDependencies))
    expect(root.peerDependenciesMeta[name], name).toEqual({ optional: true });
});

it.each(PACKAGES)("$name has the root's version, Node range and licence", ({ folder, manifest }) => {
  expect(manifest).toMatchObject({ version: root.version, engines: root.engines, license: root.license });
  expect(readFileSync(join(folder, 'LICENSE'), 'utf8')).toBe(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
});

it('no package of the server layer is where the web template has another version, so adding it needs no registry', () => {
  const [web, layer] = ['web', 'backend'].map(
    (name) =>
      JSON.parse(readFileSync(join(ROOT, 'packages/core/templates', name, 'package-lock.json'), 'utf8')).packages,
  );
  expect(Object.keys(layer).filter((path) => path in web && web[path].version !== layer[path].version)).toEqual([]);
});
