import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readFile, realpath, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { BuildloopError } from '@buildloop/core';
import { unlessMissing } from '@buildloop/sandbox-kit';
import type { Layout } from '../layout.js';
import { type Mount, mountOverlay } from './mount.js';

/** Only this folder is an overlay. The rest of a project stays plain files, which the host's user can edit. */
export const PACKAGES = 'node_modules';

/** These say that the machine is short of something, and not that it lacks overlays. */
const PASSING = ['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM', 'ENOSPC', 'EBUSY'];

/** A mount point cannot be removed, and `rm -rf node_modules && npm install` is a common cure. So it is emptied. */
const RM = `#!/bin/bash
shopt -s dotglob nullglob
given=()
for word; do [[ $word =~ ^(-[a-zA-Z]*[rR]|--recursive) ]] && recursive=1; done
for word; do
  if [[ $recursive && ! -L $word && $word -ef /app/${PACKAGES} ]]; then given=(-f "\${given[@]}" "$word"/*); else given+=("$word"); fi
done
command -p rm "\${given[@]}"
`;

/** Whether a template has packages that projects could share. */
export async function hasPackages(template: string): Promise<boolean> {
  return (await lstat(join(template, PACKAGES)).catch(unlessMissing))?.isDirectory() ?? false;
}

/** Tries an overlay in the new folder `scratch`. Some systems mount one and then fail to change what it holds. */
export async function overlaysWork(scratch: string): Promise<boolean> {
  const target = join(scratch, 'merged');
  try {
    for (const name of ['lower/folder', 'upper', 'merged']) await mkdir(join(scratch, name), { recursive: true });
    await writeFile(join(scratch, 'lower/folder/file'), '');
    const { prefix, release } = await mountOverlay(scratch, target);
    const change = 'echo more >> "$1/file" && rm -r "$1" && mkdir "$1" && [ ! -e "$1/file" ]';
    const [program = '', ...args] = [...prefix, '/bin/sh', '-c', change, 'sh', join(target, 'folder')];
    await promisify(execFile)(program, args, { env: { PATH: process.env.PATH } }).finally(release);
    return true;
  } catch {
    return false;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Has a new sandbox take its packages from the template's, which it can read and never change. */
export async function sharePackages(template: string, { app, layer }: Layout): Promise<void> {
  const lower = await realpath(join(template, PACKAGES));
  await mkdir(layer);
  await Promise.all([join(app, PACKAGES), join(layer, 'upper'), join(layer, 'bin')].map((folder) => mkdir(folder)));
  await Promise.all([
    // By this short name, no character of the root's path can upset the mount's options.
    symlink(relative(await realpath(layer), lower), join(layer, 'lower')),
    writeFile(join(layer, 'bin/rm'), RM, { mode: 0o755 }),
    writeFile(join(layer, 'source'), await identityOf(lower)),
  ]);
}

export function isSharing({ layer }: Layout): boolean {
  return existsSync(join(layer, 'source'));
}

async function identityOf(folder: string): Promise<string> {
  const found = await stat(folder).catch(unlessMissing);
  return found ? `${found.ino} ${found.mtimeMs}` : 'gone';
}

/** One handle's use of a sandbox's shared packages. They are mounted for as long as anything is using them. */
export class SharedPackages {
  private readonly layout: Layout;
  private source?: string;
  private mounting?: Promise<Mount | undefined>;
  private unmounting: Promise<unknown> = Promise.resolve();
  private users = 0;
  private isKept = false;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** From their next use, they stay mounted until `letGo`. */
  keep(): void {
    if (!this.isKept) this.users++;
    this.isKept = true;
  }

  async letGo(): Promise<void> {
    if (!this.isKept) return;
    this.isKept = false;
    await this.leave();
  }

  /** `work` gets no mount if the project has packages of its own. */
  async use<T>(work: (mount?: Mount) => Promise<T>): Promise<T> {
    this.users++;
    try {
      this.mounting ??= this.unmounting
        .then(() => this.mount())
        .catch((error) => {
          this.mounting = undefined;
          throw error;
        });
      return await work(await this.mounting);
    } finally {
      await this.leave();
    }
  }

  /** For a command. File calls go on without the template, so that the engine can still save the user's edits. */
  async assertSource(): Promise<void> {
    if (!(await this.hasSource()))
      throw new BuildloopError('sandbox_lost', "The template that holds the project's packages has been deleted.");
  }

  private async leave(): Promise<void> {
    if (--this.users > 0) return;
    this.unmounting = Promise.resolve(this.mounting).then((mount) => mount?.release());
    this.mounting = undefined;
    await this.unmounting;
  }

  /** If it cannot be, the project stops sharing for good. The engine then finds its packages missing, and installs them. */
  private async mount(): Promise<Mount | undefined> {
    const { app, layer } = this.layout;
    const target = join(app, PACKAGES);
    try {
      this.source = await readFile(join(layer, 'source'), 'utf8');
      const isVacant = (await hasPackages(app)) && (await readdir(target)).length === 0;
      if (isVacant && (await this.hasSource())) return await mountOverlay(layer, target);
    } catch (cause) {
      const { code = '', message } = cause as NodeJS.ErrnoException;
      if (PASSING.includes(code))
        throw new BuildloopError('sandbox_unavailable', `Cannot mount the project's packages: ${message}`, {
          retryable: true,
          cause,
        });
      // This system no longer allows it, or another handle has given up first.
    }
    await rm(join(layer, 'source'), { force: true }).catch(() => {});
    return undefined;
  }

  /** One that was installed again may differ from what the project's own changes were made to. */
  private async hasSource(): Promise<boolean> {
    return (await identityOf(join(this.layout.layer, 'lower'))) === this.source;
  }
}
