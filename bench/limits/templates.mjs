// Templates from a folder, and from a git repository on this machine.
import { execFileSync } from 'node:child_process';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defineProjectType, loadTemplate } from '../../packages/core/dist/index.js';
import { newFolder, sizesOf, times } from './fixtures.mjs';

function inFolder(files) {
  const folder = newFolder();
  for (const [path, size] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), '');
    if (size) truncateSync(join(folder, path), size);
  }
  return { folder };
}

/** Files of one size share a blob, and nothing is checked out. */
function inGit(files) {
  const git = newFolder();
  const run = (args, input) => execFileSync('git', args, { cwd: git, input, encoding: 'utf8' }).trim();
  run(['init', '-q', '-b', 'main']);
  const sizes = [...new Set(files.map(([, size]) => size))];
  const { folder } = inFolder(sizes.map((size) => [String(size), size]));
  const blobs = new Map(sizes.map((size) => [size, run(['hash-object', '-w', join(folder, String(size))])]));
  const head = 'commit refs/heads/main\ncommitter Bench <bench@example.com> 0 +0000\ndata 0\n';
  run(['fast-import', '--quiet'], head + files.map(([path, size]) => `M 644 ${blobs.get(size)} ${path}\n`).join(''));
  return { git };
}

const loading = (source, filesOf) => (size) => {
  const type = defineProjectType({ name: 'large', template: source(filesOf(size)) });
  return () => loadTemplate(type, { templateCache: newFolder() });
};
const named = (sizes) => sizes.map((size, index) => [`${index % 100}/${index}`, size]);

export const templates = Object.entries({ folder: inFolder, git: inGit }).flatMap(([kind, source]) => [
  [`${kind}, file bytes`, 50_000_000, 'template_failed', loading(source, (size) => named([size]))],
  // A template is held in memory, so one of 500 MB cannot fit the cap.
  [
    `${kind}, bytes`,
    500_000_000,
    'template_failed',
    loading(source, (total) => named(sizesOf(total))),
    { edge: false },
  ],
  [`${kind}, files`, 50_000, 'template_failed', loading(source, (count) => named(times(count, () => 0)))],
  [`${kind}, folder depth`, 64, 'template_failed', loading(source, (depth) => [[`${'d/'.repeat(depth)}a`, 0]])],
]);
