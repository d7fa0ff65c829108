import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/packages.mjs';

/** Gives what a program printed. If it fails, the error has that too. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { cwd, maxBuffer: 50_000_000 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** The files that a commit of the working tree would have, from the root. */
export async function sourceFiles(under = '.'): Promise<string[]> {
  const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', under);
  return listed.split('\0').filter((path) => path && existsSync(join(ROOT, path)));
}

/** Commits the working tree to a new repository, and gives the URL that npm takes. */
export async function gitUrlOfWorkingTree(folder: string): Promise<string> {
  for (const path of await sourceFiles()) await cp(join(ROOT, path), join(folder, path));
  const git = (...args: string[]) => run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=t@test', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message', 'The working tree');
  return `git+${pathToFileURL(folder)}`;
}

export const install = (project: string, ...specs: string[]) =>
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs);

export async function emptyProject(folder: string): Promise<string> {
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), '{ "private": true }');
  return folder;
}
