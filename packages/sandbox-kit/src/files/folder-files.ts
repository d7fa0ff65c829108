import { access } from 'node:fs/promises';
import { BuildloopError, type Sandbox } from '@buildloop/core';
import { ConfinedFiles, type Folders } from './confined-files.js';
import { mapLimited } from './map-limited.js';
import { TimeSlices } from './time-slices.js';

/** A sandbox's file calls, on a folder of the machine that this code runs on. */
export class FolderFiles {
  private readonly vitalPaths: string[];
  private readonly files: ConfinedFiles;
  private isDoomed = false;

  /** `directory` is where the project's commands see the folder. It is lost once it or the file `seal` is gone. */
  constructor(folders: Folders & { seal?: string }, directory: string) {
    this.vitalPaths = folders.seal ? [folders.app, folders.seal] : [folders.app];
    this.files = new ConfinedFiles(folders, directory);
  }

  realPaths: Sandbox['realPaths'] = (paths) =>
    this.whileThere(() => mapLimited(paths, (path) => this.files.realPath(path)));

  readFiles: Sandbox['readFiles'] = (paths, { maxBytes }) =>
    this.whileThere(() => mapLimited(paths, (path) => this.files.read(path, maxBytes)));

  writeFiles: Sandbox['writeFiles'] = (files) => this.whileThere(() => this.files.write(files));

  writeLinks: Sandbox['writeLinks'] = (links) =>
    this.whileThere(async () => {
      const slices = new TimeSlices();
      for (const { path, target } of links) await this.files.link(path, target).then(() => slices.pause());
    });

  deleteFiles: Sandbox['deleteFiles'] = (paths) =>
    this.whileThere(async () => {
      const existed: boolean[] = [];
      const slices = new TimeSlices();
      for (const path of paths) {
        existed.push(await this.files.delete(path));
        await slices.pause();
      }
      return existed;
    });

  scan: Sandbox['scan'] = (options) => this.whileThere(() => this.files.scan(options));

  /** The folder is about to be removed, and counts as gone from now on. */
  doom(): void {
    this.isDoomed = true;
  }

  /** Throws `sandbox_lost` in place of doing the work, or of its failure, if the folder is gone. */
  async ifThere<T>(work: () => Promise<T>): Promise<T> {
    await this.assertThere();
    try {
      return await work();
    } catch (error) {
      await this.assertThere();
      throw error;
    }
  }

  /** Also looks afterwards, or the loss of the sandbox would pass for the deletion of its files. */
  private async whileThere<T>(work: () => Promise<T>): Promise<T> {
    const result = await this.ifThere(work);
    await this.assertThere();
    return result;
  }

  private async assertThere(): Promise<void> {
    if (this.isDoomed) throw new BuildloopError('sandbox_lost', 'The sandbox was destroyed.');
    await Promise.all(this.vitalPaths.map((path) => access(path))).catch((cause) => {
      throw new BuildloopError('sandbox_lost', "The project's folder in the sandbox is gone.", { cause });
    });
  }
}
