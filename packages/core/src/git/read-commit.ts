import { decodeName, isLeftOut, sizeCounter, type TemplateFiles, TemplateProblem } from '../files/template-files.js';
import { type GitOptions, runGit } from './run-git.js';

const MODES = { executable: '100755', link: '120000', submodule: '160000' };
/** A small repository can list one folder billions of times. This is several times the longest list that fits a project. */
const MAX_LIST_BYTES = 64_000_000;
const LFS_POINTER = /^version \S+\noid sha256:[0-9a-f]{64}\nsize \d+\n$/;
const MAX_LFS_POINTER_BYTES = 1_024;

interface TreeEntry {
  path: string;
  mode: string;
  hash: string;
  size: number;
}

/** Reads a commit's objects, and checks nothing out: so no filter, line-ending rule or umask comes in between. */
export async function readCommit(
  commit: string,
  options: GitOptions,
  skips?: (path: string) => boolean,
): Promise<TemplateFiles> {
  const entries = await listEntries(commit, options, skips);
  const output = await runGit(['cat-file', '--batch'], {
    ...options,
    input: entries.map(({ hash }) => `${hash}\n`).join(''),
  });

  const found: TemplateFiles = { files: [], links: [] };
  let offset = 0;
  for (const { path, mode, size } of entries) {
    // Each object is a line of description, its content, and a newline.
    const start = output.indexOf('\n', offset) + 1;
    const bytes = output.subarray(start, start + size);
    offset = start + size + 1;
    if (size < MAX_LFS_POINTER_BYTES && LFS_POINTER.test(bytes.toString()))
      throw new TemplateProblem(`${path} is in Git LFS, which cannot be used here. Commit the file itself.`);
    if (mode === MODES.link) found.links.push({ path, target: decodeName(bytes) });
    else found.files.push({ path, bytes, mode: mode === MODES.executable ? 0o755 : 0o644 });
  }
  return found;
}

async function listEntries(
  commit: string,
  options: GitOptions,
  skips?: (path: string) => boolean,
): Promise<TreeEntry[]> {
  const list = await runGit(['ls-tree', '-r', '-z', '--long', commit], { ...options, maxBytes: MAX_LIST_BYTES });
  const count = sizeCounter();
  const entries: TreeEntry[] = [];
  // Latin-1 keeps each byte as it is.
  for (const [, mode = '', hash = '', size, name = ''] of list
    .toString('latin1')
    .matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)) {
    const path = decodeName(Buffer.from(name, 'latin1'));
    const names = path.split('/');
    if (names.some(isLeftOut) || skips?.(path)) continue;
    if (names.some((part) => ['', '.', '..'].includes(part)))
      throw new TemplateProblem(`${path} is not a path inside the project. Remove it.`);
    if (mode === MODES.submodule)
      throw new TemplateProblem(`${path} is a submodule, which cannot be used here. Commit its files in its place.`);
    count(path, Number(size));
    entries.push({ path, mode, hash, size: Number(size) });
  }
  if (entries.length === 0) throw new TemplateProblem('The commit is empty. Commit the files first.');
  return entries;
}
