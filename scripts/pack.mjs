// Writes each package's tarball to the folder that is named, or to tarballs/. pnpm puts real ranges for `workspace:`.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { PACKAGES, ROOT } from './packages.mjs';

const folder = resolve(process.argv[2] ?? join(ROOT, 'tarballs'));
const filters = PACKAGES.flatMap(({ manifest }) => ['--filter', manifest.name]);
const pnpm = [...filters, 'pack', '--pack-destination', folder];
execFileSync('npm', ['run', '--silent', 'pnpm', '--', ...pnpm], { cwd: ROOT, encoding: 'utf8' });
console.log(`The tarballs are in ${folder}.`);
