// The published packages and their entry points, as their manifests state them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const PACKAGES = readdirSync(join(ROOT, 'packages'))
  .filter((name) => existsSync(join(ROOT, 'packages', name, 'package.json')))
  .map((name) => {
    const folder = join(ROOT, 'packages', name);
    return { name, folder, manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) };
  })
  .filter(({ manifest }) => !manifest.private);

/** `specifier` imports one from its own package, and `bundled` from the package `buildloop`. */
export const ENTRIES = PACKAGES.flatMap(({ name, folder, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([, target]) => target.default?.endsWith('.js'))
    .map(([subpath, { types }]) => ({
      /** Such as `core-testing`. */
      id: posix.join(name, subpath).replaceAll('/', '-'),
      folder,
      source: join(folder, 'src', subpath, 'index.ts'),
      types: join(folder, types),
      specifier: posix.join(manifest.name, subpath),
      bundled: posix.join('buildloop', name === 'core' ? '' : name, subpath),
    })),
);
